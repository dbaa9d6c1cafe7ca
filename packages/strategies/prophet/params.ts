import type { View } from '../../engine/strategy.ts';
import { HERO_PARAMS, HERO_RANGES, WEIGHT } from '../shared/goal.ts';
import type { ScoutMemory } from '../shared/scouting.ts';

export const PROPHET_PARAMS = {
  /** How many rounds it looks ahead. */
  depth: 3,
  /** Whether it remembers the value of a position within one decision. This saves work and changes no choice. */
  cache: true,
  /** How many of the nearest enemies it plays out. */
  foes: 3,
  /** Each further round counts this much of the one before. */
  discount: 0.9,
  /** For each round of walking saved on the way to the goal. */
  nearWeight: 1,
  /** For each hp of damage dealt. */
  damageWeight: 1,
  /** Against each hp of damage taken. */
  woundWeight: 0.6,
  /** For a kill. */
  killWeight: 30,
  /** Against its own death. */
  deathWeight: 100,
  /** Its fear of wounds and death fades to nothing over this many rounds of facing an enemy without a blow. */
  nerve: 12,
  ...HERO_PARAMS,
};

export const PROPHET_RANGES = {
  depth: { min: 1, max: 6, integer: true },
  foes: { min: 1, max: 8, integer: true },
  discount: { min: 0, max: 1 },
  nearWeight: WEIGHT,
  damageWeight: WEIGHT,
  woundWeight: WEIGHT,
  killWeight: WEIGHT,
  deathWeight: WEIGHT,
  nerve: { min: 1, max: 1_000_000, integer: true },
  ...HERO_RANGES,
};

export interface ProphetMemory extends ScoutMemory {
  /** Rounds near an enemy since its last blow. Two prophets would otherwise each wait for the other for ever. */
  standoff: number;
}

export type ProphetView = View<typeof PROPHET_PARAMS, ProphetMemory>;
