import type { MatchEvent } from '../../packages/core/events.ts';
import type { Playback } from '../playback/playback.ts';
import { actorOf, unitsIn } from '../../packages/reading/event-facts.ts';
import { actingUnit } from './parts.ts';

const CLOSING_TYPES: readonly MatchEvent['type'][] = ['heal', 'expire', 'crystal', 'rewind', 'round'];

/** Whether playback stands where going to this event puts it, or is on its way to that round. */
export function isAt(playback: Playback, event: MatchEvent | undefined): event is MatchEvent {
  if (event?.round !== playback.wantedRound) return false;
  return playback.seeking || actorOf(event) === actingUnit(playback);
}

function hasHappened({ round, turn, transition }: Playback, event: MatchEvent): boolean {
  if (event.round !== round || turn === undefined) return event.round <= round;
  const actor = actorOf(event);
  return actor === undefined ? !CLOSING_TYPES.includes(event.type) : (transition.turnOf(actor) ?? 0) <= turn;
}

/** Compares by value, because each reading of a round makes new event objects. */
function isSame(one: MatchEvent, other: MatchEvent): boolean {
  if (one.type !== other.type || one.round !== other.round || unitsIn(one)[0] !== unitsIn(other)[0]) return false;
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Where playback stands in a list: at `picked` while it is there, or else at the last event that has happened. */
export function currentEventIndex(playback: Playback, events: readonly MatchEvent[], picked?: MatchEvent): number {
  const pickedIndex = isAt(playback, picked) ? events.findIndex((event) => isSame(event, picked)) : -1;
  if (pickedIndex >= 0) return pickedIndex;
  let [happened, pending] = [-1, events.length];
  while (pending - happened > 1) {
    const middle = (happened + pending) >> 1;
    if (hasHappened(playback, events[middle])) happened = middle;
    else pending = middle;
  }
  return happened;
}

/** The event after or before the place where playback stands. */
export function adjacentEvent(
  playback: Playback,
  events: readonly MatchEvent[],
  picked: MatchEvent | undefined,
  direction: 1 | -1,
): MatchEvent | undefined {
  const current = currentEventIndex(playback, events, picked);
  return events[direction > 0 ? current + 1 : current - Number(isAt(playback, events[current]))];
}
