import type { Stage } from '../../core/stage.ts';
import { STEP_X, STEP_Y } from '../../core/grid.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';

/** Who stands where as a round's turns begin. It is empty between rounds, so all codecs of a stage share one. */
export class Field {
  /** A slot plus 1 for each cell, with a border, so that pages that no unit visits are never touched. */
  private readonly cells: Int32Array;
  private readonly stride: number;
  private readonly steps: Int32Array;

  constructor(private readonly stage: Stage) {
    this.stride = stage.width + 2;
    this.cells = new Int32Array(this.stride * (stage.height + 2));
    this.steps = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction] * this.stride);
  }

  place({ count, x, y }: Units): void {
    const { cells, stride } = this;
    for (let slot = 0; slot < count; slot++) cells[(y[slot] + 1) * stride + x[slot] + 1] = slot + 1;
  }

  clear({ count, x, y }: Units): void {
    const { cells, stride } = this;
    for (let slot = 0; slot < count; slot++) cells[(y[slot] + 1) * stride + x[slot] + 1] = 0;
  }

  /** The slot one step from a cell of the map, or `NO_UNIT`. */
  beside(x: number, y: number, direction: number): number {
    return this.cells[(y + 1) * this.stride + x + 1 + this.steps[direction]] - 1;
  }

  at(x: number, y: number): number {
    return this.contains(x, y) ? this.cells[(y + 1) * this.stride + x + 1] - 1 : NO_UNIT;
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.stage.width && y < this.stage.height;
  }
}
