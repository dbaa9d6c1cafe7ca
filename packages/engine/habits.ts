import { dropSlots, NO_UNIT } from '../core/units.ts';

/** What the rules remember of each unit beyond its frame, as columns by slot. */
export class Habits {
  /** A pawn's target, as a slot. */
  target = new Int32Array(0);
  /** How often a pawn has been blocked since it took that target. */
  blocked = new Int32Array(0);
  /** 1 when the unit has entered a forest and owes a turn. */
  resting = new Uint8Array(0);
  private newSlots = new Int32Array(0);

  /** Starts a newborn unit's row. */
  add(slot: number): void {
    if (slot >= this.target.length) this.copyFrom(this, 2 * slot + 16);
    this.target[slot] = NO_UNIT;
    this.blocked[slot] = 0;
    this.resting[slot] = 0;
  }

  copyFrom({ target, blocked, resting }: Habits, capacity = target.length): this {
    this.target = new Int32Array(capacity);
    this.blocked = new Int32Array(capacity);
    this.resting = new Uint8Array(capacity);
    this.target.set(target);
    this.blocked.set(blocked);
    this.resting.set(resting);
    return this;
  }

  /** Closes the gaps that the dead leave among `count` slots, and points each target at its new slot. */
  drop(dead: readonly number[], count: number): void {
    if (this.newSlots.length < count) this.newSlots = new Int32Array(this.target.length);
    const { target, newSlots } = this;
    for (let slot = 0, gaps = 0; slot < count; slot++) {
      const isDead = gaps < dead.length && dead[gaps] === slot;
      newSlots[slot] = isDead ? NO_UNIT : slot - gaps;
      if (isDead) gaps++;
    }
    for (let slot = 0; slot < count; slot++) if (target[slot] !== NO_UNIT) target[slot] = newSlots[target[slot]];
    dropSlots(target, dead, count);
    dropSlots(this.blocked, dead, count);
    dropSlots(this.resting, dead, count);
  }
}
