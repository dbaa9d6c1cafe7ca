import { squaredLength } from '../../core/grid.ts';
import type { Turns } from '../../core/round.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import type { Field } from './field.ts';
import type { IrregularTurns } from './irregular-turns.ts';
import { Past } from './past.ts';
import { createContexts, NUMBER_CONTEXTS, SIGNED_CONTEXTS } from './range-coder.ts';
import { BLOCKED_ONCE, OFFSET, TURN } from './turn-symbols.ts';

const FARTHER_THAN_ANY = 1 << 29;
/** Within this squared distance of a unit, a new target is nearer to it than to its old target. */
const NEAR = 32;

/** The contexts of the range coder for what symbols cannot say. */
export const FAR_OFFSETS = 0;
export const TARGET_SLOTS = FAR_OFFSETS + 2 * SIGNED_CONTEXTS;

/** One direction of the coding of turns. */
export interface TurnCodec {
  readonly model: TurnModel;
  readonly irregular: IrregularTurns;
  /** Returns how many turns were taken. `units` stand after the round's opening, and are on the model's field. */
  code(units: Units, key: number, turns: Turns): number;
}

/** The predictions that the writer and the reader of a chunk's turns share. */
export class TurnModel {
  readonly past = new Past();
  readonly contexts = createContexts(TARGET_SLOTS + NUMBER_CONTEXTS);
  /** Set by `guess`: the slot that a located target's offset counts from, and the context of its x. */
  base = 0;
  offsetContext = OFFSET;

  constructor(readonly field: Field) {}

  /**
   * Guesses the new target of a unit that has left its `old` one. It took the nearest enemy, and so did its
   * neighbours, so the nearest of their targets is often right and costs no search. `latest` and `earlier` are the
   * last two different targets of the slots before it.
   */
  guess({ x, y, team }: Units, slot: number, old: number, latest: number, earlier: number): number {
    const { past } = this;
    const ahead = this.field.beside(x[slot], y[slot], past.heading[slot]);
    const lead = ahead === NO_UNIT || team[ahead] !== team[slot] ? ahead : past.target[ahead];
    let guess = NO_UNIT;
    let distance = FARTHER_THAN_ANY;
    for (let nth = 0; nth < 3; nth++) {
      const other = nth === 0 ? latest : nth === 1 ? earlier : lead;
      if (other === NO_UNIT || other === old || team[other] === team[slot]) continue;
      const otherDistance = squaredLength(x[other] - x[slot], y[other] - y[slot]);
      if (otherDistance < distance) {
        guess = other;
        distance = otherDistance;
      }
    }
    const landmark = old === NO_UNIT ? guess : old;
    const reach = landmark === NO_UNIT ? 0 : squaredLength(x[landmark] - x[slot], y[landmark] - y[slot]);
    this.base = reach < NEAR ? slot : landmark;
    this.offsetContext = OFFSET + (reach < 8 ? 0 : reach < NEAR ? 2 : reach < 512 ? 4 : 6);
    return guess;
  }
}

/** `ahead` is the slot on the cell that the unit last headed for, and `lastMood` that of the slot before it. */
export function turnContext(mood: number, lastMood: number, old: number, ahead: number): number {
  return TURN + ((mood << 3) | (+(lastMood >= BLOCKED_ONCE) << 2) | ((old >>> 31) << 1) | (ahead >>> 31));
}
