import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isWithinNoise, pairedDifference, wilsonInterval } from '../statistics.ts';

// The worked examples of Newcombe's comparison of intervals for a single proportion (1998).
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('the Wilson interval of %i in %i is the published one', (wins, matches, low, high) => {
  expect(wilsonInterval(wins, matches)).toEqual({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
});

test('an interval holds its rate and stays within 0 and 1', () => {
  fc.assert(
    fc.property(fc.nat(1e6), fc.nat(1e6), (wins, losses) => {
      const { low, high } = wilsonInterval(wins, wins + losses);
      const rate = wins / Math.max(1, wins + losses);
      expect([0, low, rate, high, 1]).toEqual([0, low, rate, high, 1].sort((a, b) => a - b));
    }),
  );
});

test('a paired difference has the Bonett-Price interval', () => {
  const expected = { difference: -6 / 21, low: expect.closeTo(-0.508, 3), high: expect.closeTo(-0.013, 3) };
  expect(pairedDifference(1, 7, 21)).toEqual(expected);
});

test('five flips one way are noise and six are not, as in an exact sign test', () => {
  expect([0, 5, 6].map((gained) => isWithinNoise(pairedDifference(gained, 0, 100)))).toEqual([true, true, false]);
});

test.each([20, 100, 1000])('a fair scenario is called unfair in about 5%% of batches of %i at most', (matches) => {
  let [chance, falseAlarms] = [0.5 ** matches, 0];
  for (let wins = 0; wins <= matches; chance *= (matches - wins) / ++wins) {
    if (!isWithinNoise(pairedDifference(wins, matches - wins, matches))) falseAlarms += chance;
  }
  expect(falseAlarms).toBeGreaterThan(0.03);
  expect(falseAlarms).toBeLessThan(0.06);
});
