import { directionAlong, NO_DIRECTION, squaredLength } from '../../core/grid.ts';
import type { Turns } from '../../core/round.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import type { Field } from './field.ts';
import type { IrregularTurns } from './irregular-turns.ts';
import { Past } from './past.ts';
import { createContexts, NUMBER_CONTEXTS, SIGNED_CONTEXTS } from './range-coder.ts';
import { BLOCKED_ONCE, FRESH, NEXT_MOODS, OFFSET, TURN } from './turn-symbols.ts';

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

  /** The mood that the last turn coded left, and the last two different targets. */
  private lastMood = FRESH;
  private latest = NO_UNIT;
  private earlier = NO_UNIT;

  constructor(readonly field: Field) {}

  startRound(): void {
    this.lastMood = FRESH;
    this.latest = this.earlier = NO_UNIT;
  }

  /** The context of a turn's first symbol. */
  contextOf({ x, y }: Units, slot: number): number {
    const { mood, target, heading } = this.past;
    const ahead = this.field.beside(x[slot], y[slot], heading[slot]);
    const isCrowded = +(this.lastMood >= BLOCKED_ONCE);
    return TURN + ((mood[slot] << 3) | (isCrowded << 2) | ((target[slot] >>> 31) << 1) | (ahead >>> 31));
  }

  remember(slot: number, symbol: number, target: number, heading: number): void {
    const { past } = this;
    past.target[slot] = target;
    past.heading[slot] = heading;
    past.mood[slot] = this.lastMood = NEXT_MOODS[(past.mood[slot] << 5) | symbol];
    if (target === this.latest) return;
    this.earlier = this.latest;
    this.latest = target;
  }

  /**
   * Guesses the new target of a unit that has left its old one. It took the nearest enemy, and so did its
   * neighbours, so the nearest of their targets is often right and costs no search.
   */
  guess({ x, y, team }: Units, slot: number): number {
    const { past, latest, earlier } = this;
    const old = past.target[slot];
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

export function headingTo({ x, y }: Units, slot: number, target: number, moves: number): number {
  return target === NO_UNIT ? NO_DIRECTION : directionAlong(x[target] - x[slot], y[target] - y[slot], moves);
}
