// The columns and rows of the three tables, for one replay. `export-table.ts` joins those of many.
import type { Condition } from '../conditions/condition.ts';
import { FIELDS, type Scene } from '../conditions/fields.ts';
import { findScenes, type FindEventsOptions } from '../conditions/find.ts';
import { teamFigures } from '../core/figures.ts';
import type { Frame } from '../core/frame.ts';
import { OUT_OF_FUEL } from '../core/forfeit.ts';
import { FIRST_FAILURE, IDLE, RESULT_NAMES, whyOf, type FailureReason, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { TraceValue } from '../core/trace.ts';
import type { Cell, Column } from '../exports/table-writers.ts';
import { unlessDamaged } from '../replay/damage.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import { unitReportOf, type UnitSummary } from '../tools/unit-report.ts';

export type TableName = 'events' | 'units' | 'rounds';

type NamedValues = Iterable<readonly [name: string, value: TraceValue]>;

export interface Row {
  readonly team: number | undefined;
  readonly strategy: string | undefined;
  /** One for each of the table's own columns. */
  readonly cells: Cell[];
  /** The values for the table's named columns. */
  readonly named?: NamedValues;
}

export interface RowOptions extends RoundRange, Pick<FindEventsOptions, 'onUntested'> {
  readonly condition: Condition;
  readonly onLost: (lost: RoundRange) => void;
  readonly onRound: (round: number) => void;
}

/** Columns whose names a strategy chooses, as in `trace.danger`. They are known only once every replay has been read. */
export interface NamedColumns {
  readonly prefix: string;
  /** Set if the columns count something, and are 0 rather than empty where a row lacks the name. */
  readonly areCounts?: true;
  /** False only if the replay is sure to have no such name. */
  mayBeIn(replay: ReplayReader): boolean;
  valuesIn(round: Round): NamedValues;
}

export interface TableLayout {
  /** They follow the columns that every table has. */
  readonly columns: readonly Column[];
  readonly named?: NamedColumns;
  /** A batch must be used up before the next is asked for. */
  batches(replay: ReplayReader, options: RowOptions): AsyncIterable<Iterable<Row>>;
}

function columnsOf(type: Column['type'], ...names: readonly string[]): Column[] {
  return names.map((name) => ({ name, type }));
}

/** Each has the name and the value that a condition gives it, except for the last two. */
const EVENT_COLUMNS = [
  ...columnsOf('int32', 'round'),
  ...columnsOf('text', 'type'),
  ...columnsOf('int32', 'unit'),
  ...columnsOf('text', 'name'),
  ...columnsOf('int32', 'x', 'y', 'selfHp', 'target', 'targetTeam'),
  ...columnsOf('int32', 'from.x', 'from.y', 'to.x', 'to.y', 'at.x', 'at.y'),
  ...columnsOf('int64', 'damage'),
  ...columnsOf('int32', 'hp', 'by'),
  ...columnsOf('text', 'why', 'reason', 'action', 'message', 'source', 'ability', 'stat'),
  ...columnsOf('double', 'amount'),
  ...columnsOf('int64', 'cost', 'rounds'),
  ...columnsOf('int32', 'toRound', 'parent', 'spawner'),
  ...columnsOf('text', 'cause', 'was'),
  ...columnsOf('double', 'value'),
  ...columnsOf('text', 'newSeed'),
  ...columnsOf('boolean', 'forfeit'),
];

const EVENT_READERS = EVENT_COLUMNS.map(({ name }) => {
  // `was` is a stat's old value or a strategy's old name, and a column has only one type.
  if (name === 'was') return (scene: Scene) => FIELDS.was.read(scene)?.toString();
  if (name === 'forfeit') return ({ event }: Scene) => ('forfeit' in event ? event.forfeit : undefined);
  return FIELDS[name === 'newSeed' ? 'seed' : name].read;
});

const events: TableLayout = {
  columns: EVENT_COLUMNS,
  named: {
    prefix: 'trace',
    mayBeIn: ({ header, stage }) => header.trace !== 'basic' && stage.strategies.some(({ name }) => name !== 'pawn'),
    valuesIn: ({ traces }) => [...traces.values()].flatMap(({ values = {} }) => Object.entries(values)),
  },
  async *batches(replay, { condition, onRound, ...options }) {
    const rounds = findScenes(replay, condition, { ...options, onRound: ({ round }) => onRound(round.number) });
    for await (const scenes of rounds) yield eventRows(scenes);
  },
};

function* eventRows(scenes: Iterable<Scene>): Generator<Row> {
  for (const scene of scenes) {
    const { stage, event } = scene;
    const values = 'trace' in event ? event.trace?.values : undefined;
    const isOfSpawner = event.type === 'spawner' || event.type === 'spent';
    yield {
      team: FIELDS.team.read(scene) as number | undefined,
      strategy: isOfSpawner
        ? stage.strategies[stage.kinds[stage.spawners[event.spawner].kind].strategy].name
        : (FIELDS.strategy.read(scene) as string | undefined),
      cells: EVENT_READERS.map((read) => read(scene)),
      named: values && Object.entries(values),
    };
  }
}

const FAILURE_REASONS = RESULT_NAMES.slice(FIRST_FAILURE) as FailureReason[];

const units: TableLayout = {
  columns: [
    ...columnsOf('int32', 'unit'),
    ...columnsOf('text', 'name', 'icon'),
    ...columnsOf('boolean', 'won'),
    ...columnsOf('int32', 'place'),
    ...columnsOf('text', 'fate'),
    ...columnsOf('int32', 'killedBy', 'roundsSurvived', 'turns'),
    ...columnsOf('int64', 'damageDealt', 'damageTaken'),
    ...columnsOf('int32', 'failed', ...FAILURE_REASONS.map((reason) => `failed.${reason}`), 'idle'),
  ],
  named: {
    prefix: 'idle',
    areCounts: true,
    mayBeIn: () => true,
    *valuesIn(round) {
      const { action, result, count } = round.turns;
      for (let slot = 0; slot < count; slot++)
        if (action[slot] === IDLE && result[slot] < FIRST_FAILURE) yield [whyOf(round, slot), 1];
    },
  },
  async *batches(replay, { onRound, onLost }) {
    yield unitRows(replay, (await unitReportOf(replay, onRound, onLost)).units());
  },
};

function* unitRows(replay: ReplayReader, stories: Iterable<UnitSummary>): Generator<Row> {
  const sumOf = (counts: ReadonlyMap<string, number>) => [...counts.values()].reduce((sum, turns) => sum + turns, 0);
  for (const summary of stories) {
    const { team, strategy, idle, failed } = summary;
    const { name, icon } = replay.stage.kinds[summary.kind];
    const ending = [hasWon(replay, team), summary.place, summary.fate, summary.killedBy?.unit, summary.roundsSurvived];
    const activity = [summary.turns, summary.damageDealt, summary.damageTaken];
    const withoutFuel = failed.get(OUT_OF_FUEL) ?? 0;
    const failures = FAILURE_REASONS.map(
      (reason) => (failed.get(reason) ?? 0) + (reason === 'error' ? withoutFuel : 0),
    );
    const cells = [summary.unit, name, icon, ...ending, ...activity, sumOf(failed), ...failures, sumOf(idle)];
    yield { team, strategy, cells, named: idle };
  }
}

const rounds: TableLayout = {
  columns: [
    ...columnsOf('int32', 'round', 'alive', 'kills', 'deaths'),
    ...columnsOf('double', 'kd'),
    ...columnsOf('int32', 'topKills'),
    ...columnsOf('boolean', 'won'),
  ],
  async *batches(replay, { from, to, onLost, onRound }) {
    const { stage } = replay;
    const strategies = new TeamStrategies(stage);
    // A team may have died before the range starts.
    const first = await unlessDamaged(() => replay.cursor().seek(replay.firstRound));
    for (const frame of first ? [first.before, first.after] : []) strategies.addUnitsOf(frame);
    for await (const { round, after } of replay.transitions({ from, to, onLost })) {
      onRound(round.number);
      strategies.addUnitsOf(after);
      yield teamFigures(stage, after).map(({ team, alive, kills, deaths, kd, topKills }) => ({
        team,
        strategy: strategies.of(team),
        cells: [round.number, alive, kills, deaths, kd, topKills, hasWon(replay, team)],
      }));
    }
  },
};

/** The strategies of each team's spawners and of all its units so far. Deaths change nothing, so rows group well by it. */
class TeamStrategies {
  readonly #stage: Stage;
  readonly #byTeam = new Map<number, Set<number>>();

  constructor(stage: Stage) {
    this.#stage = stage;
    for (const { team } of stage.teams) this.#byTeam.set(team, new Set());
    for (const { team, kind } of stage.spawners) this.#byTeam.get(team)!.add(stage.kinds[kind].strategy);
  }

  addUnitsOf({ units: { count, team, strategy } }: Frame): void {
    for (let slot = 0; slot < count; slot++) this.#byTeam.get(team[slot])!.add(strategy[slot]);
  }

  /** As in `blinker+pawn`. */
  of(team: number): string | undefined {
    const names = Array.from(this.#byTeam.get(team)!, (index) => this.#stage.strategies[index].name);
    return names.sort().join('+') || undefined;
  }
}

/** Undefined if the file ends before its match does. */
function hasWon({ result }: ReplayReader, team: number): boolean | undefined {
  return result.outcome === 'stopped' ? undefined : result.winner === team;
}

export const TABLE_LAYOUTS: Readonly<Record<TableName, TableLayout>> = { events, units, rounds };
