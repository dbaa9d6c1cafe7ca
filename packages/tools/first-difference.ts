import { ArenaError } from '../core/errors.ts';
import type { Replay, RoundRange } from '../replay/replay.ts';
import { lengthDifference, roundDifference, type Difference } from './round-difference.ts';

export { differingUnits } from './frame-difference.ts';
export type { Difference } from './round-difference.ts';

export interface CompareOptions {
  /** Called after each round that is the same. The search waits for a promise, and ends if it throws. */
  readonly onRound?: (round: number) => void | Promise<void>;
}

/** The rounds that both files hold. */
export function commonRounds(a: Replay, b: Replay): RoundRange {
  const [from, to] = [Math.max(a.firstRound, b.firstRound), Math.min(a.lastRound, b.lastRound)];
  if (from <= to) return { from, to };
  const [heldA, heldB] = [a, b].map(({ firstRound, lastRound }) => `${firstRound} to ${lastRound}`);
  throw new ArenaError('usage', `The replays have no round in common: one holds ${heldA}, the other ${heldB}.`);
}

/** Where two replays part, found by playback alone. A clip is compared over the rounds that it keeps. */
export async function firstDifference(
  a: Replay,
  b: Replay,
  { onRound }: CompareOptions = {},
): Promise<Difference | undefined> {
  const { from, to } = commonRounds(a, b);
  const [cursorA, cursorB] = [a.cursor(), b.cursor()];
  for (let round = from; round <= to; round++) {
    const difference = roundDifference(
      { stage: a.stage, moment: await cursorA.seek(round) },
      { stage: b.stage, moment: await cursorB.seek(round) },
    );
    if (difference) return difference;
    await onRound?.(round);
  }
  if (a.lastRound === b.lastRound) return undefined;
  const shorter = a.lastRound < b.lastRound ? a : b;
  return shorter.header.clip ? undefined : lengthDifference(to + 1, shorter === a ? 'b' : 'a');
}
