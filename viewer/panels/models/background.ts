import type { MatchEvent } from '../../../packages/core/events.ts';
import { eventsOf } from '../../../packages/core/round-events.ts';
import type { Transition } from '../../../packages/core/round.ts';
import { findUnits, findUnitsInRounds } from '../../../packages/reading/find-unit.ts';
import type { ReplayReader, RoundRange } from '../../../packages/replay/replay.ts';
import type { RoundView } from '../../playback/round-view.ts';
import { takeBreaks } from '../../ui/take-breaks.ts';

/** Await the result between small pieces of work: it lets input through, and throws once `signal` is aborted. */
export function pacer(signal: AbortSignal): () => Promise<void> {
  const takeBreak = takeBreaks();
  return async () => {
    await takeBreak();
    signal.throwIfAborted();
  };
}

/** Reads the intact rounds of a range in the background. Each is valid only until the next is read. */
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

const EVENTS_BETWEEN_BREAKS = 2000;

/** Lists a round's events with breaks, since a large army's round has a great many. */
export async function allEvents(transition: RoundView, signal: AbortSignal): Promise<MatchEvent[]> {
  const pace = pacer(signal);
  const events: MatchEvent[] = [];
  for (const event of eventsOf(transition.stage, transition)) {
    if (events.push(event) % EVENTS_BETWEEN_BREAKS === 0) await pace();
  }
  return events;
}

/** Nearly every kind of unit first appears at placement or with a spawner's first firing, so a name is sought no further. */
const NAME_SEARCH_ROUNDS = 2000;
const MOST_NAMESAKES = 100;

/** The first units of the match that fit an icon, or part of a name or a strategy. */
export async function unitsCalled(replay: ReplayReader, typed: string, signal: AbortSignal): Promise<number[]> {
  const { stage, firstRound } = replay;
  const opening = () => scan(replay, { from: firstRound, to: firstRound + NAME_SEARCH_ROUNDS }, signal);
  // This reads nothing if the scenario has no such name.
  const ids = new Set(await findUnitsInRounds(stage, opening(), typed));
  if (ids.size === 0) return [];
  for await (const { after } of opening()) {
    if (ids.size >= MOST_NAMESAKES) break;
    for (const id of findUnits(stage, after, typed)) ids.add(id);
  }
  return [...ids];
}
