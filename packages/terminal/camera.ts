import type { Cell } from '../core/grid.ts';
import { ATTACK, type Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT, slotOf, type Units } from '../core/units.ts';
import type { Area, Size } from './screen/canvas.ts';

/** A picked unit is kept this many cells from the edge of the view. */
const MARGIN_CELLS = 2;

export function contains({ x, y, width, height }: Area, cellX: number, cellY: number): boolean {
  return cellX >= x && cellY >= y && cellX < x + width && cellY < y + height;
}

/** The slot with the lowest cost. `Infinity` rules one out. */
export function cheapestSlot(units: Units, costOf: (x: number, y: number, slot: number) => number): number {
  let best = NO_UNIT;
  let lowest = Infinity;
  for (let slot = 0; slot < units.count; slot++) {
    const cost = costOf(units.x[slot], units.y[slot], slot);
    if (cost < lowest) [best, lowest] = [slot, cost];
  }
  return best;
}

/** Which cells of a map that is larger than its pane are on screen. Until it is panned, it keeps the action in view. */
export class Camera {
  #centre: Cell;
  #room: Size = { width: 1, height: 1 };
  #isHeld = false;

  constructor(private readonly stage: Stage) {
    this.#centre = [stage.width >> 1, stage.height >> 1];
  }

  get centre(): Cell {
    return this.#centre;
  }

  get view(): Area {
    const { stage } = this;
    const [width, height] = [Math.min(stage.width, this.#room.width), Math.min(stage.height, this.#room.height)];
    const x = Math.max(0, Math.min(this.#centre[0] - (width >> 1), stage.width - width));
    const y = Math.max(0, Math.min(this.#centre[1] - (height >> 1), stage.height - height));
    return { x, y, width, height };
  }

  /** Moves by a quarter of the view. */
  pan(dx: number, dy: number): void {
    const { x, y, width, height } = this.view;
    this.#centre = [x + (width >> 1) + dx * Math.ceil(width / 4), y + (height >> 1) + dy * Math.ceil(height / 4)];
    this.#isHeld = true;
  }

  lookAt(cell: Cell): void {
    this.#centre = cell;
    this.#isHeld = true;
  }

  release(): void {
    this.#isHeld = false;
  }

  /** The view for a pane with `room` cells. */
  aim(room: Size, transition: Transition, picked: number | undefined): Area {
    this.#room = room;
    const { units } = transition.after;
    const slot = picked === undefined ? NO_UNIT : slotOf(units, picked);
    if (slot !== NO_UNIT) this.#keepInView(units.x[slot], units.y[slot]);
    else if (!this.#isHeld) this.#findAction(transition);
    return this.view;
  }

  #keepInView(x: number, y: number): void {
    const corners = [-MARGIN_CELLS, MARGIN_CELLS];
    const onMap = (at: number, size: number) => Math.max(0, Math.min(at, size - 1));
    const { view, stage } = this;
    const isClear = corners.every((by) => contains(view, onMap(x + by, stage.width), onMap(y + by, stage.height)));
    if (!isClear) this.#centre = [x, y];
  }

  /** Goes to the nearest fight, or else the nearest unit, when the view shows none. */
  #findAction({ before, round, after }: Transition): void {
    const [centreX, centreY] = this.#centre;
    const { view } = this;
    const distance = (x: number, y: number) => (contains(view, x, y) ? 0 : Math.hypot(x - centreX, y - centreY));
    const attacker = cheapestSlot(before.units, (x, y, slot) =>
      round.turns.action[slot] === ATTACK ? distance(x, y) : Infinity,
    );
    const { units } = attacker === NO_UNIT ? after : before;
    const slot = attacker === NO_UNIT ? cheapestSlot(units, distance) : attacker;
    if (slot !== NO_UNIT && !contains(view, units.x[slot], units.y[slot]))
      this.#centre = [units.x[slot], units.y[slot]];
  }
}
