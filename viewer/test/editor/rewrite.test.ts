import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSave, SAVES } from '../../../packages/scenario/saves.ts';
import { mirrored } from '../../editor/model/mirror.ts';
import { withoutTeam, withPiece, withTeam } from '../../editor/model/pieces.ts';
import { BLANK } from '../../editor/model/snapshot.ts';
import { stroked, TOOLS } from '../../editor/model/strokes.ts';
import { resized } from '../../editor/model/terrain.ts';
import { BRUSH, changedText as edited, previewOf, scenarioOf } from './model.ts';

const AMBUSH = readFileSync('test/cases/commented.yaml', 'utf8');

const without =
  (index, list = 'units') =>
  (scenario) =>
    withPiece(scenario, { list, index }, undefined);
const sized = (width, height) => (scenario) => ({ ...scenario, map: resized(scenario.map, width, height) });
const drawn = (text, tool, ...path) => edited(text, () => stroked(previewOf(text), tool, path, BRUSH));
const withUnit = (index, change) => (scenario) =>
  withPiece(scenario, { list: 'units', index }, { ...scenario.units[index], ...change });

describe('a change on the board', () => {
  test('writes a blank scenario as a person would', () => {
    expect(drawn(drawn(BLANK, 'line', [1, 1], [1, 5]), 'spawner', [0, 3])).toBe(`${BLANK}units:
  - { line: { from: [1, 1], to: [1, 5] }, team: Red }
spawners:
  - { at: [0, 3], unit: { team: Red } }
`);
  });

  test.each(SAVES)('changes one value of save $number and keeps every other character', ({ text }) => {
    const after = edited(text, (scenario) => ({ ...scenario, description: 'Changed' }));
    expect(after).toBe(text.replace(/^description: .*/m, 'description: Changed'));
  });

  test('keeps comments, spelling and values that were given as their defaults', () => {
    const text = `# Head
name: 007
Map: { width: 9, height: 9 } # small

units:
  # The general
  - at: [1, 1]
    HP: 500 # tough
    atk: 25
`;
    expect(edited(text, withUnit(0, { hp: 7, def: 1 }))).toBe(
      text.replace('500 # tough', '7 # tough').replace('25', '25\n    def: 1'),
    );
  });

  test('renames a team wherever it is named, through anchors', () => {
    const { text } = SAVES[4];
    expect(edited(text, (scenario) => withTeam(scenario, 0, { name: 'Left' }))).toBe(text.replaceAll('West', 'Left'));
  });

  test('changes one of the values that share an anchor', () => {
    const text = `map: { width: 9, height: 9 }
units:
  - &guard { at: [0, 0], hp: 5 } # first
  - { <<: *guard, at: [1, 1] } # second
`;
    for (const [index, hp, expected] of [
      [0, 9, [9, 5]],
      [1, 9, [5, 9]],
      [1, 100, [5, 100]],
    ]) {
      const after = edited(text, withUnit(index, { hp }));
      expect(scenarioOf(after).units.map((group) => group.hp)).toEqual(expected);
      expect(after).toMatch(/# first[^]*# second/);
    }
  });

  test('is refused with the loader’s words when it leaves no valid scenario', () => {
    const text = 'map: { width: 9, height: 9 }\nrules: { rotate: 1 }\nunits: [{ at: [0, 0] }]';
    expect(() => drawn(text, 'unit', [3, 3])).toThrow(/one unit a team/);
  });

  test('of any kind keeps the comments of any save', () => {
    const cell = fc.tuple(fc.nat(15), fc.nat(15));
    const change = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.tuple(fc.constantFrom(...Object.keys(TOOLS)), cell, cell).map(
          ([tool, ...path]) =>
            (text) =>
              drawn(text, tool, ...path),
        ),
      },
      fc.constantFrom(0, 1).map((axis) => (text) => edited(text, (scenario) => mirrored(scenario, axis))),
      fc.nat(2).map((team) => (text) => edited(text, (scenario) => withoutTeam(scenario, team))),
    );
    fc.assert(
      fc.property(fc.constantFrom(...SAVES), fc.array(change, { maxLength: 3 }), ({ text }, changes) => {
        expect(changes.reduce((now, make) => make(now), `# Mine\n${text}`)).toMatch(/^# Mine\n/);
      }),
      { numRuns: 25 },
    );
  });
});

describe('a comment', () => {
  test('on each unit of save 10 stays on that unit when the prophet’s team is deleted', () => {
    const text = findSave(10).text.replace(/strategy: (\w+).*/g, '$& # the $1');
    const after = edited(text, (scenario) => withoutTeam(scenario, 1));
    const pairs = [...after.matchAll(/strategy: (\w+).*# the (\w+)/g)];
    expect(pairs.map(([, strategy, named]) => strategy === named && named)).toEqual(
      'blinker tracker chaos splitter thief annealer'.split(' '),
    );
  });

  test('goes with its group, and a heading with the last group under it', () => {
    const withoutAda = AMBUSH.replace(/.*Ada.*\n/, '');
    expect(edited(AMBUSH, without(0))).toBe(withoutAda);
    expect(edited(withoutAda, without(0))).toBe(withoutAda.replace(/.*Red army.*\n.*\n/, ''));
    const text = `${BLANK}units:\n  # Ada\n  - at: [0, 0]\n    # hp: 5\n  - at: [1, 1]\n`;
    expect(edited(text, without(0))).toBe(`${BLANK}units:\n  - at: [1, 1]\n`);
  });

  test('of the army that Mirror replaces does not pass to the copies', () => {
    expect(edited(AMBUSH, (scenario) => mirrored(scenario, 0))).toBe(
      `${AMBUSH.slice(0, AMBUSH.indexOf('  # --- Blue'))}  - { at: [18, 1], team: Blue, name: Ada, hp: 500 }
  - { line: { from: [16, 2], to: [16, 8] }, team: Blue }
  - { at: [10, 0], team: Green }
spawners:
# end of file
`,
    );
  });

  test('stays on a group that Mirror puts back as it was', () => {
    const text = `${BLANK}units:\n  - { at: [0, 0] }\n  - { at: [1, 1] }\n  - { at: [23, 0], team: 1 } # mine\n`;
    expect(edited(text, (scenario) => mirrored(scenario, 0))).toBe(`${text}  - { at: [22, 1], team: 1 }\n`);
  });

  test('stays on the width when a cell is painted, and the width follows the rows', () => {
    const painted = drawn(AMBUSH, 'forest', [0, 0]);
    expect(painted.replace(/ {2}rows:\n( {4}- .*\n){12}/, '')).toBe(AMBUSH);
    expect(edited(painted, sized(21, 12))).toContain('width: 21 # keep it narrow');
    expect(drawn(painted, 'erase', [0, 0])).toBe(AMBUSH);
  });

  test('stays on a value that is set to its default, or cleared', () => {
    expect(edited(AMBUSH, withUnit(3, { hp: 100 }))).toBe(AMBUSH.replace('900', '100'));
    const text = `${BLANK}units:\n  - at: [0, 0]\n    name: Ada # for now\n    icon: A\n`;
    expect(edited(text, withUnit(0, { name: undefined, icon: undefined }))).toBe(
      `${BLANK}units:\n  - at: [0, 0]\n    name: null # for now\n`,
    );
  });

  test('stays on a group whose shape is cut', () => {
    expect(drawn(AMBUSH, 'erase', [15, 3])).toContain(`  - at: [15, 2] # blue wall
    team: Blue
    def: 40 # shields
  - { line: { from: [15, 4], to: [15, 8] }, team: Blue, def: 40 }
`);
  });
});

describe('a shared value', () => {
  const text = `${BLANK}x-guard: &guard { hp: 5, name: Guard }
units:
  - <<: *guard # as the others
    at: [1, 1] # the gate
`;

  test.each([
    [{ hp: 100 }, 'hp: 100'],
    [{ name: undefined }, 'name: null'],
  ])('is overridden with %o, and the unit keeps its << and its comments', (change, line) => {
    expect(edited(text, withUnit(0, change))).toBe(`${text}    ${line}\n`);
  });

  const spawners = `${BLANK}spawners:
  - { at: [0, 0], unit: &made { hp: 5 } } # a
  - { at: [1, 1], unit: *made } # b
  - { at: [2, 2], unit: *made } # c
`;

  test('that is an alias becomes a merge', () => {
    const change = (scenario) => {
      const spawner = scenario.spawners[1];
      return withPiece(scenario, { list: 'spawners', index: 1 }, { ...spawner, unit: { ...spawner.unit, atk: 1 } });
    };
    expect(edited(spawners, change)).toBe(spawners.replace('*made', '{ <<: *made, atk: 1 }'));
  });

  test('moves to the first alias when its anchor is deleted', () => {
    expect(edited(spawners, without(0, 'spawners'))).toBe(
      spawners.replace(/.*# a\n/, '').replace('*made', '&made { hp: 5 }'),
    );
  });
});

describe('the map’s rows', () => {
  test('open up a map that was on one line', () => {
    expect(drawn('map: { width: 3, height: 2 } # pond\n', 'spring', [1, 0])).toBe(
      'map: # pond\n  width: 3\n  height: 2\n  rows:\n    - ".+."\n    - "..."\n',
    );
  });

  test('give way to a size when they are all plain, unless they have comments', () => {
    expect(drawn('map:\n  rows:\n    - f.\n', 'erase', [0, 0])).toBe('map:\n  width: 2\n  height: 1\n');
    expect(drawn('map:\n  rows:\n    - f. # north\n', 'erase', [0, 0])).toBe('map:\n  rows:\n    - .. # north\n');
  });

  test.each([
    ['unquoted', 'rows:\n    - . . # .\n    - # f . .\n', 'rows:\n    - . # # . .\n    - # f . . .\n    - . . . . .\n'],
    [
      'commented',
      'rows:\n    - . . f . # north\n    - "# f . ." # south\n',
      'rows:\n    - . # f . . # north\n    - "# f . . ." # south\n    - ". . . . ."\n',
    ],
    ['a block', 'rows: | # key\n    ..#.\n    #F..\n', 'rows: | # key\n    .##..\n    #F...\n    .....\n'],
    ['on one line', "rows: ['..#.', '#f..']\n", "rows: ['.##..', '#f...', \".....\"]\n"],
  ])('keep their form when they are %s', (_form, before, after) => {
    const text = `map:\n  ${before}name: Pass\n`;
    expect(edited(drawn(text, 'mountain', [1, 0]), sized(5, 3))).toBe(`map:\n  ${after}name: Pass\n`);
  });
});

test('JSON stays JSON, with its comments, even one that opens the file', () => {
  const text = `// Mine
{
  "map": { "width": 3, "height": 1 }, /* small */
  "units": [
    { "at": [0, 0] }, // first
    { "at": [1, 0] } // second
  ]
}
`;
  expect(drawn(drawn(drawn(text, 'erase', [1, 0]), 'unit', [2, 0]), 'spawner', [1, 0])).toBe(`// Mine
{
  "map": { "width": 3, "height": 1 }, /* small */
  "units": [
    { "at": [0, 0] }, // first
    { "at": [2, 0], "team": 0 }
  ],
  "spawners": [
    { "at": [1, 0], "unit": { "team": 0 } }
  ]
}
`);
});

test.each([
  'map: {width: 4, height: 4}\nteams: [A, B]\nunits: [{at: [0, 0]}, {at: [1, 1], team: b}]',
  'map:\n  width: 4\n  height: 4\nteams:\n- name: A\n- B\nunits:\n- at:\n  - 0\n  - 0\n-\n  at: [1, 1]\n  team: 1\nspawners:\n',
  '---\n{ map: { width: 4,\n  height: 4 }, units: [ # all\n  { at: [0, 0] } # a\n  , { at: [1, 1], team: 1 } ] }\n...\n',
  'x-army: &army [at: [0, 0], { at: [1, 1], team: 1 }]\nx-map: &map { width: 4, height: 4 }\nmap: *map\nunits: *army\n',
  'x-all: &all\n  map: { rows: "....\\n....\\n....\\n...f" }\n  units: [&a { at: [0, 0] }, *a]\n<<: *all\nrules: ~\n',
  'MAP: { Width: 4, Height: 4 }\nUnits: [at: [0, 0], # a\n  { AT: [1, 1], Team: each }]\nteams: []\nspawners: [\n  ]\n',
  '{"map":{"width":4,"height":4},"teams":[],"units":[{"at":[0,0]},/* b */{"at":[1,1],"team":1}]}',
  '# Mine\n{\n\t"map": {"rows": ["....", "....", "....", "f..."]},\n\t"units": [\n\t],\n\t"rules": {}\n}',
])('any edit can be written into %j', (first) => {
  const cell = fc.tuple(fc.nat(3), fc.nat(3));
  const edit = fc.oneof(
    fc.tuple(fc.constantFrom(...Object.keys(TOOLS)), cell, cell).map(
      ([tool, ...path]) =>
        (text) =>
          drawn(text, tool, ...path),
    ),
    fc
      .constantFrom(
        (scenario) => mirrored(scenario, 0),
        (scenario) => withoutTeam(scenario, 0),
        (scenario) => withTeam(scenario, 1, { name: 'null', color: '#112233' }),
        (scenario) => withTeam(scenario, 0, { name: undefined }),
        (scenario) => ({ ...scenario, name: '- a', rules: { ...scenario.rules, moves: 4 } }),
        sized(5, 4),
      )
      .map((change) => (text) => edited(text, change)),
  );
  // `edited` throws unless the new text loads as the scenario that was asked for.
  const property = fc.property(fc.array(edit, { minLength: 4, maxLength: 4 }), (edits) => {
    expect(() => edits.reduce((text, make) => make(text), first)).not.toThrow();
  });
  fc.assert(property, { numRuns: 15 });
});
