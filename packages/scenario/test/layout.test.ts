import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../layout.ts';
import { load, loaded, MAP, placed, refusal } from './support.ts';

const SIZE = { width: 7, height: 5 };
const cellsOf = (shape) => placed(load({ map: SIZE, units: [shape] })).map(([, x, y]) => [x, y]);
const ALL_CELLS = Array.from({ length: 35 }, (_, cell) => [cell % 7, Math.floor(cell / 7)]);
const cell = fc.tuple(fc.integer({ min: -9, max: 15 }), fc.integer({ min: -9, max: 15 }));
const radius = fc.nat(60).map((quarters) => quarters / 4);

test('circles and diamonds are the cells that meet their formula, row by row', () => {
  fc.assert(
    fc.property(cell, radius, ([cx, cy], r) => {
      const round = { center: [cx, cy], radius: r };
      expect(cellsOf({ circle: round })).toEqual(ALL_CELLS.filter(([x, y]) => (x - cx) ** 2 + (y - cy) ** 2 <= r * r));
      expect(cellsOf({ diamond: round })).toEqual(
        ALL_CELLS.filter(([x, y]) => Math.abs(x - cx) + Math.abs(y - cy) <= r),
      );
    }),
  );
});

test('a rect counts its steps from its top left corner, on the map or off it', () => {
  fc.assert(
    fc.property(cell, cell, fc.integer({ min: 1, max: 4 }), (from, to, step) => {
      const isOnAxis = (value, axis) => {
        const low = Math.min(from[axis], to[axis]);
        return value >= low && value <= Math.max(from[axis], to[axis]) && (value - low) % step === 0;
      };
      expect(cellsOf({ rect: { from, to, step } })).toEqual(ALL_CELLS.filter((at) => at.every(isOnAxis)));
    }),
  );
});

test('a line steps both axes by the sign of what remains', () => {
  fc.assert(
    fc.property(cell, cell, (from, to) => {
      const walk = [[...from]];
      for (let [x, y] = from; x !== to[0] || y !== to[1];)
        walk.push([(x += Math.sign(to[0] - x)), (y += Math.sign(to[1] - y))]);
      expect(cellsOf({ line: { from, to } })).toEqual(walk.filter(([x, y]) => x >= 0 && x < 7 && y >= 0 && y < 5));
    }),
    { numRuns: 400 },
  );
});

test('shapes a billion cells wide place what is on the map', () => {
  expect(cellsOf({ circle: { center: [0, 0], radius: 1e9 } })).toHaveLength(35);
  expect(cellsOf({ diamond: { center: [-1e9, 0], radius: 1e9 } })).toEqual([[0, 0]]);
  expect(cellsOf({ rect: { from: [-1e9, -1e9], to: [1e9, 1e9], step: 5 } })).toEqual([
    [0, 0],
    [5, 0],
  ]);
  expect(cellsOf({ line: { from: [-1e9, -1e9], to: [1e9, 1e9] } })).toHaveLength(5);
});

test('spawners come first, and mountains and taken cells are skipped', () => {
  const scenario = load(`
map: { rows: [".#f+."] }
units: [{ at: [2, 0], team: 4 }, { line: { from: [0, 0], to: [4, 0] }, team: 1 }]
spawners: [{ at: [1, 0], unit: { team: 9 } }, { at: [4, 0], unit: { team: 7 } }]`);
  expect(placed(scenario)).toEqual([
    [4, 2, 0],
    [1, 0, 0],
    [1, 3, 0],
  ]);
  expect(layOut(scenario)).toMatchObject({ spawners: [1], teams: [1, 4, 7], terrain: Uint8Array.of(0, 2, 1, 3, 0) });
});

test('each counts up from above the highest number, wherever that is written', () => {
  const units = 'units: [{ line: { from: [0, 0], to: [1, 0] }, team: Each }, { at: [5, 5], team: 2 }]\n';
  expect(layOut(load(MAP + units)).teams).toEqual([2, 3, 4]);
  expect(layOut(load(`${MAP}${units}spawners: [{ at: [8, 8], unit: { team: 6 } }]`)).teams).toEqual([2, 6, 7, 8]);
});

test('rotate gives the i-th team the cell of the (i + K)-th', () => {
  const text = `${MAP}units: [{ at: [5, 0], team: 5 }, { at: [0, 0], team: 0 }, { at: [2, 0], team: 2 }]`;
  const rotated = (by) => placed(load(text, { set: [`rules.rotate=${by}`] }));
  expect(rotated(1)).toEqual([
    [5, 0, 0],
    [0, 2, 0],
    [2, 5, 0],
  ]);
  expect(rotated(-2)).toEqual(rotated(1));
  expect(rotated(3)).toEqual(rotated(0));
  expect(refusal(text, { set: ['rules.rotate=1', 'units.0.team=0'] }).message).toBe(
    'set "rules.rotate=1": rules.rotate: Rotating needs one unit a team, but team 0 starts with 2 units.',
  );
});

test('a group that places nothing is warned of, and one that is merely cut is not', () => {
  const { warnings } = loaded(`map: { rows: ["..#"] }
units:
  - { circle: { center: [0, 0], radius: 9 } }
  - { at: [0, 0] }
  - { at: [3, 0] }
spawners:
  - { at: [2, 0] }`);
  expect(warnings).toEqual([
    'a.yaml:7:5: spawners[0]: This spawner is not placed: its cell is a mountain.',
    'a.yaml:4:5: units[1]: This group places no unit: its cell is taken.',
    'a.yaml:5:5: units[2]: This group places no unit: it is off the map, which runs from [0, 0] to [2, 0].',
  ]);
  expect(loaded({ map: SIZE, units: Array(31).fill({ at: [0, 0] }) }).warnings.slice(10)).toEqual([
    'And 20 more like these.',
  ]);
});
