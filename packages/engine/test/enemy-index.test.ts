import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EnemyIndex } from '../enemy-index.ts';

function nearestByScan(units, { team, x, y }, vision) {
  let [nearest, least] = [-1, vision * vision];
  units.forEach((other, slot) => {
    if (!other || other.team === team) return;
    const squared = (other.x - x) ** 2 + (other.y - y) ** 2;
    if (squared < least || (squared === least && nearest < 0)) [nearest, least] = [slot, squared];
  });
  return nearest;
}

const side = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.constantFrom(31, 32, 33, 64, 65, 200));
const operations = fc.array(fc.record({ cell: fc.nat(), rank: fc.nat(), leaves: fc.boolean() }), { size: 'large' });
const vision = fc.constantFrom(Infinity, Infinity, 0, 1, 1.5, 5, 12.7, 1e9);

test('the index gives the answer of a plain scan as units come and go', () => {
  fc.assert(
    fc.property(side, side, fc.constantFrom(1, 2, 3, 9, 70), operations, vision, (width, height, count, steps, sight) => {
      const teams = Array.from({ length: count }, (_, rank) => ({ team: rank * 3 + 1 }));
      const occupants = new Int32Array(width * height);
      const index = new EnemyIndex({ width, height, teams }, occupants);
      const units = [];
      for (const { cell: drawn, rank, leaves } of steps) {
        const cell = drawn % occupants.length;
        const unit = { team: teams[rank % count].team, x: cell % width, y: Math.floor(cell / width) };
        const leaver = leaves ? units[rank % units.length] : undefined;
        if (leaver) {
          index.remove(leaver.team, leaver.x, leaver.y);
          occupants[leaver.y * width + leaver.x] = 0;
          units[rank % units.length] = undefined;
        }
        if (occupants[cell] === 0) {
          occupants[cell] = units.push(unit);
          index.add(unit.team, unit.x, unit.y);
        }
        expect(index.nearest(unit.team, unit.x, unit.y, sight)).toBe(nearestByScan(units, unit, sight));
      }
    }),
  );
});

test('it reaches across the largest map', () => {
  const occupants = new Int32Array(4096 * 4096);
  const index = new EnemyIndex({ width: 4096, height: 4096, teams: [{ team: 0 }, { team: 65_534 }] }, occupants);
  occupants[occupants.length - 1] = 8;
  index.add(65_534, 4095, 4095);
  expect(index.nearest(0, 0, 0, Infinity)).toBe(7);
  expect(index.nearest(65_534, 0, 0, Infinity)).toBe(-1);
});
