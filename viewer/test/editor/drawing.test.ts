import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { localRunner } from '../../../packages/tools/match-runner.ts';
import { mirrored } from '../../editor/model/mirror.ts';
import { withoutTeam } from '../../editor/model/pieces.ts';
import { Preview } from '../../editor/model/preview.ts';
import { BLANK, snapshotOfText, withMapSize } from '../../editor/model/snapshot.ts';
import { stroked } from '../../editor/model/strokes.ts';
import { resized } from '../../editor/model/terrain.ts';
import { BUILT_IN_NAMES } from '../../editor/what-if/plan.ts';
import { BRUSH, changedText, pictureOf, scenarioOf } from './model.ts';

const EMPTY = scenarioOf('map: { width: 7, height: 3 }');
const draw = (scenario, tool, ...path) => stroked(new Preview(scenario), tool, path, BRUSH);

const cell = fc.tuple(fc.integer({ min: -2, max: 10 }), fc.integer({ min: -2, max: 10 }));
const round = fc.record({ center: cell, radius: fc.nat(5) });
const shape = fc.oneof(
  fc.record({ at: cell }),
  fc.record({ line: fc.record({ from: cell, to: cell }) }),
  fc.record({ circle: round }),
  fc.record({ diamond: round }),
  fc.record({ rect: fc.record({ from: cell, to: cell, step: fc.integer({ min: 1, max: 3 }) }) }),
);
const anyScenario = fc
  .record({ width: fc.constantFrom(8, 9), shapes: fc.array(shape, { maxLength: 4 }) })
  .map(({ width, shapes }) => scenarioOf(JSON.stringify({ map: { width, height: 8 }, units: shapes })));

describe('the tools', () => {
  test('place shapes, spawners and terrain', () => {
    let scenario = draw(EMPTY, 'circle', [1, 1], [2, 1]);
    scenario = draw(scenario, 'rect', [5, 0], [6, 1]);
    scenario = draw(scenario, 'spawner', [1, 1]);
    scenario = draw(scenario, 'mountain', [3, 0], [3, 1]);
    scenario = draw(scenario, 'unit', [3, 1], [3, 2], [4, 2]);
    expect(pictureOf(scenario)).toEqual(['.0.#.00', '0A0#.00', '.0.00..']);
    expect(scenario.units.at(-1)).toMatchObject({ line: { from: [3, 2], to: [4, 2] } });
  });

  test('move a whole group by any of its units', () => {
    const line = draw(EMPTY, 'line', [0, 0], [2, 0]);
    expect(pictureOf(draw(line, 'select', [1, 0], [4, 2]))).toEqual(['.......', '.......', '...000.']);
  });

  test('erase a unit first and the ground under it next', () => {
    const once = draw(draw(draw(EMPTY, 'forest', [0, 0]), 'unit', [0, 0]), 'erase', [0, 0]);
    expect(pictureOf(once)[0]).toBe('f......');
    expect(draw(once, 'erase', [0, 0])).toEqual(EMPTY);
  });

  test('erase exactly one cell from any shapes', () => {
    fc.assert(
      fc.property(anyScenario, fc.nat(7), fc.nat(7), (scenario, x, y) => {
        const expected = pictureOf(scenario).map((row, index) =>
          index === y ? `${row.slice(0, x)}.${row.slice(x + 1)}` : row,
        );
        expect(pictureOf(draw(scenario, 'erase', [x, y]))).toEqual(expected);
      }),
    );
  });
});

describe('mirroring', () => {
  const text = `map: { rows: ["f....#.", ".......", "...+..."] }
units: [{ line: { from: [1, 1], to: [3, 1] } }, { at: [6, 1], team: 2 }]
spawners: [{ at: [0, 2] }]`;

  test('replaces the far half, for the team that held it, and leaves the middle line', () => {
    expect(pictureOf(mirrored(scenarioOf(text), 0))).toEqual(['f.....f', '.00022.', 'A..+..C']);
  });

  test('goes the other way when the near half is bare', () => {
    expect(pictureOf(mirrored(draw(EMPTY, 'unit', [2, 2]), 1))).toEqual(['..1....', '.......', '..0....']);
  });

  test('copies an army from the right, and a forest from the left, when each half has only that', () => {
    const lopsided = scenarioOf('map: { rows: ["f...", "...."] }\nunits: [{ at: [3, 1] }]');
    expect(pictureOf(mirrored(lopsided, 0))).toEqual(['f..f', '1..0']);
  });

  test('keeps two sides to their own teams from top to bottom', () => {
    const sides = scenarioOf(`map: { width: 3, height: 4 }
teams: [Red, Blue, Spare]
units: [{ line: { from: [0, 0], to: [0, 2] } }, { at: [2, 0], team: Blue }]`);
    expect(pictureOf(mirrored(sides, 1))).toEqual(['0.1', '0..', '0..', '0.1']);
  });

  test('neither copies what is off a shrunken map nor makes a team for it', () => {
    const shrunken = scenarioOf(`map: { width: 4, height: 2 }
units: [{ line: { from: [0, 0], to: [0, 5] } }, { at: [9, 0], team: 1 }]
spawners: [{ at: [1, 7] }, { at: [9, 1], unit: { team: 1 } }]`);
    const { units, spawners } = mirrored(shrunken, 0);
    expect(units).toMatchObject([...shrunken.units, { line: { from: [3, 0], to: [3, 1] }, team: 1 }]);
    expect(spawners).toEqual(shrunken.spawners);
  });

  test('makes any board symmetric, and a second time changes nothing', () => {
    fc.assert(
      fc.property(anyScenario, (scenario) => {
        const once = mirrored(scenario, 0);
        const taken = pictureOf(once).map((row) => row.replace(/\d/g, 'x'));
        expect(taken.map((row) => row.split('').toReversed().join(''))).toEqual(taken);
        expect(pictureOf(mirrored(once, 0)).map((row) => row.replace(/\d/g, 'x'))).toEqual(taken);
      }),
    );
  });
});

test('resizing keeps the terrain at the top left, and refuses more of it than a file can hold', () => {
  const { map } = scenarioOf('map: { rows: ["f#", "+."] }');
  expect(resized(map, 3, 1).rows).toEqual(['f#.']);
  expect(() => resized(map, 4096, 4096)).toThrow(/limit/);
});

test('terrain that a smaller map cuts off comes back when it grows, whatever is drawn meanwhile', () => {
  const small = withMapSize(withMapSize(snapshotOfText('map: { rows: ["..f", "#.+"] }'), 2, 2), 2, 1);
  const painted = { ...small, text: changedText(small.text, (scenario) => draw(scenario, 'spring', [0, 0])) };
  expect(scenarioOf(withMapSize(painted, 4, 2).text).map.rows).toEqual(['+.f.', '#.+.']);
  expect(scenarioOf(withMapSize({ ...small, text: BLANK }, 4, 2).text).map.rows).toBeUndefined();
});

test('deleting a team takes its units and renumbers the rest', () => {
  const scenario = scenarioOf(
    'map: { width: 3, height: 1 }\nteams: [A, B]\nunits: [{ at: [0, 0] }, { at: [2, 0], team: B }]',
  );
  expect(withoutTeam(scenario, 0)).toMatchObject({ teams: [{ name: 'B' }], units: [{ at: [2, 0], team: 0 }] });
});

test('the what-if offers every built-in strategy', () => {
  expect(BUILT_IN_NAMES).toEqual(localRunner().signatures.map(({ name }) => name));
});
