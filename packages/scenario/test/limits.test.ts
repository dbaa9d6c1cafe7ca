import { expect, test } from 'vitest';
import { layOut } from '../layout.ts';
import { load, MAP, refusal } from './support.ts';

const WIDE = 'map: { width: 4096, height: 4096 }\n';
const square = (side, rest = '') => `{ rect: { from: [1, 1], to: [${side}, ${side}] }${rest} }`;
const bomb = Array.from({ length: 20 }, (_, n) => `x-${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join()}]`).join(
  '\n',
);

test.each([
  ['a side', 'map: { width: 4097, height: 1 }', '4,096'],
  ['a row', `map: { rows: ["${'.'.repeat(4097)}"] }`, '4,096 a side'],
  ['rounds', `${MAP}rules: { maxRounds: 1000001 }`, '1,000,000'],
  ['a stat', `${MAP}units: [{ at: [0, 0], atk: 1e30 }]`, '1,000,000,000'],
  ['a team number', `${MAP}units: [{ at: [0, 0], team: 65535 }]`, '65,535 teams'],
  ['teams from each', `${WIDE}units: [${square(256, ', team: each')}]`, '65,535 teams'],
  ['living units', `${WIDE}units: [${square(4000)}]`, '1,000,000 living units'],
  ['overlapping shapes', `${WIDE}units: [&a ${square(1000)}${', *a'.repeat(100)}]`, 'cells covered by shapes'],
  ['YAML', `${MAP}# ${'界'.repeat(350_000)}`, '1 MiB of YAML'],
  ['JSON', `{"name": "${'x'.repeat(8 * 2 ** 20)}"}`, '8 MiB of JSON'],
  ['aliases', `x-0: &a0 x\n${bomb}`, 'aliases expand past the limit'],
])('past the limit of %s', (_name, text, limit) => {
  expect(refusal(text)).toMatchObject({ code: 'limit', message: expect.stringContaining(limit) });
});

test('a JSON number past the limit of teams names that limit', () => {
  expect(refusal({ map: { rows: ['.'] }, units: [{ at: [0, 0], team: 65_535 }] }).message).toContain('65,535 teams');
});

test.each([
  ['brackets', '['.repeat(100_000)],
  ['dashes', '- '.repeat(10_000)],
  ['JSON', `{"a":${'['.repeat(2_000_000)}`],
])('deep nesting of %s is refused', (_name, text) => {
  expect(refusal(text).message).toContain('nested too deeply');
});

test.each([
  [']'.repeat(1_000_000), 'a.yaml:1:1: This ] closes nothing'],
  [`units: [${','.repeat(100_000)}]`, 'a.yaml:1:10: There is a comma too many'],
  [`{"map": {}, "units": [${'{},'.repeat(100_000)}]}`, 'units[0]: A group needs a shape'],
])('a flood of mistakes stops at the first: %#', (text, message) => {
  expect(refusal(text).message).toContain(message);
});

test('a scenario at the limits loads', () => {
  expect(layOut(load(`${WIDE}units: [${square(1000, ', hp: 1e9, team: 65534')}]`)).units.count).toBe(1_000_000);
  expect(load(`{"map": {"rows": ["."]} ${' '.repeat(2 ** 21)}}`).map.width).toBe(1);
});
