import { NO_DIRECTION } from '../../core/grid.ts';
import { NO_UNIT } from '../../core/units.ts';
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
    for (; this.count < count; this.count++) {
      this.target[this.count] = NO_UNIT;
      this.mood[this.count] = FRESH;
      this.heading[this.count] = NO_DIRECTION;
    }
  }

  forget(): void {
    this.count = 0;
  }

  /** Follows the frame as it closes the gaps at `dead`. A target that died is forgotten. */
  drop(dead: readonly number[]): void {
    if (dead.length === 0) return;
    const { target, mood, heading, newSlots, count } = this;
    let kept = 0;
    for (let gap = 0, slot = 0; slot < count; gap++) {
      for (const end = gap < dead.length ? Math.min(dead[gap], count) : count; slot < end; slot++) {
        target[kept] = target[slot];
        mood[kept] = mood[slot];
        heading[kept] = heading[slot];
        newSlots[slot + 1] = kept++;
      }
      if (slot < count) newSlots[++slot] = NO_UNIT;
    }
    for (let slot = 0; slot < kept; slot++) target[slot] = newSlots[target[slot] + 1];
    this.count = kept;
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
