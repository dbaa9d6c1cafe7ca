import { NO_UNIT } from '../../core/units.ts';

/** The forms of a turn. The four from `ATTACKED` to `WAS_STUCK` are those that a pawn's rules give. */
export const UNSEEN = 0;
export const ATTACKED = 1;
export const APPROACHED = 2;
export const SIDESTEPPED = 3;
export const WAS_STUCK = 4;
export const STOOD = 5;
export const MOVED = 6;
export const OTHER_FORM = 7;

/** What the model remembers of each unit's last turn in the chunk, by slot. */
export class Past {
  target = new Int32Array(0);
  form = new Uint8Array(0);
  /** A guess at the pawn's count of that name. */
  blocked = new Uint8Array(0);
  private newSlots = new Int32Array(0);
  private count = 0;

  /** Gives the slots up to `count` that are new a blank past. */
  extendTo(count: number): void {
    if (count > this.target.length) this.grow(count + (count >> 2));
    for (; this.count < count; this.count++) {
      this.target[this.count] = NO_UNIT;
      this.form[this.count] = UNSEEN;
      this.blocked[this.count] = 0;
    }
  }

  forget(): void {
    this.count = 0;
  }

  /** Follows the frame as it closes the gaps at `dead`. A target that died is forgotten. */
  drop(dead: readonly number[]): void {
    if (dead.length === 0) return;
    const { target, form, blocked, newSlots, count } = this;
    let kept = 0;
    for (let gap = 0, slot = 0; slot < count; gap++) {
      const end = gap < dead.length ? Math.min(dead[gap], count) : count;
      while (slot < end) newSlots[slot++] = kept++;
      if (slot < count) newSlots[slot++] = NO_UNIT;
    }
    for (let slot = 0; slot < count; slot++) {
      const moved = newSlots[slot];
      if (moved === NO_UNIT) continue;
      target[moved] = target[slot] === NO_UNIT ? NO_UNIT : newSlots[target[slot]];
      form[moved] = form[slot];
      blocked[moved] = blocked[slot];
    }
    this.count = kept;
  }

  private grow(capacity: number): void {
    const { target, form, blocked } = this;
    (this.target = new Int32Array(capacity)).set(target);
    (this.form = new Uint8Array(capacity)).set(form);
    (this.blocked = new Uint8Array(capacity)).set(blocked);
    this.newSlots = new Int32Array(capacity);
  }
}
