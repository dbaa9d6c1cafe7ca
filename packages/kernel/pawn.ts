import { sidestepDirection } from '../core/draws';
import { directionAlong } from '../core/steps';
import { intend } from './actions';
import { areWithin, canStep, sees } from './board';
import { blocked, id, quarry, range, x, y } from './columns';
import { ATTACK, BLOCKED, DONE, IDLE, MOVE, NO_DIRECTION, NO_UNIT } from './core';
import { WHY_APPROACH, WHY_IN_RANGE, WHY_NO_ENEMY, WHY_SIDESTEP } from './core';
import { nearestEnemy } from './enemy-index';
import { moves, patience } from './settings';

/** The pawn's rules, in the round with this `key`. */
export function decideAsPawn(slot: i32, key: i32): void {
  if (!sees(slot, quarry[slot])) {
    quarry[slot] = nearestEnemy(slot);
    blocked[slot] = 0;
  }
  const enemy = quarry[slot];
  if (enemy === NO_UNIT) return intend(slot, IDLE, DONE, WHY_NO_ENEMY, NO_DIRECTION, NO_UNIT);
  if (areWithin(slot, enemy, range[slot])) return intend(slot, ATTACK, DONE, WHY_IN_RANGE, NO_DIRECTION, enemy);

  const straight = directionAlong((x[enemy] as i32) - x[slot], (y[enemy] as i32) - y[slot], moves);
  if (canStep(slot, straight)) return intend(slot, MOVE, DONE, WHY_APPROACH, straight, enemy);

  const aside = sidestepDirection(key, id[slot], moves);
  const isFree = canStep(slot, aside);
  intend(slot, MOVE, isFree ? DONE : BLOCKED, WHY_SIDESTEP, aside, enemy);
  countBlocked(slot, isFree ? 1 : 2);
}

export function countBlocked(slot: i32, times: i32): void {
  blocked[slot] += times;
  if (blocked[slot] >= patience) quarry[slot] = NO_UNIT;
}
