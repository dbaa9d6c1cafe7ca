import { ArenaError } from '../core/errors.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Header } from '../replay/replay.ts';
import { checkScenario } from '../scenario/load.ts';
import { contestRulesIn } from './contest.ts';
import type { MatchRunner } from './match-runner.ts';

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

/** As `replayInput`, but throws if a strategy is missing. */
export function playableInput(header: Header, runner: MatchRunner, overrides: Overrides = {}): ReplayInput {
  const found = replayInput(header, runner, overrides);
  if (found.missing.length === 0) return found;
  const [name] = found.missing;
  const problem = `${overrides.file ?? 'The match'} was played with the strategy "${name}".`;
  throw new ArenaError('strategy', problem, { file: overrides.file }, { kind: 'strategy-not-loaded', strategy: name });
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
