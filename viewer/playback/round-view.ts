import { applyChange } from '../../packages/core/apply-change.ts';
import { afterPlainTurns, applyAction, orderOfTurns } from '../../packages/core/apply-round.ts';
import { copyRound } from '../../packages/core/copy-round.ts';
import type { MatchEvent } from '../../packages/core/events.ts';
import { cloneFrame, type Frame } from '../../packages/core/frame.ts';
import { eventsOf } from '../../packages/core/round-events.ts';
import { NO_TURN, type Transition, type Round } from '../../packages/core/round.ts';
import type { Stage } from '../../packages/core/stage.ts';
import { slotOf } from '../../packages/core/units.ts';

/** One round that never changes, so it is safe to keep. Whatever follows from it is worked out on first use. */
export class RoundView implements Transition {
  readonly before: Frame;
  readonly round: Round;
  readonly after: Frame;
  #events?: MatchEvent[];
  #turnSlots?: Int32Array;
  #actors?: Int32Array;
  #played?: Frame;
  #lastStep?: { turns: number; frame: Frame };

  /** The view of the round before, if there is one, spares a copy. */
  constructor(
    readonly stage: Stage,
    borrowed: Transition,
    previous?: RoundView,
  ) {
    const follows = previous?.round.number === borrowed.round.number - 1;
    this.before = follows ? previous.after : cloneFrame(stage, borrowed.before);
    this.after = cloneFrame(stage, borrowed.after);
    this.round = copyRound(borrowed.round, this.after);
  }

  /** An object for every turn and more: slow for a large army, so not for each frame of playback. */
  get events(): readonly MatchEvent[] {
    return (this.#events ??= [...eventsOf(this.stage, this)]);
  }

  /** The slots that took a turn, in the order in which they ran. */
  get turnSlots(): Int32Array {
    const { action } = this.round.turns;
    return (this.#turnSlots ??= orderOfTurns(this.stage, this.#opened(), this.round).filter(
      (slot) => action[slot] !== NO_TURN,
    ));
  }

  /** The same slots, ascending, which takes no shuffle. */
  get actors(): Int32Array {
    if (!this.#actors) {
      const { action, count } = this.round.turns;
      const slots = new Int32Array(count);
      let found = 0;
      for (let slot = 0; slot < count; slot++) if (action[slot] !== NO_TURN) slots[found++] = slot;
      this.#actors = slots.subarray(0, found);
    }
    return this.#actors;
  }

  /** The world after every turn and before any rewind. The dead are still there at 0 hp, so slots are the round's. */
  get played(): Frame {
    const { opening, details, closing } = this.round;
    if (opening.length + details.size + closing.length === 0) this.#played ??= afterPlainTurns(this.before, this.round);
    if (!this.#played) {
      // Steps and plain attacks give the same frame in any order.
      this.#played = this.#takeTurns(details.size === 0 ? this.actors : this.turnSlots);
      for (const change of closing) applyChange(this.stage, this.#played, change);
    }
    return this.#played;
  }

  /** The world once this many turns have run, with the dead at 0 hp. */
  afterTurns(turns: number): Frame {
    if (this.#lastStep?.turns !== turns)
      this.#lastStep = { turns, frame: this.#takeTurns(this.turnSlots.subarray(0, turns)) };
    return this.#lastStep.frame;
  }

  /** The place of a unit's turn in this round, from 0, if it took one. */
  turnOf(unit: number): number | undefined {
    const turn = this.turnSlots.indexOf(slotOf(this.before.units, unit));
    return turn < 0 ? undefined : turn;
  }

  #opened(): Frame {
    const frame = cloneFrame(this.stage, this.before);
    for (const change of this.round.opening) applyChange(this.stage, frame, change);
    return frame;
  }

  #takeTurns(slots: Int32Array): Frame {
    const frame = this.#opened();
    const { details } = this.round;
    for (const slot of slots) {
      applyAction(frame, this.round, slot);
      if (details.size === 0) continue;
      for (const change of details.get(slot)?.changes ?? []) applyChange(this.stage, frame, change);
    }
    return frame;
  }
}
