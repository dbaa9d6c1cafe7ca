// The turns that need no strategy's code. Each loop stops at the first unit that does, and returns its place.
import { shuffle } from '../core/shuffle.ts';
import { run } from './actions.ts';
import { cellOf } from './board.ts';
import {
  action,
  bucketStarts,
  direction,
  hp,
  id,
  lastTurn,
  lots,
  occupants,
  order,
  result,
  target,
  why,
} from './columns.ts';
import { ACTOR_DEAD, CELL_TAKEN, DONE, IDLE, NO_DIRECTION, NO_TURN, NO_UNIT, WHY_FOREST } from './core.ts';
import { fighterAt } from './fighter.ts';
import { countBlocked, decideAsPawn } from './pawn.ts';

const TURNS_READ_AHEAD = 32;

/** Exported only so that the optimiser keeps the reads of `readAhead`. */
export let lastRead = 0;

export function shuffleTurns(count: i32, key: i32): void {
  shuffle(id, count, key, order, lots, bucketStarts);
}

/** Reads what the coming turns will need. In one tight loop, the processor waits for all that memory at once. */
function readAhead(turn: i32, end: i32): void {
  let read = 0;
  for (const stop = min(end, turn + TURNS_READ_AHEAD); turn < stop; turn++) {
    read ^= hp[order[turn]] ^ fighterAt(order[turn]).id ^ occupants[cellOf(order[turn])];
  }
  lastRead = read;
}

/** Returns false if the decision is a strategy's to make. */
function decideByRule(slot: i32, key: i32): bool {
  const fighter = fighterAt(slot);
  if (fighter.isResting) fighter.intend(IDLE, DONE, WHY_FOREST, NO_DIRECTION, NO_UNIT);
  else if (fighter.isScripted) return false;
  else decideAsPawn(slot, key);
  fighter.isResting = false;
  return true;
}

function runDecision(slot: i32): void {
  const fighter = fighterAt(slot);
  if (fighter.result === DONE) fighter.result = run(slot, fighter.action, fighter.direction, fighter.target) as u8;
}

export function playInSequence(turn: i32, end: i32, key: i32): i32 {
  for (; turn < end; turn++) {
    if (turn % TURNS_READ_AHEAD === 0) readAhead(turn, end);
    const slot = order[turn];
    if (hp[slot] === 0) continue;
    if (!decideByRule(slot, key)) break;
    runDecision(slot);
  }
  return turn;
}

/** The first half of a simultaneous round. It goes by slot, as the order cannot matter. */
export function decideAtOnce(slot: i32, end: i32, key: i32): i32 {
  while (slot < end && (hp[slot] === 0 || decideByRule(slot, key))) slot++;
  return slot;
}

export function runDecided(turn: i32, end: i32): i32 {
  for (; turn < end; turn++) {
    if (turn % TURNS_READ_AHEAD === 0) readAhead(turn, end);
    const slot = order[turn];
    const fighter = fighterAt(slot);
    if (fighter.action === NO_TURN) {
      if (action[slot] !== NO_TURN) break;
      continue;
    }
    if (hp[slot] === 0) fighter.result = ACTOR_DEAD as u8;
    runDecision(slot);
    if (fighter.result === CELL_TAKEN) countBlocked(fighter, 1);
  }
  return turn;
}

/** Moves the turns that were decided here into the round's columns, and notes the strategies' own in `lastTurn`. */
export function writeTurns(count: i32): void {
  for (let slot = 0; slot < count; slot++) {
    const fighter = fighterAt(slot);
    if (fighter.action === NO_TURN) {
      if (action[slot] !== NO_TURN) lastTurn[slot] = (action[slot] << 4) | result[slot];
      continue;
    }
    action[slot] = fighter.action;
    result[slot] = fighter.result;
    why[slot] = fighter.why;
    direction[slot] = fighter.direction;
    target[slot] = fighter.target;
    fighter.action = NO_TURN as u8;
  }
}
