import { isWithin, MOUNTAIN, STEP_X, STEP_Y, type Cell } from '../core/grid.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT, slotOf, type Units } from '../core/units.ts';

const FREE = 0;
const OBSTACLE = -1;

/** Answers who stands where. The kernel moves the units. */
export class Board {
  private readonly width: number;
  private readonly height: number;
  private readonly terrain: Uint8Array;
  private readonly units: Units;
  /** By cell: a unit's slot plus 1, `FREE`, or `OBSTACLE` for a mountain or a spawner. */
  private readonly occupants: Int32Array;
  /** By the low bits of an id: the slot that such a unit last had. Its length is a power of two. */
  private slotHints = new Int32Array(1);

  constructor(stage: Stage, units: Units, occupants: Int32Array) {
    this.width = stage.width;
    this.height = stage.height;
    this.terrain = stage.terrain;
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

  /** Anything that is not a cell of the map counts as a mountain. */
  terrainAt(x: number, y: number): number {
    return this.isCell(x, y) ? this.terrain[this.cellAt(x, y)] : MOUNTAIN;
  }

  isCell(x: number, y: number): boolean {
    return Number.isInteger(x) && Number.isInteger(y) && this.contains(x, y);
  }

  /** Gives what `slotOf` gives, and without a search for most units that were there at the last `indexIds`. */
  slotOfId(id: number): number {
    const { units, slotHints } = this;
    const hint = slotHints[id & (slotHints.length - 1)];
    return units.id[hint] === id && hint < units.count ? hint : slotOf(units, id);
  }

  indexIds(): void {
    const { id, count } = this.units;
    if (this.slotHints.length < 2 * count) this.slotHints = new Int32Array(2 << (32 - Math.clz32(count)));
    const { slotHints } = this;
    for (let slot = 0; slot < count; slot++) slotHints[id[slot] & (slotHints.length - 1)] = slot;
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

  /** Runs `work` as if nothing stood on these cells. */
  whileEmptied<Result>(cells: readonly number[], work: () => Result): Result {
    const { occupants } = this;
    const removed = cells.map((cell) => occupants[cell]);
    for (const cell of cells) occupants[cell] = FREE;
    try {
      return work();
    } finally {
      cells.forEach((cell, index) => (occupants[cell] = removed[index]));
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
