import type { MatchEvent } from '../core/events.ts';
import type { Replay, RoundRange } from '../replay/replay.ts';
import type { Condition } from './condition.ts';
import { Matcher } from './matcher.ts';

export interface FindOptions extends Partial<RoundRange> {
  /** Without it, a damaged stretch rejects. With it, the search goes on after the gap. */
  readonly onLost?: (lost: RoundRange) => void;
  /** Awaited after each round that is read: the place to show progress, let a page draw, or throw to give up. */
  readonly onRound?: (round: number) => void | Promise<void>;
}

const FIRST_LOOK_BACK_ROUNDS = 16;

/** The matching events in order, holding one round at a time. Follow a whole search with `condition.checkNames()`. */
export async function* findEvents(
  replay: Replay,
  condition: Condition,
  options: FindOptions = {},
): AsyncGenerator<MatchEvent> {
  const { from, to } = clamp(replay, options);
  const matcher = new Matcher(condition, replay.stage);
  if (from > to) return;
  const start = Math.max(replay.firstRound, from - condition.warmUpRounds);
  for await (const { round, before } of replay.moments({ from: start, to, onLost: options.onLost })) {
    if (round.number < from) matcher.pass(round, before);
    else yield* matcher.feed(round, before);
    await options.onRound?.(round.number);
  }
}

/** The last matching event of the range. It looks back in growing strides, so a near one is found at once. */
export async function findLastEvent(
  replay: Replay,
  condition: Condition,
  options: FindOptions = {},
): Promise<MatchEvent | undefined> {
  const range = clamp(replay, options);
  for (let to = range.to, stride = FIRST_LOOK_BACK_ROUNDS; to >= range.from; to -= stride, stride *= 4) {
    let last: MatchEvent | undefined;
    const from = Math.max(range.from, to - stride + 1);
    for await (const event of findEvents(replay, condition, { ...options, from, to })) last = event;
    if (last) return last;
  }
  return undefined;
}

function clamp({ firstRound, lastRound }: Replay, { from = firstRound, to = lastRound }: FindOptions): RoundRange {
  return { from: Math.max(from, firstRound), to: Math.min(to, lastRound) };
}
