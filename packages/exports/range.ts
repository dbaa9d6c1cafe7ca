import { ArenaError } from '../core/errors.ts';
import { checkRound as checkRoundIn } from '../replay/cursor.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';

export interface RangeOptions extends Partial<RoundRange> {
  /** Told of rounds that damage has cost, which are then skipped. Without it they are an error. */
  readonly onLost?: (lost: RoundRange) => void;
  /** Told of each round as it is reached. */
  readonly onRound?: (round: number) => void;
}

type Span = Pick<ReplayReader, 'firstRound' | 'lastRound'>;

export function checkRound({ firstRound, lastRound }: Span, round: number): number {
  checkRoundIn({ from: firstRound, to: lastRound }, round);
  return round;
}

/** The rounds asked for, which must include some of the replay's. */
export function rangeWithin(replay: Span, { from, to }: Partial<RoundRange>): RoundRange {
  if (from !== undefined && to !== undefined && from > to) {
    throw new ArenaError('usage', `The range starts at round ${from}, after its end at round ${to}.`);
  }
  return {
    from: checkRound(replay, Math.max(from ?? 0, replay.firstRound)),
    to: checkRound(replay, Math.min(to ?? Infinity, replay.lastRound)),
  };
}
