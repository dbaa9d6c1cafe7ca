import { canStep, cellOf, enter, leave, squaredDistance } from './board.ts';
import { atk, damage, def, hasCrystal, hp, range, stepX, stepY, terrain, x, y } from './columns.ts';
import { ATTACK, CELL_TAKEN, damageOf, DONE, FOREST, LETHAL, MOVE, OUT_OF_RANGE, TARGET_DEAD } from './core.ts';
import { fighterAt, squareOf } from './fighter.ts';
import { onCrystal, onKill } from './hooks.ts';
import { isBare } from './settings.ts';

/** Runs a step, an attack or an idle turn that was possible when it was chosen, and returns its result. */
export function run(slot: i32, action: i32, way: i32, other: i32): i32 {
  if (action === MOVE) return step(slot, way);
  return action === ATTACK ? attack(slot, other) : DONE;
}

function step(slot: i32, way: i32): i32 {
  if (!canStep(slot, way)) return CELL_TAKEN;
  leave(slot);
  x[slot] += stepX[way];
  y[slot] += stepY[way];
  enter(slot);
  if (!isBare) arrive(slot);
  return DONE;
}

/** Lets the cell that a unit has just entered take effect. */
export function arrive(slot: i32): void {
  const cell = cellOf(slot);
  if (terrain[cell] === FOREST) fighterAt(slot).isResting = true;
  if (hasCrystal[cell]) onCrystal(slot);
}

function attack(slot: i32, other: i32): i32 {
  const outlook = checkReach(slot, other, range[slot]);
  if (outlook !== DONE) return outlook;
  damage[slot] = damageOf(atk[slot], def[other]);
  hp[other] = max(0, hp[other] - damage[slot]);
  if (hp[other] > 0) return DONE;
  leave(other);
  onKill(slot, other);
  return LETHAL;
}

/** `DONE`, or why `other` cannot be touched from this far. */
export function checkReach(slot: i32, other: i32, reach: f64): i32 {
  if (hp[other] === 0) return TARGET_DEAD;
  return squaredDistance(slot, other) <= squareOf(reach) ? DONE : OUT_OF_RANGE;
}
