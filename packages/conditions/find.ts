import type { MatchEvent } from '../core/events.ts';
import type { ReplayReader, RoundRange } from '../replay/replay.ts';
import type { Condition } from './condition.ts';
import { Matcher } from './matcher.ts';

export interface FindOptions extends Partial<RoundRange> {
  /** Without it, a damaged stretch rejects. With it, the search goes on after the gap. */
  readonly onLost?: (lost: RoundRange) => void;
  /** Awaited after each round that is read: the place to show progress, let a page draw, or throw to give up. */
  readonly onRound?: (round: number) => void | Promise<void>;
}

/** The matching events in order, holding one round at a time. Follow a whole search with `condition.checkNames()`. */
export async function* findEvents(
  replay: ReplayReader,
  condition: Condition,
  options: FindOptions = {},
): AsyncGenerator<MatchEvent> {
  const from = Math.max(options.from ?? 0, replay.firstRound);
  const to = Math.min(options.to ?? Infinity, replay.lastRound);
  const matcher = new Matcher(condition, replay.stage);
  if (from > to) return;
  const start = Math.max(replay.firstRound, from - condition.warmUpRounds);
  for await (const { round, before } of replay.transitions({ from: start, to, onLost: options.onLost })) {
    if (round.number < from) matcher.pass(round, before);
    else yield* matcher.feed(round, before);
    await options.onRound?.(round.number);
  }
}
