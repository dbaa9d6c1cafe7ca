import type { Transition } from '../../../packages/core/round.ts';
import type { ReplayReader, RoundRange } from '../../../packages/replay/replay.ts';
import { clamp } from '../../ui/clamp.ts';
import { takeBreaks } from '../../ui/take-breaks.ts';

/** Await the result between small pieces of work: it lets input through, and throws once `signal` is aborted. */
export function pacer(signal: AbortSignal): () => Promise<void> {
  const takeBreak = takeBreaks();
  return async () => {
    await takeBreak();
    signal.throwIfAborted();
  };
}

/** The intact rounds of a range, borrowed, read in the background. */
export async function* scan(
  replay: ReplayReader,
  { from, to }: RoundRange,
  signal: AbortSignal,
): AsyncGenerator<Transition> {
  const pace = pacer(signal);
  const range = { from: Math.max(from, replay.firstRound), to: Math.min(to, replay.lastRound) };
  if (range.from > range.to) return;
  for await (const transition of replay.transitions({ ...range, onLost: () => {} })) {
    signal.throwIfAborted();
    yield transition;
    await pace();
  }
}

/**
 * The first round of `range` that passes a test which stays true from then on, or `range.to + 1`.
 * It gallops out from `near`, so that an answer close by reads little of the file.
 */
export async function firstRoundWhere(
  range: RoundRange,
  near: number,
  passes: (round: number) => Promise<boolean>,
): Promise<number> {
  let failing = range.from - 1;
  let passing = range.to + 1;
  let probe = clamp(near, range.from, range.to);
  for (let stride = 1; passing - failing > 1; stride *= 4) {
    if (await passes(probe)) [passing, probe] = [probe, probe - stride];
    else [failing, probe] = [probe, probe + stride];
    if (probe <= failing || probe >= passing) probe = (failing + passing) >> 1;
  }
  return passing;
}
