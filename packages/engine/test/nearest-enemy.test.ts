import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inputOf } from '../../../test/support/inputs.ts';
import { setUpMatch } from '../setup.ts';
import { place } from '../phases.ts';
import { World } from '../world.ts';

function placed(map, units) {
  const world = new World(setUpMatch(inputOf({ map, units }, [{ name: 'pawn' }]), new Map()));
  place(world, { opening: [] });
  return world;
}

function nearestByScan({ x, y, hp, team, vision, count }, slot) {
  let [nearest, least] = [-1, vision[slot] ** 2];
  for (let other = 0; other < count; other++) {
    if (hp[other] === 0 || team[other] === team[slot]) continue;
    const squared = (x[other] - x[slot]) ** 2 + (y[other] - y[slot]) ** 2;
    if (squared < least || (squared === least && nearest < 0)) [nearest, least] = [other, squared];
  }
  return nearest;
}

const side = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.constantFrom(63, 64, 65, 128, 200));
const anyNumber = fc.noBias(fc.nat());
const vision = fc.constantFrom(undefined, undefined, 0, 1, 1.5, 5, 12.7, 1e9);
const crowd = fc.array(fc.tuple(anyNumber, anyNumber, anyNumber, vision), { minLength: 1, maxLength: 90, size: 'max' });
const shifts = fc.array(fc.tuple(anyNumber, anyNumber, anyNumber), { maxLength: 60, size: 'max' });

test('the index gives the answer of a plain scan as units move and leave', () => {
  fc.assert(
    fc.property(side, side, fc.constantFrom(1, 2, 3, 9, 70), crowd, shifts, (width, height, teams, rows, steps) => {
      const world = placed(
        { width, height },
        rows.map(([x, y, team, sight]) => ({ at: [x % width, y % height], team: 3 * (team % teams), vision: sight })),
      );
      const { units } = world;
      for (const [pick, x, y] of steps) {
        const living = [...units.hp.keys()].filter((slot) => slot < units.count && units.hp[slot] > 0);
        if (living.length === 0) return;
        expect(living.map((slot) => world.kernel.nearestEnemy(slot))).toEqual(
          living.map((slot) => nearestByScan(units, slot)),
        );
        const [unit, to] = [living[pick % living.length], [x % width, y % height]];
        const stays = pick % 3 > 0 && world.board.isFree(...to);
        world.apply(stays ? { type: 'teleport', unit, to } : { type: 'remove', unit }, []);
      }
    }),
  );
});

test('it reaches across the largest map', () => {
  const corners = [
    { at: [0, 0], team: 0 },
    { at: [4095, 4095], team: 65_534 },
  ];
  const { kernel } = placed({ width: 4096, height: 4096 }, corners);
  expect([kernel.nearestEnemy(0), kernel.nearestEnemy(1)]).toEqual([1, 0]);
});
