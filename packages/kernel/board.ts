import { hp, lastTurn, occupants, order, stepX, stepY, x, y } from './columns.ts';
import { NO_UNIT } from './core.ts';
import { addToIndex, removeFromIndex } from './enemy-index.ts';
import { Fighter, fighterAt } from './fighter.ts';
import { height, width } from './settings.ts';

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
  addToIndex(fighterAt(slot).rank, x[slot], y[slot]);
}

export function leave(slot: i32): void {
  occupants[cellOf(slot)] = 0;
  removeFromIndex(fighterAt(slot).rank, x[slot], y[slot]);
}

export function squaredDistance(slot: i32, other: i32): i32 {
  const dx = (x[other] as i32) - x[slot];
  const dy = (y[other] as i32) - y[slot];
  return dx * dx + dy * dy;
}

/** Whether `other` is alive and in the sight of `slot`. */
export function sees(slot: i32, other: i32): bool {
  return other !== NO_UNIT && hp[other] > 0 && squaredDistance(slot, other) <= fighterAt(slot).visionSquared;
}

/** Readies the board and the fighters for the slots that the living will have once the dead are dropped. */
export function forgetDead(count: i32): void {
  const newSlots = order;
  let living = 0;
  for (let slot = 0; slot < count; slot++) newSlots[slot] = hp[slot] > 0 ? living++ : NO_UNIT;
  if (living === count) return;
  for (let slot = 0; slot < count; slot++) {
    const fighter = fighterAt(slot);
    const moved = newSlots[slot];
    if (fighter.quarry !== NO_UNIT) fighter.quarry = newSlots[fighter.quarry];
    if (moved === NO_UNIT || moved === slot) continue;
    occupants[cellOf(slot)] = moved + 1;
    lastTurn[moved] = lastTurn[slot];
    const from = changetype<usize>(fighter);
    const to = changetype<usize>(fighterAt(moved));
    for (let byte: usize = 0; byte < offsetof<Fighter>(); byte += 8) store<u64>(to + byte, load<u64>(from + byte));
  }
}
