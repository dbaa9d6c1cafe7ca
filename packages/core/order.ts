import { shuffle } from './shuffle.ts';
import type { Stage } from './stage.ts';
import type { Units } from './units.ts';

/** The first `count` slots in the order of their turns. */
export function turnOrder(order: Stage['order'], units: Units, count: number, key: number): Int32Array {
  const slots = new Int32Array(count);
  return arrangeTurns(order, units, slots, () =>
    shuffle(units.id, count, key, slots, new Int32Array(count), new Int32Array(2 * count + 1)),
  );
}

/** The same in place, for a caller that has its own way to run `shuffle` on `slots`. */
export function arrangeTurns(order: Stage['order'], { speed }: Units, slots: Int32Array, runShuffle: () => void) {
  if (order === 'shuffled') runShuffle();
  else for (let slot = 0; slot < slots.length; slot++) slots[slot] = slot;
  if (!isUniform(speed, slots.length)) slots.set(Array.from(slots).toSorted((a, b) => speed[b] - speed[a]));
  return slots;
}

function isUniform(column: Int32Array, count: number): boolean {
  for (let slot = 1; slot < count; slot++) if (column[slot] !== column[0]) return false;
  return true;
}
