import { isWithin, MOUNTAIN, squaredLength, STEP_X, STEP_Y, type Cell } from '../core/grid.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT, type Units } from '../core/units.ts';

const FREE = 0;
const OBSTACLE = -1;
const FIRST_RADIUS = 4;

/** Answers who stands where. The kernel moves the units. */
export class Board {
  private readonly width: number;
  private readonly height: number;
  private readonly units: Units;
  /** By cell: a unit's slot plus 1, `FREE`, or `OBSTACLE` for a mountain or a spawner. */
  private readonly occupants: Int32Array;

  constructor(stage: Stage, units: Units, occupants: Int32Array) {
    this.width = stage.width;
    this.height = stage.height;
    this.units = units;
    this.occupants = occupants;
    const { terrain } = stage;
    for (let cell = terrain.indexOf(MOUNTAIN); cell >= 0; cell = terrain.indexOf(MOUNTAIN, cell + 1)) {
      this.occupants[cell] = OBSTACLE;
    }
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  cellAt(x: number, y: number): number {
    return y * this.width + x;
  }

  cellOf(slot: number): number {
    return this.cellAt(this.units.x[slot], this.units.y[slot]);
  }

  isFree(x: number, y: number): boolean {
    return this.contains(x, y) && this.occupants[this.cellAt(x, y)] === FREE;
  }

  /** The free cells one step away, clockwise from east. */
  freeAround(x: number, y: number, moves: 4 | 8): Cell[] {
    const free: Cell[] = [];
    for (let direction = 0; direction < 8; direction += 8 / moves) {
      if (this.isFree(x + STEP_X[direction], y + STEP_Y[direction])) {
        free.push([x + STEP_X[direction], y + STEP_Y[direction]]);
      }
    }
    return free;
  }

  slotAt(x: number, y: number): number {
    return this.contains(x, y) ? Math.max(NO_UNIT, this.occupants[this.cellAt(x, y)] - 1) : NO_UNIT;
  }

  setSpawner([x, y]: Cell, standing: boolean): void {
    this.occupants[this.cellAt(x, y)] = standing ? OBSTACLE : FREE;
  }

  /** Up to `limit` of the units in sight, nearest first, ties to the lowest slot. */
  nearestInSight(slot: number, isWanted: (other: number) => boolean, limit: number): number[] {
    const { x, y, vision, count } = this.units;
    const squaredTo = (other: number) => squaredLength(x[other] - x[slot], y[other] - y[slot]);
    for (let radius = limit < count ? FIRST_RADIUS : Infinity; ; radius *= 2) {
      const isLast = radius >= vision[slot] || radius * radius > count;
      const found = this.around(slot, isLast ? vision[slot] : radius).filter(isWanted);
      if (isLast || found.length >= limit) return smallest(found, squaredTo, limit);
    }
  }

  /** The living units within `radius` of one, itself included, by ascending slot. */
  around(slot: number, radius: number): number[] {
    const { x, y, hp, count } = this.units;
    const reach = Math.floor(radius);
    const found: number[] = [];
    if (4 * reach * reach > count) {
      for (let other = 0; other < count; other++) {
        if (hp[other] > 0 && isWithin(x[other] - x[slot], y[other] - y[slot], radius)) found.push(other);
      }
      return found;
    }
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const other = this.slotAt(x[slot] + dx, y[slot] + dy);
        if (other !== NO_UNIT && isWithin(dx, dy, radius)) found.push(other);
      }
    }
    return found.toSorted((a, b) => a - b);
  }
}

/** The `limit` items with the smallest keys, in order. A sort of numbers alone is several times as fast as one by key. */
function smallest(slots: readonly number[], keyOf: (slot: number) => number, limit: number): number[] {
  const packed = new Float64Array(slots.length);
  slots.forEach((slot, index) => (packed[index] = keyOf(slot) * slots.length + index));
  return Array.from(packed.sort().subarray(0, Math.max(0, limit)), (key) => slots[key % slots.length]);
}
