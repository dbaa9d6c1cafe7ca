// Files as people really type and save them: each reads as its author meant, or is refused at the slip itself.
import { describe, expect, test } from 'vitest';
import { decodeScenario, parseText } from '../parse-text.ts';
import { findSave } from '../saves.ts';
import { yamlTree } from '../yaml-tree.ts';
import { load, loaded, MAP, refusal } from './support.ts';

const unitWith = (fields) => `${MAP}units: [{ at: [0, 0], ${fields} }]`;
const listed = (...rows) => `map:\n  rows:\n${rows.map((row) => `    - ${row}\n`).join('')}`;

describe('unquoted rows', () => {
  test.each([
    [listed('. . # . .', '. . # f +'), ['..#..', '..#f+']],
    [listed('# # #', '# . #', '###', '#.#'), ['###', '#.#', '###', '#.#']],
    [listed('. . #', '..#'), ['..#', '..#']],
    [listed('. # . # the ridge', '. . . # forest soon', '# . # # a gate'), ['.#.', '...', '#.#']],
    [listed('". ." # . .', '"##" #'), ['..', '##']],
    [listed('. # .', '# . .').replaceAll('\n', '\r\n'), ['.#.', '#..']],
    ['map:\n  rows: . # .', ['.#.']],
    ['map:\n  rows: # . f # +\n  - # .\n  - . #', ['#.', '.#']],
    ['x-rows: &ridge\n  - . # .\nmap: { rows: *ridge }', ['.#.']],
  ])('%j', (text, rows) => {
    expect(load(text).map.rows).toEqual(rows);
  });

  test('have ranges that cover the whole row', () => {
    const text = listed('. # .  # note', '# . .');
    const { items } = yamlTree(text).getIn(['map', 'rows']);
    expect(items.map(({ range }) => text.slice(range[0], range[1]))).toEqual(['. # .', '# . .']);
  });

  test.each(['map:\n  rows:\n    ..f\n    ...', 'map:\n  rows: >\n    ..f\n    .#.'])('are not joined: %j', (text) => {
    expect(refusal(text).message).toContain('Write "rows: |"');
  });
});

describe('values', () => {
  test.each([
    [unitWith('hp: 2.000'), 'Write 2000 or 2.'],
    [unitWith('hp: "2,000"'), 'Write 2000 or 2.'],
    [unitWith('hp: 1.500'), 'Write 1500 if you mean that.'],
    [unitWith('strategy: prophet, params: { depth: 2.000 }'), 'is ambiguous'],
    ['{ "map": { "width": 2.000, "height": 1 } }', 'is ambiguous'],
  ])('%s is ambiguous', (text, message) => {
    expect(refusal(text).message).toContain(message);
  });

  test.each([
    ['range: 1.500', { range: 1.5 }],
    ['hp: 2.0, atk: 0.000', { hp: 2, atk: 0 }],
    ['hp: 0x10, atk: 0o17, def: 010, name: 0x10', { hp: 16, atk: 15, def: 10, name: '0x10' }],
    ['name: !!str null, hp: !!int 7, vision: !!null null', { name: 'null', hp: 7 }],
    ['strategy: prophet, params: !!omap [depth: 2, caution: 1.250]', { params: { depth: 2, caution: 1.25 } }],
  ])('%s', (fields, unit) => {
    expect(load(unitWith(fields)).units[0]).toMatchObject(unit);
  });

  test('a fraction in JSON keeps its value', () => {
    expect(load('{"map": {"rows": ["."]}, "units": [{"at": [0, 0], "range": 1.414}]}').units[0].range).toBe(1.414);
  });

  test.each(['!!omap [1]', '!!pairs [a: 1]', '!!set { a }', '!!binary aGk=', '!!omap x'])('%s is no crash', (value) => {
    expect(refusal(`${MAP}rules: ${value}`).code).toBe('scenario');
  });
});

describe('a slip is reported where it is', () => {
  /** `‸` marks the place that the error must give. */
  function expectAtMark(marked, message, file = 'a.yaml') {
    const lines = marked.slice(0, marked.indexOf('‸')).split('\n');
    expect(refusal(marked.replace('‸', ''), { file })).toMatchObject({
      message: expect.stringContaining(message),
      place: { line: lines.length, column: lines.at(-1).length + 1 },
    });
  }

  test.each([
    ['teams:\n  - ‸{ name: Red\n# Note\nunits: []', 'This { is never closed.'],
    ['units:\n  - { at: ‸[0, 0, hp: 5 }', 'This [ is never closed.'],
    ['units:\n  - at: ‸[0, 0\n    hp: 5', 'This [ is never closed.'],
    ['units: [\n  ‸{ at: [0, 0],\n  { at: [1, 1] },\n]', 'This { is never closed.'],
    ['units: ‸[\n{ at: [0, 0] }\n]', 'Indent the lines inside this ['],
    ['name: ‸"Duel\nunits: []\ndescription: "x"', 'This " is never closed.'],
    ['teams: [{ name: ‸"Red, color: "#d33" }]', 'This " is never closed.'],
    ["name: ‸'Duel", "This ' is never closed."],
    ['units:\n  - at: [0, 0]\n    hp‸:200\n    atk: 5', 'Put a space after the colon.'],
    ['units:\n  - at: [0, 0]\n    hp‸:200', 'Put a space after the colon.'],
    ['units: [{ at: [0, 0], ‸hp:200 }]', 'Put a space after the colon.'],
    ['rules:\n  ‸maxRounds:200', 'Put a space after the colon.'],
    ['name‸：决斗\nunits: []', 'Use a plain colon'],
    ['units: [{ at‸：[0, 0] }]', 'Use a plain colon'],
    ['units: [{ at: [0, 0], ‸hp：200 }]', 'Use a plain colon'],
    ['units: [{ at: [0, 0]‸，hp: 200 }]', 'Use a plain comma'],
    ['units: [{ hp: 200‸， at: [0, 0] }]', 'Use a plain comma'],
    ['units: [{ at: [0, 0], abilities: [‸blink，bolt] }]', 'Use a plain comma'],
    ['teams: [红，蓝]\nunits: [{ at: [0, 0], team: ‸红 }]', 'Use a plain comma'],
    ['units: [{ hp: 200‸ at: [0, 0] }]', 'A comma is missing'],
    ['units: [{ at: [0, 0]‸ hp: 200 }]', 'A comma is missing'],
    ['units: [\n  { at: [0, 0] }‸\n  { at: [1, 1] }\n]', 'A comma is missing'],
    ['units: [{ at: ‸[0 0] }]', 'A comma is missing'],
    ['units:\n  - { at: [0, 0] }‸}', 'This } closes nothing.'],
    ['units:\n  - { at: [0, 0]‸], hp: 5 }', 'This ] closes nothing.'],
    ['teams: [{ name: Red, color: ‸#f00 }]\nunits: []', 'write "#f00"'],
    ['teams:\n  - color: ‸#f00', 'text that starts with # needs quotes'],
    ['units:\n  - at: [0, 0]\n    hp: 5\n  ‸\tatk: 5', 'not tabs'],
    ['units:\n  - hp: 5\n    ‸\tat: [0, 0]', 'not tabs'],
    ['units:\n  - hp: 5\n     ‸at: [0, 0]', 'Check its indentation.'],
    ['description: ‸Note: two armies', 'in quotes'],
    ['units:\n  - at: [0, 0]\n    ‸hp 5\n    atk: 5', 'with a colon and a space'],
    ['units: [{ at: [0, 0], icon: ‸@ }]', 'Put the text in quotes.'],
  ])('%j', (marked, message) => expectAtMark(MAP + marked, message));

  test.each([
    ['{ "map": ‸{ "width": 3,\n "units": [] \n', 'This { is never closed.'],
    ['{ "units": [{ "at": ‸[0, 0 }\n] }', 'This [ is never closed.'],
    ['{\n  "map": ‸{\n    "width": 3,\n  "units": []\n}\n', 'This { is never closed.'],
    ['{ "units": [] }\n‸}', 'This } closes nothing.'],
    ['{ "name": ‸"Duel,\n "units": [] }', 'This " is never closed.'],
    ['{ "name": "x"‸\n "units": [] }', 'A comma is missing'],
    ['{ "name": "x"‸， "units": [] }', 'Use a plain comma'],
    ['{ ‸name: "x" }', 'double quotes'],
  ])('JSON %j', (marked, message) => expectAtMark(marked, message, 'a.json'));

  test('any bracket or quote deleted from the end of save 10 is missed on its own line', () => {
    const text = findSave(10).text.replace(/^( {4}- ".*\n){22}/m, '');
    const marks = [...text.matchAll(/[\]}"]/g)].filter(({ index }) => !text.slice(0, index).endsWith('- '));
    expect(marks.length).toBeGreaterThan(20);
    for (const { index } of marks) {
      const { message, place } = refusal(text.slice(0, index) + text.slice(index + 1));
      expect([place.line, message]).toEqual([
        text.slice(0, index).split('\n').length,
        expect.stringContaining('never closed'),
      ]);
    }
  });
});

test.each([
  '// Mine\n{ "name": "x" }',
  '/* Mine */ { "name": "x" }',
  '{ // Mine\n "name": "x" }',
  '# A\n\n# B\n{"name": "x"}',
])('JSON that opens with a comment needs no file name: %j', (text) =>
  expect(parseText(text)).toMatchObject({ format: 'json', data: { name: 'x' } }),
);

test('a file is UTF-8, and any other encoding is refused', () => {
  expect(decodeScenario(Buffer.from('\ufeffname: 兵'), 'a.yaml')).toBe('name: 兵');
  expect(() => decodeScenario(Buffer.from('\ufeffname: 兵', 'utf16le'), 'a.yaml')).toThrow('a.yaml is not UTF-8');
});

test('a line or a rectangle that ends off the map is warned of', () => {
  const { warnings, doubts } = loaded(`map: { width: 5, height: 5 }
units:
  - { line: { from: [0, 0], to: [0, 49] } }
  - { rect: { from: [3, -1], to: [4, 1] } }
  - { line: { from: [1, 0], to: [1, 4] } }`);
  expect(warnings).toEqual([
    'a.yaml:3:5: units[0]: This line ends at [0, 49], off the map, which runs from [0, 0] to [4, 4]. It places 5 units.',
    'a.yaml:4:5: units[1]: This rectangle ends at [3, -1], off the map, which runs from [0, 0] to [4, 4]. It places 4 units.',
  ]);
  expect(doubts[0].place).toMatchObject({ line: 3, path: 'units[0]' });
});
