import type { MatchEvent } from '../../../packages/core/events.ts';
import { eventsOf } from '../../../packages/core/round-events.ts';
import type { ReplayReader } from '../../../packages/replay/replay.ts';
import type { Playback } from '../../playback/playback.ts';
import type { RoundView } from '../../playback/round-view.ts';
import { pacer } from '../models/scan.ts';
import { isAt, neighbourIn } from '../standing.ts';
import type { Query } from './query.ts';
import type { Search, Sieve } from './sieve.ts';

const EVENTS_BETWEEN_BREAKS = 2000;

/** The language of conditions is loaded when it is first needed. */
export async function sieveOf(replay: ReplayReader, query: Query): Promise<Sieve> {
  const { Sieve } = await import('./sieve.ts');
  return new Sieve(replay, query);
}

export async function allEvents(transition: RoundView, signal: AbortSignal): Promise<MatchEvent[]> {
  const pace = pacer(signal);
  const events: MatchEvent[] = [];
  for (const event of eventsOf(transition.stage, transition)) {
    if (events.push(event) % EVENTS_BETWEEN_BREAKS === 0) await pace();
  }
  return events;
}

export interface Found {
  readonly event?: MatchEvent;
  /** Whether the search passed an end of the match and went on from the other. */
  readonly wrapped: boolean;
  /** Whether the replay lacks traced values that the condition needs. */
  readonly isIncomplete?: boolean;
}

/** The nearest match from where playback stands, all the way round. At a round's end, that round comes first. */
export async function findNearest(
  playback: Playback,
  query: Query,
  picked: MatchEvent | undefined,
  search: Search,
): Promise<Found> {
  const { replay } = playback;
  const { direction, signal } = search;
  const sieve = await sieveOf(replay, query);
  const round = playback.transition.round.number;
  const here = await sieve.matches(playback.transition, signal);
  const isWithinRound = playback.turn !== undefined || isAt(playback, picked);
  const near = isWithinRound ? neighbourIn(playback, here, picked, direction) : here.at(direction > 0 ? 0 : -1);

  const later = { from: round + 1, to: replay.lastRound };
  const earlier = { from: replay.firstRound, to: round - 1 };
  const ahead = near ?? (await sieve.find(direction > 0 ? later : earlier, search));
  if (ahead) return { event: ahead, wrapped: false };
  const event = (await sieve.find(direction > 0 ? earlier : later, search)) ?? here.at(direction > 0 ? 0 : -1);
  if (!event) sieve.condition.checkNames();
  return { event, wrapped: true, isIncomplete: sieve.condition.hasUntestedTurns };
}
