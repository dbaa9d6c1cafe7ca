import type { Transition } from '../core/round.ts';
import { damaged, isDamage, mergeRanges } from '../replay/damage.ts';
import type { Cursor, Integrity, ReplayReader } from '../replay/replay.ts';

export type Direction = 1 | -1;

/** A cursor that steps over the rounds that damage has cost. */
export class IntactCursor {
  /** What is known to be wrong with the file. It grows when a seek runs into damage. */
  damage: Integrity;
  readonly #cursor: Cursor;
  #isChecked = false;

  constructor(private readonly replay: ReplayReader) {
    this.damage = replay.damage;
    this.#cursor = replay.cursor();
  }

  /** The intact round that is nearest to `round`, looking in `direction` first. It is borrowed. */
  async seek(round: number, direction: Direction = 1): Promise<Transition> {
    const { firstRound, lastRound } = this.replay;
    const start = Math.max(firstRound, Math.min(round, lastRound));
    for (const step of [direction, -direction]) {
      for (let next = start; next >= firstRound && next <= lastRound;) {
        const gap = this.damage.lost.find(({ from, to }) => from <= next && next <= to);
        if (gap) next = step > 0 ? gap.to + 1 : gap.from - 1;
        else {
          const found = await this.#read(next);
          if (found) return found;
        }
      }
    }
    throw damaged('none of its rounds can be read');
  }

  /** Undefined for a lost round, after `damage` has been brought up to date. */
  async #read(round: number): Promise<Transition | undefined> {
    try {
      return await this.#cursor.seek(round);
    } catch (error) {
      if (!isDamage(error)) throw error;
      const { lost, problems } = this.#isChecked ? this.damage : await this.replay.checkIntegrity();
      this.#isChecked = true;
      // A chunk can pass its checksum and still make no sense, which the check does not find.
      this.damage = {
        intact: false,
        lost: mergeRanges([...lost, { from: round, to: round }]),
        problems: problems.length > 0 ? problems : [error.message],
      };
      return undefined;
    }
  }
}
