import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Seeds } from '../seeds.ts';
import { gridOf, parseSweeps } from '../sweep.ts';
import { describeDuration, percent } from '../wording.ts';

test('every seed counts once, however the ranges overlap', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(50), fc.nat(9)), { minLength: 1 }), (ranges) => {
      const seeds = new Seeds(ranges.map(([from, more]) => `${from}..${from + more}`).join(', '));
      const named = ranges.flatMap(([from, more]) => Array.from({ length: more + 1 }, (_, step) => from + step));
      const listed = Array.from({ length: seeds.count }, (_, index) => seeds.at(index));
      expect(listed).toEqual([...new Set(named)].sort((a, b) => a - b));
      expect(listed.map((seed) => seeds.indexOf(seed))).toEqual([...listed.keys()]);
      expect(new Seeds(String(seeds)).count).toBe(seeds.count);
    }),
  );
});

test.each(['', '1-5', '1..', 'abc', '9..1', '1,000', '1..1e99'])('--seeds %s is refused', (text) => {
  expect(() => new Seeds(text)).toThrow(/^seeds .*as in/);
});

test('sweeps make a grid, and commas inside brackets and quotes stay', () => {
  const grid = gridOf(parseSweeps(['at=[1,2], [3,4]', 'name="a,b",c']));
  expect(grid.map((point) => point.map(([, value]) => value).join(' '))).toEqual([
    '[1,2] "a,b"',
    '[1,2] c',
    '[3,4] "a,b"',
    '[3,4] c',
  ]);
});

test.each([[['hp']], [['hp=']], [['hp=1,,2']], [['hp=1,1']], [['hp=1..9']], [['hp=1', 'HP=2']]])(
  '--sweep %j is refused',
  (flags) => {
    expect(() => parseSweeps(flags)).toThrow(/^sweep/);
  },
);

test('a grid past the limit is refused before it is built', () => {
  const sweeps = Array.from({ length: 40 }, (_, index) => ({ path: `p${index}`, values: ['1', '2'] }));
  expect(() => gridOf(sweeps)).toThrow('past the limit of 1,000');
});

test('times and rates read plainly', () => {
  expect([0.2, 200, 7500].map(describeDuration)).toEqual(['1 s', '3 min', '2 h 5 min']);
  expect([0, 1e-5, 0.5, 0.99999, 1].map(percent)).toEqual(['0.0%', '<0.1%', '50.0%', '>99.9%', '100.0%']);
});
