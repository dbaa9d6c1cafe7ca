import { sidestepDirection } from '../core/draws.ts';
import { directionAlong, isWithin, NO_DIRECTION } from '../core/grid.ts';
import { ATTACK, BLOCKED, DONE, IDLE, MOVE } from '../core/round.ts';
import { WHY_APPROACH, WHY_IN_RANGE, WHY_NO_ENEMY, WHY_SIDESTEP } from '../core/round.ts';
import { NO_UNIT } from '../core/units.ts';
import { intend, type RoundDraft } from './round-draft.ts';
import type { World } from './world.ts';

/** The pawn's four rules. This is the hot path: it allocates nothing. */
export function decideAsPawn(world: World, { turns, key }: RoundDraft, slot: number): void {
  const { units, board, habits, stage } = world;
  let target = habits.target[slot];
  if (!board.sees(slot, target)) {
    target = habits.target[slot] = board.nearestEnemy(slot);
    habits.blocked[slot] = 0;
    if (target === NO_UNIT) return intend(turns, slot, IDLE, DONE, WHY_NO_ENEMY, NO_DIRECTION, NO_UNIT);
  }

  const dx = units.x[target] - units.x[slot];
  const dy = units.y[target] - units.y[slot];
  if (isWithin(dx, dy, units.range[slot])) return intend(turns, slot, ATTACK, DONE, WHY_IN_RANGE, NO_DIRECTION, target);

  const straight = directionAlong(dx, dy, stage.moves);
  if (board.canStep(slot, straight)) return intend(turns, slot, MOVE, DONE, WHY_APPROACH, straight, target);

  const aside = sidestepDirection(key, units.id[slot], stage.moves);
  const isFree = board.canStep(slot, aside);
  intend(turns, slot, MOVE, isFree ? DONE : BLOCKED, WHY_SIDESTEP, aside, target);
  countBlocked(world, slot, isFree ? 1 : 2);
}

export function countBlocked({ habits, cast }: World, slot: number, times: number): void {
  habits.blocked[slot] += times;
  if (habits.blocked[slot] >= cast.scenario.rules.patience) habits.target[slot] = NO_UNIT;
}
