import fc from 'fast-check';
import { expect, test } from 'vitest';
import { turnOrder } from '../order.ts';
import { lotOf } from '../shuffle.ts';
import { createUnits } from '../units.ts';

function unitsWith(speeds) {
  const units = createUnits(speeds.length);
  speeds.forEach((speed, slot) => {
    units.id[slot] = slot * 3;
    units.speed[slot] = speed;
  });
  return units;
}

test('the order is a plain sort by speed, then by lot', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2), { size: 'large' }), fc.integer(), (speeds, key) => {
      const units = unitsWith(speeds);
      const sorted = [...speeds.keys()].sort(
        (a, b) => speeds[b] - speeds[a] || lotOf(key, units.id[a]) - lotOf(key, units.id[b]),
      );
      expect([...turnOrder('shuffled', units, speeds.length, key)]).toEqual(sorted);
    }),
  );
});

test('`order: id` keeps equal speeds in id order', () => {
  expect([...turnOrder('id', unitsWith([0, 1, 0, 1]), 4, 7)]).toEqual([1, 3, 0, 2]);
});

test('every order of four units is as likely as any other', () => {
  const units = unitsWith([0, 0, 0, 0]);
  const counts = new Map();
  for (let key = 0; key < 48_000; key++) {
    const name = turnOrder('shuffled', units, 4, key).join('');
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 2000) ** 2 / 2000, 0);
  expect(counts.size).toBe(24);
  // The 99.9th percentile for 23 degrees of freedom.
  expect(chiSquared).toBeLessThan(49.7);
});
