import { ArenaError } from '../core/errors.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { clipReplay } from '../replay/clip.ts';
import { openReplay } from '../replay/open.ts';
import type { ByteSink, MatchResult, ReplayReader } from '../replay/replay.ts';
import { bytesSource } from '../replay/sources.ts';
import type { MatchRunner } from './match-runner.ts';
import { recordMatch, recordToBytes } from './record.ts';
import { recordedFailure } from './verify.ts';

/** The last round that a replay stands for: a clip and an interrupted recording say nothing of what came later. */
export function lastRoundMeant(replay: ReplayReader): number {
  const isCutShort = replay.result.outcome === 'stopped' && !recordedFailure(replay);
  return replay.header.clip || isCutShort ? replay.lastRound : Infinity;
}

/** Records today's version of a replay. A clip keeps its range, and an interrupted recording its length. */
export async function recordAgain(
  replay: ReplayReader,
  runner: MatchRunner,
  input: MatchInput,
  sink: ByteSink,
): Promise<MatchResult> {
  const lastRound = lastRoundMeant(replay);
  const signal = { aborted: false };
  const options = { signal, onRound: ({ number }: { number: number }) => void (signal.aborted = number >= lastRound) };
  if (!replay.header.clip) return (await recordMatch(runner, input, sink, options)).result;

  const { bytes, result } = await recordToBytes(runner, input, options);
  if (result.rounds < replay.firstRound) {
    throw new ArenaError('usage', `The match now ends in round ${result.rounds}, before the clip begins.`);
  }
  await clipReplay(
    await openReplay(bytesSource(bytes)),
    { from: replay.firstRound, to: result.rounds, moment: replay.moment },
    sink,
  );
  return result;
}
