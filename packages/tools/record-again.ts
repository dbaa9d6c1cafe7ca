import { ArenaError } from '../core/errors.ts';
import type { Round } from '../core/round.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { clipReplay } from '../replay/copy.ts';
import { openReplay } from '../replay/open.ts';
import type { ByteSink, MatchResult, ReplayReader } from '../replay/replay.ts';
import { bytesSource } from '../replay/sources.ts';
import type { MatchRunner } from './match-runner.ts';
import { recordMatch, recordToBytes } from './record.ts';
import { recordedFailure } from './verify.ts';

/** How far a replay's match is played again: a clip or an interrupted recording only to its own last round. */
export function lastRoundCovered(replay: ReplayReader): number {
  const isCutShort = replay.result.outcome === 'stopped' && !recordedFailure(replay);
  return replay.header.clip || isCutShort ? replay.lastRound : Infinity;
}

/** Records today's version of a replay. A clip keeps its range, and an interrupted recording its length. */
export async function recordAgain(
  replay: ReplayReader,
  runner: MatchRunner,
  input: MatchInput,
  sink: ByteSink,
  onRound?: (round: number) => void,
): Promise<MatchResult> {
  const lastRound = lastRoundCovered(replay);
  const signal = { aborted: false };
  const options = {
    signal,
    onRound({ number }: Round) {
      onRound?.(number);
      signal.aborted = number >= lastRound;
    },
  };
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
