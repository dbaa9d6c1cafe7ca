import { drawn, simulate, still } from '../../engine/test/simulate.ts';
import { BUILT_IN_STRATEGIES } from '../built-in.ts';

export const HEROES = ['blinker', 'prophet', 'tracker', 'chaos', 'splitter', 'thief', 'annealer'];

/** A target that stands still and outlasts any test. */
export const POST = { strategy: 'still', atk: 0, hp: 100_000 };

export function fight(source, options = {}) {
  return simulate(source, {
    ...options,
    strategies: { ...Object.fromEntries(BUILT_IN_STRATEGIES), still, ...options.strategies },
  });
}

/** Plays a drawn map for `rounds`, and gives unit 0's turns beside the match. */
export function fightOn(rows, legend, { rounds = 1, seed, rules, ...rest } = {}) {
  const match = fight(drawn(rows, legend, { ...rest, rules: { maxRounds: rounds, ...rules } }), { seed });
  return { ...match, turns: match.turnsOf(0) };
}

export function seeds(count) {
  return Array.from({ length: count }, (_, index) => index + 1);
}

export function shareOf(items, test) {
  return items.filter(test).length / items.length;
}
