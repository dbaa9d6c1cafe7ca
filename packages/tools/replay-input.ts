import { ArenaError } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Header } from '../replay/replay.ts';
import { checkScenario } from '../scenario/load.ts';
import type { MatchRunner } from './match-runner.ts';

export interface Overrides {
  /** The replay's name, for messages. */
  readonly file?: string;
  readonly set?: readonly string[];
  readonly use?: readonly string[];
  readonly rounds?: number;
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
  const input = { scenario, seed, interventions, trace };
  const used = strategiesUsed(input);
  return { input, warnings, missing: lacking.filter((name) => used.has(name)) };
}

/** As `replayInput`, but throws if a strategy is missing. */
export function playableInput(header: Header, runner: MatchRunner, overrides: Overrides = {}): ReplayInput {
  const found = replayInput(header, runner, overrides);
  if (found.missing.length === 0) return found;
  const [name] = found.missing;
  const problem = `${overrides.file ?? 'The match'} was played with the strategy "${name}".`;
  throw new ArenaError('strategy', problem, undefined, { kind: 'strategy-not-loaded', strategy: name });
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
