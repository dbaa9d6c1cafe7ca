import type { Transition } from '../../../packages/core/round.ts';
import type { ReplayReader, RoundRange } from '../../../packages/replay/replay.ts';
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
