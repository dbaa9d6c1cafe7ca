import type { Change } from '../core/changes.ts';
import { copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { walkRound } from '../core/round-events.ts';
import { ATTACK, FIRST_FAILURE, IDLE, LETHAL, NO_TURN, RESULT_NAMES, whyOf } from '../core/round.ts';
import { OUT_OF_FUEL } from '../core/forfeit.ts';
import type { FailureReason, Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import { createLifeColumns, ReasonCounts, reserveRow } from './unit-tallies.ts';

/** `undone` is for a unit whose birth a rewind undid, and `unknown` for one that left in a lost round. */
/** Turns without fuel are recorded with the reason `error`, and counted apart from it. */
type FailureKind = FailureReason | typeof OUT_OF_FUEL;

const FATES = ['survived', 'killed', 'split', 'removed', 'undone', 'unknown'] as const;
const [SURVIVED, KILLED, SPLIT, REMOVED, UNDONE, UNKNOWN] = FATES.keys();

/** Damage is the formula's value. Rounds that a rewind undid still count, but a death that it undid does not. */
interface Tally {
  /** 1 more than the number that outlasted it, so all who are left at the end share place 1. */
  readonly place: number;
  /** Like every figure here, it counts only the rounds that were read, such as those of a clip. */
  readonly roundsSurvived: number;
  turns: number;
  damageDealt: number;
  damageTaken: number;
  /** Turns by their `why`. */
  readonly idle: Map<string, number>;
  readonly failed: Map<FailureKind, number>;
}

export interface UnitSummary extends Readonly<Tally> {
  readonly row: number;
  readonly unit: number;
  readonly team: number;
  /** An index into `Stage.kinds`. */
  readonly kind: number;
  readonly strategy: string;
  readonly fate: (typeof FATES)[number];
  /** The round in which it left the board. */
  readonly leftIn?: number;
  readonly killedBy?: { readonly unit: number; readonly team: number };
}

export interface TeamSummary extends Readonly<Tally> {
  readonly team: number;
  /** How many of its units were killed, by the killer's team. */
  readonly killedBy: ReadonlyMap<number, number>;
}

/** Keeps further figures by the report's rows. It is given each round with the rows of that round's units. */
export type RowObserver = (round: Round, rowBySlot: readonly number[], rowById: readonly number[]) => void;

function count<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** How each unit and team fared, gathered round by round from a match or a replay. Each unit met has a *row*. */
export class UnitReport {
  readonly #stage: Stage;
  readonly #lives = createLifeColumns();
  readonly #idle = new ReasonCounts<string>();
  readonly #failed = new ReasonCounts<FailureKind>();
  readonly #rowById: number[] = [];
  #rowBySlot: number[] = [];
  #rows = 0;
  /** The last round at whose end each team had a unit or a spawner. */
  readonly #lastStanding = new Map<number, number>();
  /** By team: the round in which it forfeited. */
  readonly #forfeitedIn = new Map<number, number>();
  readonly #before: Frame;
  /** The round at whose end the counting starts. */
  #startRound: number | undefined;
  #lastRound = 0;

  constructor(
    stage: Stage,
    private readonly observer?: RowObserver,
  ) {
    this.#stage = stage;
    this.#before = createFrame(stage);
  }

  /** Starts from the world as it stood before `round`. For a first round other than 0, and after lost rounds. */
  resume(before: Frame, round: number): void {
    this.#lastRound = round - 1;
    this.#assignSlots(before);
    this.#keep(before);
  }

  add(round: Round, after: Frame): void {
    this.#lastRound = round.number;
    const changes = [...round.details.values()].flatMap((detail) => detail.changes ?? []);
    for (const { team } of round.forfeits ?? []) this.#forfeitedIn.set(team, round.number);
    this.#addOpening(round.opening);
    this.#addSplits(changes);
    this.#addTurns(round);
    this.observer?.(round, this.#rowBySlot, this.#rowById);
    const anyHit = this.#addAbilityHits(changes);
    if (round.rewind || round.opening.length > 0 || after.units.count !== this.#rowBySlot.length) {
      if (anyHit) this.#findKillers(round);
      if (round.rewind) this.#undoBirthsAfter(round.rewind.to);
      this.#assignSlots(after);
    }
    this.#keep(after);
  }

  unitOfRow(row: number): { unit: number; team: number } {
    return { unit: this.#lives.unit[row], team: this.#lives.team[row] };
  }

  /** By id, or by place and then id. Each summary is made as it is asked for. */
  *units(order: 'id' | 'place' = 'id'): Generator<UnitSummary> {
    const { unit, team, kind, strategy, bornIn, fate, leftIn, killer, turns, damageDealt, damageTaken } = this.#lives;
    const lastRoundOf = (row: number) => (fate[row] === SURVIVED ? this.#lastRound : leftIn[row] - 1);
    const rows = new Int32Array(this.#rows).map((_, row) => row);
    const placeOf = placesAmong(rows.map(lastRoundOf));
    rows.sort((a, b) => (order === 'place' && lastRoundOf(b) - lastRoundOf(a)) || unit[a] - unit[b]);
    for (const row of rows) {
      yield {
        row,
        unit: unit[row],
        team: team[row],
        kind: kind[row],
        strategy: this.#stage.strategies[strategy[row]].name,
        fate: FATES[fate[row]],
        leftIn: fate[row] === SURVIVED ? undefined : leftIn[row],
        killedBy: fate[row] === KILLED ? { unit: unit[killer[row]], team: team[killer[row]] } : undefined,
        place: placeOf(lastRoundOf(row)),
        roundsSurvived: Math.max(0, lastRoundOf(row) - Math.max(bornIn[row], this.#startRound!)),
        turns: turns[row],
        damageDealt: damageDealt[row],
        damageTaken: damageTaken[row],
        idle: this.#idle.of(row),
        failed: this.#failed.of(row),
      };
    }
  }

  /** By team number, each the sum of its units. */
  teams(): TeamSummary[] {
    const start = this.#startRound ?? 0;
    const lastRoundOf = (team: number) => this.#lastStanding.get(team) ?? start;
    // In half rounds, so that a team that forfeits is placed behind those that fall in the same round.
    const finishOf = (team: number) => {
      const forfeitedIn = this.#forfeitedIn.get(team);
      return forfeitedIn === undefined ? 2 * lastRoundOf(team) : 2 * (forfeitedIn - 1) - 1;
    };
    const placeOf = placesAmong(Int32Array.from(this.#stage.teams, ({ team }) => finishOf(team)));
    const summaries = new Map(
      this.#stage.teams.map(({ team }) => {
        const finish = { place: placeOf(finishOf(team)), roundsSurvived: lastRoundOf(team) - start };
        const counts = { idle: new Map(), failed: new Map(), killedBy: new Map() };
        return [team, { team, ...finish, turns: 0, damageDealt: 0, damageTaken: 0, ...counts }];
      }),
    );
    for (const unit of this.units()) {
      const summary = summaries.get(unit.team)!;
      for (const figure of ['turns', 'damageDealt', 'damageTaken'] as const) summary[figure] += unit[figure];
      for (const [why, turns] of unit.idle) count(summary.idle, why, turns);
      for (const [reason, turns] of unit.failed) count(summary.failed, reason, turns);
      if (unit.killedBy) count(summary.killedBy, unit.killedBy.team);
    }
    return [...summaries.values()];
  }

  #addOpening(changes: readonly Change[]): void {
    let nextId = this.#before.nextId;
    for (const change of changes) {
      if (change.type === 'spawn') this.#rowBySlot.push(this.#addRow(nextId++, change.team, change.kind));
      else if (change.type === 'remove') this.#lives.fate[this.#rowById[change.unit]] = REMOVED;
    }
  }

  /** Ids give the order of birth, and so the children's slots. */
  #addSplits(changes: readonly Change[]): void {
    const lives = this.#lives;
    const splits = changes.filter((change) => change.type === 'split');
    for (const { unit, children } of splits.sort((a, b) => a.children[0] - b.children[0])) {
      const parent = this.#rowById[unit];
      lives.fate[parent] = SPLIT;
      for (const child of children) this.#rowBySlot.push(this.#addRow(child, lives.team[parent], lives.kind[parent]));
    }
  }

  #addTurns(round: Round): void {
    const { action, result, target, damage } = round.turns;
    const rows = this.#rowBySlot;
    const { turns } = this.#lives;
    for (let slot = 0; slot < round.turns.count; slot++) {
      if (action[slot] === NO_TURN) continue;
      const row = rows[slot];
      turns[row]++;
      if (result[slot] >= FIRST_FAILURE) this.#failed.add(row, failureKindOf(round, slot));
      else if (action[slot] === IDLE) this.#idle.add(row, whyOf(round, slot));
      else if (action[slot] === ATTACK) {
        this.#hit(row, rows[target[slot]], damage[slot]);
        if (result[slot] === LETHAL) this.#kill(row, rows[target[slot]]);
      }
    }
  }

  #addAbilityHits(changes: readonly Change[]): boolean {
    const hits = changes.filter((change) => change.type === 'damage');
    for (const { unit, target, damage } of hits) this.#hit(this.#rowById[unit], this.#rowById[target], damage);
    return hits.length > 0;
  }

  /** Which ability's hit was the last depends on the order of turns, so these few rounds are walked in full. */
  #findKillers(round: Round): void {
    for (const event of walkRound(this.#stage, this.#before, round)) {
      if (event.type === 'death') this.#kill(this.#rowById[event.by], this.#rowById[event.unit]);
    }
  }

  #hit(attacker: number, victim: number, damage: number): void {
    this.#lives.damageDealt[attacker] += damage;
    this.#lives.damageTaken[victim] += damage;
  }

  #kill(killer: number, victim: number): void {
    this.#lives.fate[victim] = KILLED;
    this.#lives.killer[victim] = killer;
  }

  #undoBirthsAfter(round: number): void {
    const { bornIn, fate } = this.#lives;
    for (let row = 0; row < this.#rows; row++) if (bornIn[row] > round) fate[row] = UNDONE;
  }

  /** The units of the frame are alive. Any other that had a slot until now has left. */
  #assignSlots({ units }: Frame): void {
    const lives = this.#lives;
    for (const row of this.#rowBySlot) {
      lives.leftIn[row] = this.#lastRound;
      if (lives.fate[row] === SURVIVED) lives.fate[row] = UNKNOWN;
    }
    this.#rowBySlot = [];
    for (let slot = 0; slot < units.count; slot++) {
      const row =
        this.#rowById[units.id[slot]] ??
        this.#addRow(units.id[slot], units.team[slot], units.kind[slot], this.#lastRound - units.lived[slot]);
      lives.fate[row] = SURVIVED;
      lives.strategy[row] = units.strategy[slot];
      this.#rowBySlot.push(row);
    }
  }

  #keep(frame: Frame): void {
    this.#startRound ??= this.#lastRound;
    copyFrame(frame, this.#before);
    const { teams, spawners } = this.#stage;
    for (const { team } of teams) if (frame.teams.alive[team] > 0) this.#lastStanding.set(team, this.#lastRound);
    spawners.forEach(({ team }, id) => frame.spawners.active[id] && this.#lastStanding.set(team, this.#lastRound));
  }

  #addRow(unit: number, team: number, kind: number, bornIn = this.#lastRound): number {
    const lives = this.#lives;
    const row = (this.#rowById[unit] = this.#rows++);
    reserveRow(lives, row);
    lives.unit[row] = unit;
    lives.team[row] = team;
    lives.kind[row] = kind;
    lives.strategy[row] = this.#stage.kinds[kind].strategy;
    lives.bornIn[row] = bornIn;
    return row;
  }
}

function failureKindOf({ turns, details }: Round, slot: number): FailureKind {
  const reason = RESULT_NAMES[turns.result[slot]] as FailureReason;
  return reason === 'error' && details.get(slot)?.message === OUT_OF_FUEL ? OUT_OF_FUEL : reason;
}

/** Gives the place for each of these last rounds. It sorts them in place. */
function placesAmong(lastRounds: Int32Array): (lastRound: number) => number {
  const places = new Map<number, number>();
  lastRounds.sort().forEach((round, index) => places.set(round, lastRounds.length - index));
  return (lastRound) => places.get(lastRound)!;
}

/** Reads every intact round. `onRound` is told of each, and may throw to give up. */
export async function unitReportOf(
  replay: ReplayReader,
  onRound?: (round: number) => void,
  onLost: (lost: RoundRange) => void = () => {},
): Promise<UnitReport> {
  const report = new UnitReport(replay.stage);
  let expected = 0;
  for await (const { before, round, after } of replay.transitions({ onLost })) {
    onRound?.(round.number);
    if (round.number !== expected) report.resume(before, round.number);
    report.add(round, after);
    expected = round.number + 1;
  }
  return report;
}
