import type { MatchEvent } from '../../packages/core/events.ts';
import type { Playback } from '../playback/playback.ts';
import { actorOf } from './models/event-facts.ts';
import { actingUnit } from './parts.ts';

/** Whether playback stands where going to this event would put it. */
export function isShown(playback: Playback, event: MatchEvent): boolean {
  return event.round === playback.round && actorOf(event) === actingUnit(playback);
}

/**
 * Where playback stands in a list of events: the row that was picked, for as long as playback is there or on its way,
 * and otherwise the last that has happened. -1 before them all.
 */
export function standingIn(playback: Playback, rows: readonly { event: MatchEvent }[], picked?: MatchEvent): number {
  const { round, turn, moment } = playback;
  const isHeld = picked && (playback.seeking ? playback.wantedRound === picked.round : isShown(playback, picked));
  const pickedRow = isHeld ? rows.findIndex(({ event }) => event === picked) : -1;
  if (pickedRow >= 0) return pickedRow;
  return rows.findLastIndex(({ event }) => {
    if (event.round !== round || turn === undefined) return event.round <= round;
    const actor = actorOf(event);
    return actor === undefined ? event.type === 'spawn' : (moment.turnOf(actor) ?? 0) <= turn;
  });
}
