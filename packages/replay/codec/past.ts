import { NO_DIRECTION } from '../../core/grid.ts';
import { dropSlots, NO_UNIT } from '../../core/units.ts';
import { FRESH } from './turn-symbols.ts';

/** What the model remembers of each unit's last turn in the chunk, by slot. */
export class Past {
  target = new Int32Array(0);
  mood = new Uint8Array(0);
  /** The way that its target lay. */
  heading = new Uint8Array(0);
  private newSlots = new Int32Array(0);
  private count = 0;

  /** Gives the slots up to `count` that are new a blank past. */
  extendTo(count: number): void {
    if (count > this.target.length) this.grow(count + (count >> 2));
    if (count <= this.count) return;
    this.target.fill(NO_UNIT, this.count, count);
    this.mood.fill(FRESH, this.count, count);
    this.heading.fill(NO_DIRECTION, this.count, count);
    this.count = count;
  }

  forget(): void {
    this.count = 0;
  }

  /** Follows the frame as it closes the gaps at `dead`. A target that died is forgotten. */
  drop(dead: readonly number[]): void {
    const gaps = dead.filter((slot) => slot < this.count);
    if (gaps.length === 0) return;
    for (const column of [this.target, this.mood, this.heading]) dropSlots(column, gaps, this.count);
    const newSlots = this.newSlots.fill(0, 1, this.count + 1);
    for (const slot of gaps) newSlots[slot + 1] = NO_UNIT;
    numberTheLiving(newSlots, this.count);
    this.count -= gaps.length;
    retarget(this.target, this.count, newSlots);
  }

  private grow(capacity: number): void {
    const { target, mood, heading } = this;
    (this.target = new Int32Array(capacity)).set(target);
    (this.mood = new Uint8Array(capacity)).set(mood);
    (this.heading = new Uint8Array(capacity)).set(heading);
    // Indexed by slot + 1, so that `NO_UNIT` maps to itself.
    this.newSlots = new Int32Array(capacity + 1).fill(NO_UNIT, 0, 1);
  }
}

function numberTheLiving(newSlots: Int32Array, count: number): void {
  for (let slot = 0, next = 0; slot < count; slot++) if (newSlots[slot + 1] !== NO_UNIT) newSlots[slot + 1] = next++;
}

function retarget(target: Int32Array, count: number, newSlots: Int32Array): void {
  for (let slot = 0; slot < count; slot++) target[slot] = newSlots[target[slot] + 1];
}
