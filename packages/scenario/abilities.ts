import type { Ability } from '../core/ability.ts';

/** The abilities that every scenario knows. A scenario's own `abilities` may alter these or add more. */
export const BUILT_IN_ABILITIES: Readonly<Record<string, Ability>> = {
  blink: { effect: 'teleport', cost: 0, reach: 4, cooldown: 2, level: 1 },
  bolt: { effect: 'damage', amount: 25, radius: 0, cost: 0, reach: 8, cooldown: 0, level: 1 },
  split: { effect: 'split', cost: 0, reach: 0, cooldown: 0, level: 1 },
  rewind: { effect: 'rewind', rounds: 2, cost: 30, reach: 0, cooldown: 5, level: 1 },
};
