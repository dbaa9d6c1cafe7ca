import type { Frame } from '../core/frame.ts';
import type { Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { FORMAT_VERSION, RULES_VERSION } from '../core/versions.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { ByteSink, Header, MatchResult, StrategyStamp } from '../replay/replay.ts';
import { ReplayWriter } from '../replay/writer.ts';
import { contestRulesIn } from './contest.ts';
import type { MatchRunner } from './match-runner.ts';
import { runMatch, type MatchObserver } from './run-match.ts';

export interface RecordMatchOptions {
  /** Once aborted, the replay is closed after the round in hand, with the outcome `stopped`. */
  readonly signal?: { readonly aborted: boolean };
  /** Called after each round with the frame that it left, both borrowed. Recording waits for a promise. */
  readonly onRound?: (round: Round, after: Frame, stage: Stage) => void | Promise<void>;
  readonly observers?: readonly MatchObserver[];
}

export interface Recording {
  readonly header: Header;
  readonly stage: Stage;
  readonly result: MatchResult;
}

/** Plays a match into `sink`. A hang or a crash closes the replay at the last whole round: see `result.stop`. */
export async function recordMatch(
  runner: MatchRunner,
  input: MatchInput,
  sink: ByteSink,
  { signal, onRound, observers = [] }: RecordMatchOptions = {},
): Promise<Recording> {
  let header!: Header;
  let writer!: ReplayWriter;
  const write: MatchObserver = ({ stage }) => {
    header = headerOf(input, stage, runner.stamps);
    writer = new ReplayWriter(sink, header, stage);
    return (round) => {
      writer.add(round);
      return onRound?.(round, writer.frame, stage);
    };
  };
  const { stage, ending, stop } = await runMatch(runner, input, [write, ...observers], signal);
  return { header, stage, result: writer.close(ending, stop) };
}

/** Records a match in memory. */
export async function recordToBytes(
  runner: MatchRunner,
  input: MatchInput,
  options?: RecordMatchOptions,
): Promise<Recording & { readonly bytes: Uint8Array }> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const recording = await recordMatch(runner, input, (piece) => pieces.push(piece as Uint8Array<ArrayBuffer>), options);
  return { ...recording, bytes: new Uint8Array(await new Blob(pieces).arrayBuffer()) };
}

export function headerOf(
  { scenario, seed, interventions, trace, recordedActions, ...rules }: MatchInput,
  stage: Stage,
  stamps: readonly StrategyStamp[],
): Header {
  // In the stage's order, so that the order of `--strategy` flags cannot change the bytes.
  const known = [...stamps, ...(recordedActions?.absent ?? [])];
  const strategies = stage.strategies.flatMap(({ name }) => known.filter((stamp) => stamp.name === name));
  return {
    format: FORMAT_VERSION,
    rules: RULES_VERSION,
    seed,
    scenario,
    interventions,
    strategies,
    trace,
    ...contestRulesIn(rules),
    ...(recordedActions?.through !== undefined && { recordedThrough: recordedActions.through }),
  };
}
