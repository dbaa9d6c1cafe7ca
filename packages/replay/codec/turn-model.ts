import { STEP_X, STEP_Y } from '../../core/grid.ts';
import type { Turns } from '../../core/round.ts';
import type { Units } from '../../core/units.ts';
import { damaged } from '../damage.ts';
import type { Field } from './field.ts';
import type { Past } from './past.ts';
import type { RangeCoder } from './range-coder.ts';
import type { TargetCodec } from './targets.ts';

/** All that the coding of one round's turns works with. `units` stand as the round's opening left them. */
export interface TurnModel {
  readonly coder: RangeCoder;
  readonly contexts: Int32Array;
  readonly field: Field;
  readonly past: Past;
  readonly targets: TargetCodec;
  readonly moves: 4 | 8;
  readonly simultaneous: boolean;
  readonly units: Units;
  readonly turns: Turns;
  readonly key: number;
  /** The fixed whys and the round's own. */
  readonly whyCount: number;
}

/** Whether a unit can be named by its cell, which fails only if another shares it. */
export function isOnField({ field, units }: TurnModel, slot: number): boolean {
  return field.at(units.x[slot], units.y[slot]) === slot;
}

export function checkStep({ field, units }: TurnModel, slot: number, direction: number): void {
  if (!field.contains(units.x[slot] + STEP_X[direction], units.y[slot] + STEP_Y[direction])) {
    throw damaged('a unit steps off the map');
  }
}

/** Only a decoder fills the row: an encoder's belongs to its caller. */
export function storeTurn(
  { coder, turns }: TurnModel,
  slot: number,
  action: number,
  result: number,
  why: number,
  direction: number,
  target: number,
  damage: number,
): void {
  if (!coder.decoding) return;
  turns.action[slot] = action;
  turns.result[slot] = result;
  turns.why[slot] = why;
  turns.direction[slot] = direction;
  turns.target[slot] = target;
  turns.damage[slot] = damage;
}
