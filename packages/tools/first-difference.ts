import { ArenaError } from '../core/errors.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import { lengthDifference, roundDifference, roundTurnDifference, type Difference } from './round-difference.ts';

export type { Difference } from './round-difference.ts';

export interface CompareOptions {
  /** Rounds to skip, besides those that a replay knows it has lost. */
  readonly lost?: readonly RoundRange[];
  /** Called after each round that is the same. The search waits for a promise, and ends if it throws. */
  readonly onRound?: (round: number) => void | Promise<void>;
}

/** The rounds that both files hold. */
export function commonRounds(a: ReplayReader, b: ReplayReader): RoundRange {
  const [from, to] = [Math.max(a.firstRound, b.firstRound), Math.min(a.lastRound, b.lastRound)];
  if (from <= to) return { from, to };
  const [heldA, heldB] = [a, b].map(({ firstRound, lastRound }) => `${firstRound} to ${lastRound}`);
  throw new ArenaError('usage', `The replays have no round in common: one holds ${heldA}, the other ${heldB}.`);
}

/** False outside a clip's range, and in a gap that damage has left. */
export function holdsRound(
  { firstRound, lastRound, damage }: ReplayReader,
  round: number,
  lost = damage.lost,
): boolean {
  return round >= firstRound && round <= lastRound && !lost.some(({ from, to }) => round >= from && round <= to);
}

/** Where two replays first differ, found by playback alone. A clip is compared over the rounds that it keeps. */
export async function firstDifference(
  a: ReplayReader,
  b: ReplayReader,
  options?: CompareOptions,
): Promise<Difference | undefined> {
  const difference = await search(a, b, roundDifference, options);
  if (difference || a.lastRound === b.lastRound) return difference;
  const shorter = a.lastRound < b.lastRound ? a : b;
  return shorter.header.clip ? undefined : lengthDifference(shorter.lastRound + 1, shorter === a ? 'b' : 'a');
}

/** The first turn that differs, which may come long after a difference in the state. */
export function firstTurnDifference(
  a: ReplayReader,
  b: ReplayReader,
  options?: CompareOptions,
): Promise<Difference | undefined> {
  return search(a, b, roundTurnDifference, options);
}

async function search(
  a: ReplayReader,
  b: ReplayReader,
  compare: typeof roundDifference,
  { lost, onRound }: CompareOptions = {},
): Promise<Difference | undefined> {
  const { from, to } = commonRounds(a, b);
  const [cursorA, cursorB] = [a.cursor(), b.cursor()];
  for (let round = from; round <= to; round++) {
    if (!holdsRound(a, round) || !holdsRound(b, round) || !holdsRound(a, round, lost)) continue;
    const difference = compare(
      { stage: a.stage, transition: await cursorA.seek(round) },
      { stage: b.stage, transition: await cursorB.seek(round) },
    );
    if (difference) return difference;
    await onRound?.(round);
  }
  return undefined;
}
