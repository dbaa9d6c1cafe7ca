import type { MatchEvent } from '../../../packages/core/events.ts';
import type { ReplayReader } from '../../../packages/replay/replay.ts';
import type { Playback } from '../../playback/playback.ts';
import { isAt, adjacentEvent } from '../event-position.ts';
import type { Query } from './filters.ts';
import type { Search, EventFilter } from './event-filter.ts';

/** The language of conditions is loaded when it is first needed. */
export async function loadFilter(replay: ReplayReader, query: Query): Promise<EventFilter> {
  const { EventFilter } = await import('./event-filter.ts');
  return new EventFilter(replay, query);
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
  const filter = await loadFilter(replay, query);
  const round = playback.transition.round.number;
  const here = await filter.matches(playback.transition, signal);
  const isWithinRound = playback.turn !== undefined || isAt(playback, picked);
  const near = isWithinRound ? adjacentEvent(playback, here, picked, direction) : here.at(direction > 0 ? 0 : -1);

  const later = { from: round + 1, to: replay.lastRound };
  const earlier = { from: replay.firstRound, to: round - 1 };
  const ahead = near ?? (await filter.find(direction > 0 ? later : earlier, search));
  if (ahead) return { event: ahead, wrapped: false };
  const event = (await filter.find(direction > 0 ? earlier : later, search)) ?? here.at(direction > 0 ? 0 : -1);
  if (!event) filter.condition.checkNames();
  return { event, wrapped: true, isIncomplete: filter.condition.hasUntestedTurns };
}
