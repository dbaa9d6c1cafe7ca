import { availableParallelism } from 'node:os';
import { optionError } from '../core/errors.ts';
import { countOf } from '../core/text.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { StrategyTime } from '../host/profile.ts';
import { recordToFile, type RecordedFile } from '../host/record-file.ts';
import type { MatchResult } from '../replay/replay.ts';
import type { MatchRunner } from '../tools/match-runner.ts';
import { recordToBytes, type Recording, type RecordMatchOptions } from '../tools/record.ts';
import { strategiesUsed } from '../tools/replay-input.ts';
import { StalemateDetector, type Stalemate } from '../tools/stalemate.ts';
import { FailureCounter, type StrategyFailures } from '../tools/strategy-failures.ts';
import { resolveMatch } from './match-setup.ts';
import type { OutputOptions, RoundProgress, ScenarioSource, SourceOptions } from './options.ts';

export interface RecordOptions extends SourceOptions {
  /** How many threads share the decisions of a simultaneous round. Default 1. */
  readonly threads?: number;
  /** Times each strategy. */
  readonly profile?: boolean;
  /** An `AbortSignal`. Once aborted, the replay closes after its last whole round, with the outcome `stopped`. */
  readonly signal?: { readonly aborted: boolean };
  /** `lastRound` is the round limit, and `units` counts the living. */
  readonly onProgress?: (progress: RoundProgress & { readonly units: number }) => void;
}

/** What was noticed while a match was played. */
export interface Findings {
  readonly failures: readonly StrategyFailures[];
  /** Set for a match that reached its round limit. */
  readonly stalemate?: Stalemate;
  readonly profile?: { readonly totalMs: number; readonly strategies: readonly StrategyTime[] };
}

export interface RecordResult extends Findings {
  /** The replay, ready to be saved as a `.rpl` file. */
  readonly bytes: Uint8Array;
  readonly result: MatchResult;
}

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'threads-do-not-help': object;
  }
}

/** Plays a match, and keeps its replay in memory. */
export async function record(source: ScenarioSource, options: RecordOptions = {}): Promise<RecordResult> {
  const { bytes, result, failures, stalemate, profile } = await recordWith(recordToBytes, source, options);
  return { bytes, result, failures, stalemate, profile };
}

/** The same, but writes the replay as the match goes on. */
export function recordFile(
  source: ScenarioSource,
  options: RecordOptions & OutputOptions,
): Promise<RecordedFile & Findings> {
  const { output, force } = options;
  return recordWith((runner, input, rest) => recordToFile(runner, input, output, { ...rest, force }), source, options);
}

async function recordWith<Kept extends Recording>(
  keep: (
    runner: MatchRunner,
    input: MatchInput,
    options: RecordMatchOptions & { inputs: readonly string[] },
  ) => Promise<Kept>,
  source: ScenarioSource,
  { signal, onProgress, ...options }: RecordOptions,
): Promise<Kept & Findings> {
  const { runner, input, files } = await resolveMatch(source, options);
  try {
    const lastRound = input.scenario.rules.maxRounds;
    const stalemates = new StalemateDetector(lastRound);
    const counter = new FailureCounter(runner.stamps.map(({ name }) => name));
    let times: readonly StrategyTime[] | undefined;
    const playOptions = {
      // Only a real signal can interrupt a decision on another thread. One that is already aborted still gets round 0.
      signal: signal instanceof AbortSignal && !signal.aborted ? signal : undefined,
      onProfile: options.profile ? (measured: readonly StrategyTime[]) => (times = measured) : undefined,
      threads: usefulThreads(input, options),
    };
    const startedAtMs = performance.now();
    const kept = await keep({ ...runner, play: (match) => runner.play(match, playOptions) }, input, {
      inputs: files,
      signal,
      onRound(round, after, stage) {
        stalemates.add(round, after, stage);
        counter.add(round, after, stage);
        onProgress?.({ round: round.number, lastRound, units: after.units.count });
      },
    });
    return {
      ...kept,
      failures: counter.failures,
      stalemate: kept.result.outcome === 'limit' ? stalemates.stalemate : undefined,
      profile: times && { totalMs: Math.round(performance.now() - startedAtMs), strategies: times },
    };
  } finally {
    runner.close();
  }
}

/** The number of threads to play with. It warns if those that were asked for cannot help. */
function usefulThreads(input: MatchInput, { threads = 1, profile, onWarning }: RecordOptions): number {
  if (!Number.isInteger(threads) || threads < 1)
    throw optionError('threads', String(threads), 'Expected a whole number of at least 1.');
  if (threads === 1) return 1;
  const warn = (message: string) =>
    onWarning?.(message, { message, problem: message, details: { kind: 'threads-do-not-help' } });
  const obstacle = profile ? 'a profile times the decisions one after another' : obstacleToThreads(input);
  if (obstacle) {
    warn(`Playing on one thread: ${obstacle}.`);
    return 1;
  }
  const cores = availableParallelism();
  if (threads > cores)
    warn(`This machine has ${countOf(cores, 'core')}, so ${threads} threads are no faster than ${cores}.`);
  return threads;
}

function obstacleToThreads(input: MatchInput): string | undefined {
  if (input.scenario.rules.turns === 'sequential') {
    return 'with sequential turns each decision waits for the one before. Threads need rules.turns=simultaneous';
  }
  const hasOnlyPawns = [...strategiesUsed(input)].every((name) => name === 'pawn');
  return hasOnlyPawns ? 'a pawn decides in less time than it takes to ask another thread' : undefined;
}
