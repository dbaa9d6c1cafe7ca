// What the model knows of the units: where each stands as a round's turns begin, and what it did last in the chunk.
import { FRESH, NO_UNIT } from './codes.ts';
import * as columns from './columns.ts';
import { allocate } from './columns.ts';
import { height, width } from './host.ts';
import { NO_DIRECTION, STEP_X, STEP_Y } from './predictors.ts';

/** One record for each slot, so that looking at another unit touches one cache line. */
@unmanaged
export class Unit {
  /** Its index in `field`. */
  cell: i32 = 0;
  /** The slot of its last target. */
  aim: i32 = 0;
  x: u16 = 0;
  y: u16 = 0;
  team: u16 = 0;
  mood: u8 = 0;
  /** The direction in which its last target lay. */
  heading: u8 = 0;
}
const UNIT_BYTES = 16;

let records: usize = 0;
/** The slots that have a past. */
let knownCount = 0;
/** The slots that are on `field`. */
let placedCount = 0;

/** A slot plus 1 for each cell, or 0. It has a border, and is empty between rounds. */
const stride = width + 2;
const field = allocate<i32>(stride * (height + 2));
const cellSteps = changetype<StaticArray<i32>>(memory.data(4 * (NO_DIRECTION + 1)));
for (let way = 0; way <= NO_DIRECTION; way++) cellSteps[way] = i32(STEP_X[way]) + i32(STEP_Y[way]) * stride;

export function unitIn(slot: i32): Unit {
  return changetype<Unit>(records + slot * UNIT_BYTES);
}

export function reserveUnits(rows: i32): void {
  const old = records;
  records = heap.alloc(rows * UNIT_BYTES);
  memory.copy(records, old, knownCount * UNIT_BYTES);
}

export function forgetUnits(): void {
  knownCount = 0;
}

/** Takes the first `count` units from the columns. Those that are new get a blank past. */
export function placeUnits(count: i32): void {
  for (; knownCount < count; knownCount++) {
    const unit = unitIn(knownCount);
    unit.aim = NO_UNIT;
    unit.mood = u8(FRESH);
    unit.heading = u8(NO_DIRECTION);
  }
  for (let slot = 0; slot < count; slot++) {
    const unit = unitIn(slot);
    const x = (unit.x = columns.x[slot]);
    const y = (unit.y = columns.y[slot]);
    unit.team = columns.team[slot];
    field[(unit.cell = cellAt(x, y))] = slot + 1;
  }
  placedCount = count;
}

export function clearField(): void {
  for (let slot = 0; slot < placedCount; slot++) field[unitIn(slot).cell] = 0;
  placedCount = 0;
}

/** Closes the gaps at the first `deadCount` slots of `values`, as the frame does. An aim at the dead is forgotten. */
export function dropUnits(deadCount: i32): void {
  const dead = columns.values;
  // Indexed by slot + 1, so that `NO_UNIT` maps to itself.
  const newSlots = columns.guesses;
  newSlots[0] = NO_UNIT;
  let living = 0;
  for (let gap = 0, start = 0; start < knownCount; gap++) {
    const end = gap < deadCount ? min(dead[gap], knownCount) : knownCount;
    memory.copy(changetype<usize>(unitIn(living)), changetype<usize>(unitIn(start)), (end - start) * UNIT_BYTES);
    while (start < end) newSlots[++start] = living++;
    if (start < knownCount) newSlots[++start] = NO_UNIT;
  }
  knownCount = living;
  for (let slot = 0; slot < living; slot++) unitIn(slot).aim = newSlots[unitIn(slot).aim + 1];
}

export function isOnMap(x: i32, y: i32): bool {
  return u32(x) < u32(width) && u32(y) < u32(height);
}

/** The slot on a cell, or `NO_UNIT`. */
export function slotAt(x: i32, y: i32): i32 {
  return isOnMap(x, y) ? field[cellAt(x, y)] - 1 : NO_UNIT;
}

/** The slot one step from a unit along its heading, or `NO_UNIT`. */
export function slotAhead(unit: Unit): i32 {
  return field[unit.cell + cellSteps[unit.heading]] - 1;
}

export function squaredDistance(a: Unit, b: Unit): i32 {
  const dx = i32(a.x) - i32(b.x);
  const dy = i32(a.y) - i32(b.y);
  return dx * dx + dy * dy;
}

function cellAt(x: i32, y: i32): i32 {
  return (y + 1) * stride + x + 1;
}
