import { ArenaError } from '../core/errors.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { MatchInput, RecordedActions } from '../engine/match-input.ts';
import type { Header, ReplayReader } from '../replay/replay.ts';
import { checkScenario } from '../scenario/load.ts';
import type { Scenario, UnitTemplate } from '../scenario/scenario.ts';
import { contestRulesIn } from './contest.ts';
import type { MatchRunner } from './match-runner.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'clip-needs-strategies': object;
    'clip-lacks-past': object;
    /** The replay's actions through this round are recorded ones, which fit no other match. */
    'past-is-recorded': { readonly round: number };
  }
}

export interface Overrides {
  /** The replay's name, for messages. */
  readonly file?: string;
  readonly set?: readonly string[];
  readonly use?: readonly string[];
  readonly swap?: string;
  readonly rounds?: number;
  /** The replay's own, to be repeated without waiting. Leave them out if the match is to have another seed. */
  readonly forfeits?: readonly Forfeit[];
}

export interface ReplayInput {
  readonly input: MatchInput;
  readonly warnings: readonly string[];
  /** The users' strategies that the match needs and the runner lacks. */
  readonly missing: readonly string[];
}

/** The match that a replay's header describes, checked for playing again. */
export function replayInput(header: Header, runner: MatchRunner, overrides: Overrides = {}): ReplayInput {
  const { seed, interventions, trace } = header;
  const lacking = header.strategies.map(({ name }) => name).filter((name) => !hashOf(runner, name));
  const strategies = [
    ...runner.signatures.filter(({ name }) => !lacking.includes(name)),
    ...lacking.map((name) => ({ name })),
  ];
  const { scenario, warnings } = checkScenario(header.scenario, { ...overrides, strategies });
  const knownForfeits = forfeitsToRepeat(header, runner, overrides);
  const rules = runner.rules ?? contestRulesIn(header);
  const input = { scenario, seed, interventions, trace, ...rules, ...(rules.forfeit && { knownForfeits }) };
  const used = strategiesUsed(input);
  return { input, warnings, missing: lacking.filter((name) => used.has(name)) };
}

/**
 * A changed bot, or one in a changed match, gets its chance to play. Fuel runs out by itself at the same step, so that
 * forfeit is repeated only for a bot that is not loaded.
 */
function forfeitsToRepeat(header: Header, runner: MatchRunner, overrides: Overrides): Forfeit[] {
  const { forfeits = [], set = [], use = [], swap } = overrides;
  if (set.length + use.length > 0 || swap !== undefined) return [];
  const changed = changedStrategies(header, runner);
  return forfeits.filter(
    ({ strategy, cause }) =>
      header.strategies.some(({ name }) => name === strategy) &&
      !changed.includes(strategy) &&
      (cause !== 'fuel' || !hashOf(runner, strategy)),
  );
}

/** As `replayInput`, but throws if a strategy is missing, or if the match cannot be played from its header alone. */
export function playableInput(header: Header, runner: MatchRunner, overrides: Overrides = {}): ReplayInput {
  const { file } = overrides;
  if (header.recordedThrough !== undefined) {
    const problem = `${file ?? 'The match'} took its actions through round ${header.recordedThrough} from another replay, and those fit no other seed, units or rules.`;
    throw new ArenaError('usage', problem, { file }, { kind: 'past-is-recorded', round: header.recordedThrough });
  }
  const found = replayInput(header, runner, overrides);
  if (found.missing.length === 0) return found;
  const [name] = found.missing;
  const problem = `${file ?? 'The match'} was played with the strategy "${name}".`;
  throw new ArenaError('strategy', problem, { file }, { kind: 'strategy-not-loaded', strategy: name });
}

/**
 * The replay's match, with the replay's own actions for the missing strategies, and for all through round `through`.
 * That is by default the round through which the replay was itself played from recorded actions.
 */
export async function recordedInput(
  replay: ReplayReader,
  runner: MatchRunner,
  overrides: Pick<Overrides, 'file' | 'use' | 'rounds'> & { readonly through?: number } = {},
): Promise<ReplayInput & { readonly input: { readonly recordedActions: RecordedActions } }> {
  const { header, source, firstRound, result } = replay;
  const { file, use = [], through = header.recordedThrough } = overrides;
  if (firstRound > 1) {
    const problem = `This clip starts at round ${firstRound}, so it lacks the actions that lead up to it.`;
    const details =
      through === undefined ? ({ kind: 'clip-needs-strategies' } as const) : ({ kind: 'clip-lacks-past' } as const);
    throw ArenaError.at('usage', problem, { file }, details);
  }
  const changesSeats = through !== undefined && use.length > 0;
  const scenario = changesSeats ? withRecordedAbilities(replay, runner) : header.scenario;
  const found = replayInput({ ...header, scenario }, runner, { ...overrides, forfeits: result.forfeits });
  const forked = new Set(header.interventions.flatMap((change) => (change.type === 'strategy' ? change.strategy : [])));
  const recordedActions = {
    file,
    replay: await source.read(0, source.sizeBytes),
    through,
    absent: header.strategies.filter(({ name }) => found.missing.includes(name)),
    ...(changesSeats && { withoutAbilities: [...strategiesUsed(found.input)].filter((name) => !forked.has(name)) }),
  };
  return { ...found, input: { ...found.input, recordedActions } };
}

/** The replay's match as it was played: from its header, or from its own actions too if it was forked with them. */
export async function inputOf(
  replay: ReplayReader,
  runner: MatchRunner,
  overrides: Pick<Overrides, 'file' | 'use' | 'rounds'> = {},
): Promise<ReplayInput> {
  if (replay.header.recordedThrough !== undefined) return recordedInput(replay, runner, overrides);
  return playableInput(replay.header, runner, { ...overrides, forfeits: replay.result.forfeits });
}

/** Writes the abilities that each unit had from its strategy into the unit, where another strategy keeps them. */
function withRecordedAbilities({ header, stage }: ReplayReader, runner: MatchRunner): Scenario {
  const { scenario } = replayInput(header, runner).input;
  const keeping = <Unit extends UnitTemplate>(unit: Unit): Unit => {
    const own = stage.strategies.find(({ name }) => name === unit.strategy)?.abilities ?? [];
    return own.length === 0 ? unit : { ...unit, abilities: [...new Set([...own, ...(unit.abilities ?? [])])] };
  };
  return {
    ...scenario,
    units: scenario.units.map(keeping),
    spawners: scenario.spawners.map((spawner) => ({ ...spawner, unit: keeping(spawner.unit) })),
  };
}

export function strategiesUsed({
  scenario,
  interventions,
}: Pick<MatchInput, 'scenario' | 'interventions'>): Set<string> {
  return new Set([
    ...scenario.units.map(({ strategy }) => strategy),
    ...scenario.spawners.map(({ unit }) => unit.strategy),
    ...interventions.flatMap((change) => (change.type === 'strategy' ? [change.strategy] : [])),
  ]);
}

/** The users' strategies whose loaded source is not the one that was recorded. */
export function changedStrategies(header: Header, runner: MatchRunner): string[] {
  const recorded = new Map(header.strategies.map(({ name, hash }) => [name, hash]));
  return runner.stamps.filter(({ name, hash }) => recorded.get(name) !== hash).map(({ name }) => name);
}

function hashOf({ stamps }: MatchRunner, strategy: string): string | undefined {
  return stamps.find(({ name }) => name === strategy)?.hash;
}
