import { isWithin } from '../core/steps';
import { blocked, hp, occupants, order, quarry, resting, stepX, stepY, vision, x, y } from './columns';
import { NO_UNIT } from './core';
import { addToIndex, rankOf, removeFromIndex } from './enemy-index';
import { height, width } from './settings';

export function cellOf(slot: i32): i32 {
  return (y[slot] as i32) * width + x[slot];
}

export function canStep(slot: i32, way: i32): bool {
  const toX = (x[slot] as i32) + stepX[way];
  const toY = (y[slot] as i32) + stepY[way];
  return toX >= 0 && toY >= 0 && toX < width && toY < height && occupants[toY * width + toX] === 0;
}

export function enter(slot: i32): void {
  occupants[cellOf(slot)] = slot + 1;
  addToIndex(rankOf(slot), x[slot], y[slot]);
}

export function leave(slot: i32): void {
  occupants[cellOf(slot)] = 0;
  removeFromIndex(rankOf(slot), x[slot], y[slot]);
}

export function areWithin(slot: i32, other: i32, distance: f64): bool {
  return isWithin((x[other] as i32) - x[slot], (y[other] as i32) - y[slot], distance);
}

/** Whether `other` is alive and in the sight of `slot`. */
export function sees(slot: i32, other: i32): bool {
  return other !== NO_UNIT && hp[other] > 0 && areWithin(slot, other, vision[slot]);
}

/** Readies the board and the habits for the slots that the living will have once the dead are dropped. */
export function forgetDead(count: i32): void {
  const newSlots = order;
  let living = 0;
  for (let slot = 0; slot < count; slot++) newSlots[slot] = hp[slot] > 0 ? living++ : NO_UNIT;
  if (living === count) return;
  for (let slot = 0; slot < count; slot++) {
    const moved = newSlots[slot];
    if (moved === NO_UNIT) continue;
    occupants[cellOf(slot)] = moved + 1;
    quarry[moved] = quarry[slot] === NO_UNIT ? NO_UNIT : newSlots[quarry[slot]];
    blocked[moved] = blocked[slot];
    resting[moved] = resting[slot];
  }
}
