import { describe, expect, test } from 'vitest';
import { BUILT_IN_ABILITIES } from '../abilities.ts';
import { abilitiesOf } from '../abilities.ts';
import { checkScenario } from '../load.ts';
import { commandRefusal, load, MAP, refusal, STRATEGIES } from './support.ts';

const CLEAN = `name: Duel
map: { rows: ["..f", "#.+"] }
rules: { turns: simultaneous, maxRounds: 1000 }
teams: [{ name: Red, color: "#ff0000" }, { name: Blue }]
units:
  - { at: [0, 0], team: 0, hp: 50, strategy: prophet, params: { depth: 2, useCache: false } }
  - { at: [1, 0], team: 1, hp: 50, abilities: [blink] }
`;

test('defaults are filled in', () => {
  const unit = { team: 0, hp: 100, atk: 25, def: 25, range: 1.5, speed: 0, energy: 0, strategy: 'pawn' };
  expect(load(`${MAP}units: [{ at: [1, 2] }]\nspawners: [{ at: [0, 0] }]`)).toStrictEqual({
    name: 'Untitled',
    map: { width: 9, height: 9 },
    rules: {
      turns: 'sequential',
      order: 'shuffled',
      moves: 8,
      maxRounds: 5000,
      patience: 2,
      rotate: 0,
      springHeal: 10,
    },
    crystals: { rate: 0, max: 8, energy: 10, atk: 3, vision: 1, unlock: 3 },
    teams: [],
    abilities: {},
    units: [{ at: [1, 2], ...unit }],
    spawners: [{ at: [0, 0], delay: 1, count: -1, unit }],
  });
});

test.each([
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['CR alone', CLEAN.replaceAll('\n', '\r')],
  ['comments and blank lines', `---\n${CLEAN.replaceAll('\n', '  # note\n\n')}...\n`],
  ['capitals', CLEAN.toUpperCase().replace(/DUEL|RED|BLUE/g, (name) => name[0] + name.slice(1).toLowerCase())],
  ['snake case', CLEAN.replace('maxRounds: 1000', 'max_rounds: 1_000').replace('useCache', 'use-cache')],
  ['quoted numbers', CLEAN.replace(/(?<=[ [])\d+/g, '"$&"')],
  ['other spellings of numbers', CLEAN.replace('1000', '1e3').replace('50', '50.0').replace('hp: 50,', 'hp: ５０,')],
  [
    'team names',
    CLEAN.replace('team: 0', 'team: red').replace('team: 1', 'team: Blue').replace('{ name: Blue }', 'Blue'),
  ],
  ['a short colour', CLEAN.replace('#ff0000', '#F00')],
  ['a named colour', CLEAN.replace('"#ff0000"', 'Red')],
  ['rows as a block', CLEAN.replace(/map:.*/, 'map:\n  rows: |\n    . . f\n    # . +')],
  ['empty sections', `${CLEAN}spawners:\ncrystals: ~\nabilities: {}\n`],
  [
    'keys in another order',
    CLEAN.replace('depth: 2, useCache: false', 'useCache: no, depth: 2').replace(/^(.*\n)([^]*)/, '$2$1'),
  ],
  ['merge keys', `x-weak: &weak { HP: 50, team: 1 }\n${CLEAN.replaceAll('hp: 50', '<<: *weak')}`],
  ['JSON', JSON.stringify(load(CLEAN), null, '\t')],
  ['JSON with comments', JSON.stringify({ $schema: 'x', ...load(CLEAN) }).replace(/}$/, ', // end\n}')],
])('%s: the same scenario, key for key', (_name, text) => {
  expect(JSON.stringify(load(text))).toBe(JSON.stringify(load(CLEAN)));
});

test('text that looks like a number stays as it was typed', () => {
  const { teams, units } = load(
    `${MAP}teams: [{ name: 1.10, color: 000e80 }]\nunits: [{ at: [0, 0], name: 007, icon: 1 }]`,
  );
  expect([teams[0], units[0].name, units[0].icon]).toEqual([{ name: '1.10', color: '#000e80' }, '007', '1']);
});

test('checking a resolved scenario gives it back, and leaves it alone', () => {
  const scenario = load(CLEAN);
  const check = (options) => checkScenario(scenario, { strategies: STRATEGIES, ...options }).scenario;
  expect(check({ set: ['units.0.hp=1'], use: ['1=my-bot'] }).units[0].hp).toBe(1);
  expect(check()).toStrictEqual(load(CLEAN));
});

test('any parameter passes for a strategy whose defaults are unknown', () => {
  const { params } = load(`${MAP}units: [{ at: [0, 0], strategy: absent, params: { z: 1, a: true, m: text } }]`)
    .units[0];
  expect(JSON.stringify(params)).toBe('{"a":true,"m":"text","z":1}');
});

test('abilities are completed from the built-in one, or from their effect', () => {
  const scenario = load(`${MAP}abilities: { Blink: { reach: 9 }, fireball: { effect: damage, amount: 9, reach: 3 } }
units: [{ at: [0, 0], strategy: wizard, abilities: [FIREBALL, blink, blink] }]`);
  expect(abilitiesOf(scenario)).toEqual({
    ...BUILT_IN_ABILITIES,
    blink: { ...BUILT_IN_ABILITIES.blink, reach: 9 },
    fireball: { effect: 'damage', amount: 9, radius: 0, cost: 0, reach: 3, cooldown: 0, level: 1 },
  });
  expect(scenario.units[0].abilities).toEqual(['fireball', 'blink']);
});

describe('errors', () => {
  test('give the file, line, column, path and expectation', () => {
    const error = refusal(`${MAP}units:\n  - at: [0, 0]\n    HP: lots`);
    expect(error.message).toBe(
      'a.yaml:4:9: units[0].hp: Expected a whole number from 1 to 1,000,000,000, found "lots".',
    );
    expect(error).toMatchObject({
      code: 'scenario',
      place: { file: 'a.yaml', line: 4, column: 9, path: 'units[0].hp' },
    });
  });

  test.each([
    ['units: [{ at: [0, 0], atck: 1 }]', '2:23: units[0].atck: Unknown key "atck". Did you mean "atk"?'],
    ['units: [{ at: [0, 0], hp: 1, HP: 2 }]', '2:30: units[0].HP: "hp" is given twice.'],
    ['units: [{ at: [0, 0], hp: 1, hp: 2 }]', '2:30: "hp" is given twice.'],
    ['units: [{ at: [0, 0], hp: 1,000 }]', 'write numbers as 1000 or 1.5'],
    ['units: [{ at: [0, 0], hp: "1,000" }]', '"1,000" is ambiguous'],
    ['units: [{ at: [0, 0], hp:5 }]', 'Put a space after the colon'],
    ['units: [{ at: [0, 0.5] }]', '2:19: units[0].at[1]: Expected a whole number'],
    ['units: [{ at: [0] }]', 'Expected a cell such as [3, 4], found a list of 1.'],
    ['units: [{ hp: 1 }]', '2:9: units[0]: A group needs a shape'],
    ['units: [{ at: [0, 0], circle: { center: [0, 0], radius: 1 } }]', 'this has "at" and "circle"'],
    ['units: [{ circle: { center: [0, 0] } }]', '2:19: units[0].circle.radius: Missing'],
    ['units: { at: [0, 0] }', 'Start each item with "- ".'],
    [
      'units: [{ at: [0, 0], strategy: profet }]',
      'Did you mean "prophet"? To load your own, add: --strategy profet.ts',
    ],
    [
      'units: [{ at: [0, 0], strategy: ./bot.js }]',
      'Give the name "bot" here. To load your own, add: --strategy ./bot.js',
    ],
    ['units: [{ at: [0, 0], strategy: wizard }]', 'needs the ability "fireball"'],
    ['units: [{ at: [0, 0], strategy: prophet, params: { dept: 1 } }]', 'no parameter "dept". Did you mean "depth"?'],
    [
      'units: [{ at: [0, 0], strategy: prophet, params: { depth: 7 } }]',
      'Expected a whole number from 1 to 6, found 7.',
    ],
    ['units: [{ at: [0, 0], strategy: prophet, params: { useCache: 2 } }]', 'Expected true or false, found 2.'],
    ['units: [{ at: [0, 0], params: { depth: 1 } }]', '"pawn" takes no parameters'],
    [
      'units: [{ at: [0, 0], abilities: [blnk] }]',
      '2:35: units[0].abilities[0]: Unknown ability "blnk". Did you mean "blink"?',
    ],
    ['units: [{ at: [0, 0], team: Rde }]\nteams: [Red]', 'Unknown team "Rde". Did you mean "Red"?'],
    ['units: [{ at: [0, 0], team: A }]\nteams: [A, a]', 'Several teams are named "A".'],
    ['spawners: [{ at: [0, 0], team: 1 }]', 'It belongs under "unit".'],
    ['spawners: [{ at: [0, 0], unit: { team: each } }]', 'A spawner belongs to one team'],
    ['teams:\n  - color: #d33', 'text that starts with # needs quotes'],
    ['teams: [{ color: purpel }]', 'Did you mean "purple"?'],
    ['rules: { turns: simultanous }', 'Did you mean "simultaneous"?'],
    ['rules: { moves: 6 }', 'Expected 4 or 8, found 6.'],
    ['abilities: { blnk: { cost: 1 } }', 'Did you mean "blink"?'],
    ['abilities: { blink: { amount: 1 } }', 'A teleport ability has no "amount".'],
    ['abilities: { mend: { effect: heal } }', 'abilities.mend.amount: Missing'],
    ['abilities: { "__proto__ ": { effect: split } }', 'This name is reserved.'],
    ['x-a: &a { hp: 0 }\nunits: [{ at: [0, 0], <<: *a }]', '2:15: units[0].hp'],
    ['x-a: &base {}\nrules: *bsae', 'Did you mean "base"?'],
    ['units: &loop [*loop]', 'No anchor "loop" ends before this alias.'],
    ['units:\n\t- at: [0, 0]', '3:1: YAML is indented with spaces, not tabs.'],
    ['units: [{ at: [0, 0 }]', '2:15: This [ is never closed.'],
    ['---\nname: Second', 'a second YAML document'],
    ['"\\e[2J": 1', 'Unknown key "\\u001b[2J".'],
  ])('%s', (text, message) => {
    expect(commandRefusal(MAP + text)).toContain(message);
  });

  test.each([
    ['', 'a.yaml: The scenario is empty.'],
    ['name: Nowhere', 'map: Missing: expected a map such as { width: 30, height: 20 }.'],
    ['map: { width: 3 }', 'map.height: Missing'],
    ['map: { rows: ["..", "."] }', '1:21: map.rows[1]: Expected 2 cells as in the first row, found 1.'],
    ['map: { rows: [".x"] }', 'found "x" at x 1.'],
    ['map: { width: 3, rows: [".."] }', 'The rows give a width of 2, not 3.'],
    ['```yaml\nname: x\n```', 'Remove the ``` lines'],
    ['m\0a\0p\0', 'not UTF-8'],
  ])('%j', (text, message) => {
    expect(refusal(text).message).toContain(message);
  });

  test.each([
    ['{\n "map": { "width": 3,\n "Height": 0 } }', 'a.json:3:12: map.height: Expected a whole number'],
    [
      '{\n "map": { "width": 3,\n "hieght": 3 } }',
      'a.json:3:2: map.hieght: Unknown key "hieght". Did you mean "height"?',
    ],
    ['{\n "map": {}\n "name": "x" }', 'a.json:2:11: A comma is missing here.'],
    ['{ "map": { "rows": ["."] },\n"units": [{ "at": [0, 0] },\n{ "at": [0, true] }] }', 'a.json:3:13: units[1].at[1]'],
    ['{ "name": "a", "name": "b" }', 'a.json:1:16: "name" is given twice.'],
  ])('JSON %j', (text, message) => {
    expect(refusal(text, { file: 'a.json' }).message).toContain(message);
  });
});

test.each([
  ['units: [{ at: [1, 1], Health: 5 }]', 'Did you mean "hp"?'],
  ['units: [{ at: [1, 1], defense: 5 }]', 'Did you mean "def"?'],
  ['units: [{ position: [1, 1] }]', 'Did you mean "at"?'],
  ['rules: { rounds: 5 }', 'Did you mean "maxRounds"?'],
  ['seed: 5', 'Give the seed with --seed.'],
  ['units: [{ at: [1，1] }]', 'Use a plain comma'],
  ['units: [{ at: [1, 1], abilities: blink }]', 'Put [ and ] around it.'],
])('a likely slip gets its fix: %s', (text, fix) => {
  expect(commandRefusal(MAP + text)).toContain(fix);
});

test('unlimited vision may be written out', () => {
  const plain = load(`${MAP}units: [{ at: [1, 1] }]`);
  for (const word of ['Unlimited', '.inf'])
    expect(load(`${MAP}units: [{ at: [1, 1], vision: ${word} }]`)).toStrictEqual(plain);
});
