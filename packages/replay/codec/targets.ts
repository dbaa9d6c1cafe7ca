import { directionAlong, squaredLength } from '../../core/grid.ts';
import { NO_UNIT, type Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import type { Field } from './field.ts';
import type { Past } from './past.ts';
import { SIGNED_CONTEXTS, type RangeCoder } from './range-coder.ts';
import { GUESS_MISSES, OFFSET, RETARGETS } from './turn-contexts.ts';

/** The default `rules.patience`. Another value only makes the guesses worse. */
const PATIENCE = 2;
const FARTHER_THAN_ANY = 1 << 29;
/** Up to this class of distance, a target is nearer to the unit than to a wrong guess. */
const NEAR_CLASS = 3;

/**
 * Codes whom a unit is after. Most keep their target. One that looks again takes the nearest enemy, and so did its
 * neighbours: the nearest of their targets is usually right, and costs no search.
 */
export class TargetCodec {
  /** The target that was coded last in this round. */
  previous = NO_UNIT;

  constructor(
    private readonly coder: RangeCoder,
    private readonly contexts: Int32Array,
    private readonly field: Field,
    private readonly past: Past,
  ) {}

  /** `wanted` must be the unit that the field has on its cell. */
  code(units: Units, slot: number, wanted: number): number {
    const { past } = this;
    let target = past.target[slot];
    if (target === NO_UNIT || past.blocked[slot] >= PATIENCE) {
      target = this.codeFresh(units, slot, wanted, target);
    } else {
      const context = RETARGETS + (4 * units.hp[target] <= units.maxHp[target] ? 8 : 0) + past.form[slot];
      if (this.coder.bit(this.contexts, context, +(wanted !== target)))
        target = this.codeFresh(units, slot, wanted, NO_UNIT);
    }
    return (this.previous = past.target[slot] = target);
  }

  private codeFresh(units: Units, slot: number, wanted: number, old: number): number {
    const { coder, contexts, past, previous } = this;
    const { x, y, team } = units;
    past.blocked[slot] = 0;
    let guess = old;
    let distance = enemyDistance(units, slot, old);
    const previousDistance = enemyDistance(units, slot, previous);
    if (previousDistance < distance || (previousDistance === distance && previous < guess)) {
      guess = previous;
      distance = previousDistance;
    }
    if (distance < FARTHER_THAN_ANY) {
      const heading = directionAlong(x[guess] - x[slot], y[guess] - y[slot], 8);
      const ahead = this.field.beside(x[slot], y[slot], heading);
      const lead = ahead === NO_UNIT || team[ahead] !== team[slot] ? ahead : past.target[ahead];
      const leadDistance = enemyDistance(units, slot, lead);
      if (leadDistance < distance || (leadDistance === distance && lead < guess)) {
        guess = lead;
        distance = leadDistance;
      }
      const distanceClass = Math.min(7, (33 - Math.clz32(distance)) >> 1);
      const context = GUESS_MISSES + 4 * distanceClass + (guess === old ? 2 : 0) + (guess === previous ? 1 : 0);
      if (!coder.bit(contexts, context, +(wanted !== guess))) return guess;
      if (distanceClass > NEAR_CLASS) return this.codeOffset(units, guess, wanted, OFFSET + 2 * SIGNED_CONTEXTS);
    }
    return this.codeOffset(units, slot, wanted, OFFSET);
  }

  private codeOffset({ x, y }: Units, base: number, wanted: number, context: number): number {
    const { coder, contexts } = this;
    const known = coder.decoding ? base : wanted;
    const dx = coder.signed(contexts, context, x[known] - x[base]);
    const dy = coder.signed(contexts, context + SIGNED_CONTEXTS, y[known] - y[base]);
    const target = this.field.at(x[base] + dx, y[base] + dy);
    if (target === NO_UNIT) throw damaged('a unit aims at an empty cell');
    return target;
  }
}

function enemyDistance({ x, y, team }: Units, slot: number, other: number): number {
  if (other === NO_UNIT || team[other] === team[slot]) return FARTHER_THAN_ANY;
  return squaredLength(x[other] - x[slot], y[other] - y[slot]);
}
