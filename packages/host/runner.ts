import type { MatchInput, MatchOptions } from '../engine/match-input.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { MatchRunner, RunningMatch, UserStrategy } from '../tools/match-runner.ts';
import { DEFAULT_HANG_SECONDS } from './heartbeat.ts';
import { withPauses } from './pauses.ts';
import { Profile, type StrategyTime } from './profile.ts';
import type { StrategyBundle } from './strategy-module.ts';
import { StrategySet } from './strategy-set.ts';

export interface PlayOptions extends Pick<MatchOptions, 'probe'> {
  /** Ends a match at once, even in the middle of a user's decision. */
  readonly signal?: AbortSignal;
  /** Times the decisions, and reports when the match is over. */
  readonly onProfile?: (times: readonly StrategyTime[]) => void;
  /** How many threads share a simultaneous round's decisions. Under a debugger there is only one. */
  readonly threads?: number;
}

export interface RunnerOptions extends PlayOptions {
  /** Each `[NAME=]FILE`. */
  readonly strategies?: readonly string[];
  /** Strategies that are objects cannot go to another thread, so with any of them matches play on this one. */
  readonly objects?: readonly UserStrategy[];
  /** The longest that one decision may take. 0 for no limit. */
  readonly hangSeconds?: number;
}

export interface HostRunner extends MatchRunner {
  readonly bundles: readonly StrategyBundle[];
  /** The strategies' source files, imports included. */
  readonly files: readonly string[];
  play(input: MatchInput, options?: PlayOptions): Promise<RunningMatch>;
  /** Frees its threads. They never keep the process alive, so a command need not call this. */
  close(): void;
}

interface Matches {
  signatures(): Promise<readonly StrategySignature[]> | readonly StrategySignature[];
  play(input: MatchInput, options: PlayOptions): Promise<RunningMatch>;
  close?(): void;
}

/** Users' strategies play on a thread that is stopped when one hangs. Built-in ones alone need no thread. */
export async function createRunner(options: RunnerOptions = {}): Promise<HostRunner> {
  const { strategies = [], objects = [], hangSeconds = DEFAULT_HANG_SECONDS } = options;
  const bundles = strategies.length === 0 ? [] : await (await import('./bundle.ts')).bundleStrategies(strategies);
  const onThreads = async () => new (await import('./thread-matches.ts')).ThreadMatches(bundles, hangSeconds);
  const isWatched = bundles.length > 0 && objects.length === 0 && !(await isBeingDebugged());
  const matches: Matches = isWatched ? await onThreads() : matchesHere(bundles, objects);
  return {
    bundles,
    files: bundles.flatMap(({ sources }) => sources.map(({ path }) => path)),
    stamps: [...bundles, ...objects].map(({ name, hash }) => ({ name, hash })),
    signatures: await matches.signatures(),
    async play(input, extras) {
      const chosen = { ...options, ...extras };
      const needsThreads = bundles.length + objects.length === 0 && (chosen.threads ?? 1) > 1;
      return (needsThreads ? await onThreads() : matches).play(input, chosen);
    },
    close: () => matches.close?.(),
  };
}

/** Then a pause is a breakpoint and no hang, and the main thread is the one that every debugger attaches to. */
async function isBeingDebugged(): Promise<boolean> {
  return process.features.inspector && (await import('node:inspector')).url() !== undefined;
}

function matchesHere(bundles: readonly StrategyBundle[], objects: readonly UserStrategy[]): Matches {
  const strategies = new StrategySet(bundles, undefined, objects);
  return {
    signatures: () => strategies.signatures(),
    async play(input, { probe, onProfile }) {
      const profile = onProfile && new Profile();
      return withPauses(await strategies.play(input, { probe, profile }), () => profile && onProfile(profile.times));
    },
  };
}
