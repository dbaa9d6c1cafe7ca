// The turns that need no strategy's code. Each loop stops at the first unit that does, and returns its place.
import { intend, run } from './actions';
import { action, hp, isScripted, order, resting, result, strategy } from './columns';
import { ACTOR_DEAD, CELL_TAKEN, DONE, IDLE, NO_DIRECTION, NO_TURN, NO_UNIT, WHY_FOREST } from './core';
import { countBlocked, decideAsPawn } from './pawn';

/** Returns false if the decision is a strategy's to make. */
function decideByRule(slot: i32, key: i32): bool {
  if (resting[slot]) {
    resting[slot] = 0;
    intend(slot, IDLE, DONE, WHY_FOREST, NO_DIRECTION, NO_UNIT);
    return true;
  }
  if (isScripted[strategy[slot]]) return false;
  decideAsPawn(slot, key);
  return true;
}

export function playInSequence(turn: i32, end: i32, key: i32): i32 {
  for (; turn < end; turn++) {
    const slot = order[turn];
    if (hp[slot] === 0) continue;
    if (!decideByRule(slot, key)) break;
    run(slot);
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
    const slot = order[turn];
    if (action[slot] === NO_TURN) continue;
    if (isScripted[strategy[slot]]) break;
    if (hp[slot] === 0) result[slot] = ACTOR_DEAD as u8;
    run(slot);
    if (result[slot] === CELL_TAKEN) countBlocked(slot, 1);
  }
  return turn;
}
