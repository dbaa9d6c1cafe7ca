import { draw, fractionOf, UNIT_STREAM } from '../core/draws.ts';
import type { Dice } from './strategy.ts';

export function diceOf(key: number, id: number): Dice {
  let nth = 0;
  const random = () => fractionOf(draw(key, UNIT_STREAM, id, nth++));
  const below = (bound: number) => Math.floor(random() * bound);
  return {
    random,
    below,
    chance: (probability) => random() < probability,
    pick: (items) => items[below(items.length)],
  };
}
