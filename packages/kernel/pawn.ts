import { sidestepDirection } from '../core/draws.ts';
import { directionAlong } from '../core/steps.ts';
import { canStep, sees, squaredDistance } from './board.ts';
import { x, y } from './columns.ts';
import { ATTACK, BLOCKED, DONE, IDLE, MOVE, NO_DIRECTION, NO_UNIT } from './core.ts';
import { WHY_APPROACH, WHY_IN_RANGE, WHY_NO_ENEMY, WHY_SIDESTEP } from './core.ts';
import { nearestEnemy } from './enemy-index.ts';
import { Fighter, fighterAt } from './fighter.ts';
import { moves, patience } from './settings.ts';

/** The pawn's rules, in the round with this `key`. */
export function decideAsPawn(slot: i32, key: i32): void {
  const pawn = fighterAt(slot);
  if (!sees(slot, pawn.quarry)) {
    pawn.quarry = nearestEnemy(slot);
    pawn.blocked = 0;
  }
  const enemy = pawn.quarry;
  if (enemy === NO_UNIT) return pawn.intend(IDLE, DONE, WHY_NO_ENEMY, NO_DIRECTION, NO_UNIT);
  if (squaredDistance(slot, enemy) <= pawn.rangeSquared)
    return pawn.intend(ATTACK, DONE, WHY_IN_RANGE, NO_DIRECTION, enemy);

  const straight = directionAlong((x[enemy] as i32) - x[slot], (y[enemy] as i32) - y[slot], moves);
  if (canStep(slot, straight)) return pawn.intend(MOVE, DONE, WHY_APPROACH, straight, enemy);

  const aside = sidestepDirection(key, pawn.id, moves);
  const isFree = canStep(slot, aside);
  pawn.intend(MOVE, isFree ? DONE : BLOCKED, WHY_SIDESTEP, aside, enemy);
  countBlocked(pawn, isFree ? 1 : 2);
}

export function countBlocked(pawn: Fighter, times: i32): void {
  pawn.blocked += times;
  if (pawn.blocked >= patience) pawn.quarry = NO_UNIT;
}
