import type { Ability } from '../core/ability.ts';
import type { Scenario } from './scenario.ts';

/** Longer than the largest map's diagonal, so that only sight limits it. */
const ANY_DISTANCE = 6000;

/**
 * The abilities that every scenario knows. A scenario's own `abilities` may alter these or add more.
 * Units start with no energy unless given some, so at level 1 only the rewind has a cost.
 */
export const BUILT_IN_ABILITIES: Readonly<Record<string, Ability>> = {
  blink: { effect: 'teleport', cost: 0, reach: 4, cooldown: 2, level: 1 },
  bolt: { effect: 'damage', amount: 40, radius: 0, cost: 0, reach: ANY_DISTANCE, cooldown: 0, level: 1 },
  ward: { effect: 'buff', stat: 'def', amount: 25, rounds: 8, cost: 0, reach: 0, cooldown: 0, level: 1 },
  haste: { effect: 'buff', stat: 'speed', amount: 1, rounds: 8, cost: 0, reach: 0, cooldown: 0, level: 1 },
  farsight: { effect: 'buff', stat: 'vision', amount: 4, rounds: 8, cost: 0, reach: 0, cooldown: 0, level: 1 },
  split: { effect: 'split', cost: 0, reach: 0, cooldown: 0, level: 1 },
  rewind: { effect: 'rewind', rounds: 2, cost: 30, reach: 0, cooldown: 5, level: 1 },

  warp: { effect: 'teleport', cost: 5, reach: 8, cooldown: 4, level: 2 },
  foresight: { effect: 'buff', stat: 'def', amount: 30, rounds: 8, cost: 10, reach: 0, cooldown: 12, level: 2 },
  longshot: { effect: 'damage', amount: 40, radius: 0, cost: 10, reach: 6, cooldown: 3, level: 2 },
  storm: { effect: 'damage', amount: 50, radius: 2, cost: 10, reach: ANY_DISTANCE, cooldown: 4, level: 2 },
  regrow: { effect: 'heal', amount: 25, cost: 5, reach: 0, cooldown: 5, level: 2 },
  backstab: { effect: 'damage', amount: 70, radius: 0, cost: 10, reach: 1.5, cooldown: 4, level: 2 },
  temper: { effect: 'buff', stat: 'atk', amount: 20, rounds: 8, cost: 10, reach: 0, cooldown: 12, level: 2 },
};

/** Every ability that a scenario knows. Its own replace the built-in ones of the same name. */
export function abilitiesOf({ abilities }: Pick<Scenario, 'abilities'>): Readonly<Record<string, Ability>> {
  return { ...BUILT_IN_ABILITIES, ...abilities };
}

/** By built-in strategy: what its seat grants. A user's strategy that takes one of these names changes nothing here. */
export const SEAT_ABILITIES: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    pawn: [],
    soldier: [],
    blinker: ['blink', 'warp'],
    prophet: ['foresight'],
    tracker: ['longshot'],
    chaos: ['bolt', 'ward', 'haste', 'farsight', 'storm'],
    splitter: ['split', 'regrow'],
    thief: ['rewind', 'backstab'],
    annealer: ['temper'],
  }),
);
