import { areWithin, canStep, cellOf, enter, leave } from './board';
import { action, atk, damage, def, direction, hasCrystal, hp, range, resting, result } from './columns';
import { stepX, stepY, target, terrain, why, x, y } from './columns';
import { ATTACK, CELL_TAKEN, damageOf, DONE, FOREST, LETHAL, MOVE, OUT_OF_RANGE, TARGET_DEAD } from './core';
import { onCrystal, onKill } from './hooks';
import { isBare } from './settings';

/** Writes what a unit means to do. Running it may still turn the result into a kill or a failure. */
export function intend(slot: i32, chosen: i32, outlook: i32, reason: i32, way: i32, other: i32): void {
  action[slot] = chosen as u8;
  result[slot] = outlook as u8;
  why[slot] = reason;
  direction[slot] = way as u8;
  target[slot] = other;
  damage[slot] = 0;
}

/** Runs a step or an attack that has not failed already. */
export function run(slot: i32): void {
  if (result[slot] !== DONE) return;
  if (action[slot] === MOVE) result[slot] = step(slot, direction[slot]) as u8;
  else if (action[slot] === ATTACK) result[slot] = attack(slot, target[slot]) as u8;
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
  if (terrain[cell] === FOREST) resting[slot] = 1;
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
  return areWithin(slot, other, reach) ? DONE : OUT_OF_RANGE;
}
