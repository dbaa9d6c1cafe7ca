import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isWithinNoise, PairedSample, signTest, wilsonInterval } from '../statistics.ts';

const pairedDifference = (gained, lost, seeds) =>
  new PairedSample()
    .add(1, gained)
    .add(-1, lost)
    .add(0, seeds - gained - lost)
    .mean();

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
  const expected = { difference: -6 / 21, low: expect.closeTo(-0.508, 3), high: 0 };
  // Their example ends at -0.013, but 1 to 7 has a p-value of 0.07, so here the interval reaches 0.
  expect(pairedDifference(1, 7, 21)).toEqual(expected);
  expect(pairedDifference(1, 9, 21)).toMatchObject({ low: expect.closeTo(-0.607, 3), high: expect.closeTo(-0.089, 3) });
});

test('five flips one way are noise and six are not, as in an exact sign test', () => {
  expect([0, 5, 6].map((gained) => isWithinNoise(pairedDifference(gained, 0, 100)))).toEqual([true, true, false]);
});

test.each([
  [0, 0, 1],
  [4, 0, 0.125],
  [1, 7, 18 / 256],
  [60, 40, 0.056888],
  [5_003_099, 4_996_901, 0.050035],
])('the sign test gives %i to %i the p-value %f', (gained, lost, expected) => {
  expect(signTest(gained, lost)).toBeCloseTo(expected, 5);
});

/** The exact chance that the two best of some equal teams are told apart, where each wins a match with `winChance`. */
function falseVerdicts(teams, matches, winChance = 1 / teams) {
  const walk = (teamsLeft, matchesLeft, first, second) => {
    if (teamsLeft === 0) {
      const isVerdict = !isWithinNoise(pairedDifference(first, second, matches));
      return isVerdict ? Math.max(0, 1 - teams * winChance) ** matchesLeft : 0;
    }
    let [sum, chance] = [0, 1];
    for (let wins = 0; wins <= matchesLeft; chance *= (winChance * (matchesLeft - wins)) / ++wins) {
      if (teamsLeft === 1 && wins < matchesLeft && winChance === 1 / teams) continue;
      const best = [Math.max(first, wins), Math.max(second, Math.min(first, wins))];
      sum += chance * walk(teamsLeft - 1, matchesLeft - wins, ...best);
    }
    return sum;
  };
  return walk(teams, matches, 0, 0);
}

// A comparison is the case of two teams with draws: the old and the new strategy each win some seeds alone.
test.each([
  { teams: 2, most: 300 },
  { teams: 2, most: 50, winChance: 0.45 },
  { teams: 2, most: 50, winChance: 0.1 },
  { teams: 3, most: 50 },
  { teams: 4, most: 24 },
  { teams: 6, most: 12 },
])('$teams equal teams get a verdict at most one time in 20, at every size up to $most', (each) => {
  const rates = Array.from({ length: each.most }, (_, index) => falseVerdicts(each.teams, index + 1, each.winChance));
  expect(Math.max(...rates)).toBeLessThanOrEqual(0.05);
  expect(Math.max(...rates)).toBeGreaterThan(0);
});

test.each([20, 100, 1000])('the test is not needlessly strict in a batch of %i', (matches) => {
  expect(falseVerdicts(2, matches)).toBeGreaterThan(0.03);
  expect(falseVerdicts(2, matches)).toBeLessThanOrEqual(0.05);
});

test('many small gains and a few large losses are no verdict either way', () => {
  const sample = new PairedSample(6).add(1, 700).add(-6, 300).mean();
  expect([sample.difference, isWithinNoise(sample)]).toEqual([-1.1, true]);
});

test('equal strategies get a verdict on their place at most one time in 20, and its interval covers a true gain', () => {
  let state = 1;
  const place = (teams) => 1 + ((state = (state * 48271) % 2147483647) % teams);
  for (const seeds of [6, 10, 17, 40]) {
    const samples = (newTeams) =>
      Array.from({ length: 2000 }, () => {
        const sample = new PairedSample(6);
        for (let seed = 0; seed < seeds; seed++) sample.add(place(newTeams) - place(7));
        return sample.mean();
      });
    expect(samples(7).filter((mean) => !isWithinNoise(mean)).length).toBeLessThanOrEqual(100);
    for (const [newTeams, gain] of [
      [5, -1],
      [1, -3],
    ])
      expect(samples(newTeams).filter(({ low, high }) => low <= gain && gain <= high).length).toBeGreaterThan(1870);
  }
});
