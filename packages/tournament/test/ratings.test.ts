import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { fitRatings } from '../ratings.ts';
import { Sprt, SPRT_BOUND } from '../sprt.ts';
import { roundRobin } from './simulation.ts';

const duels = (first, second, scores) => scores.map((score) => [{ first, second, score }]);
const times = (count, scores) => Array.from({ length: count }, () => scores).flat();

test('three wins in four are 191 Elo, and a draw is half a win', () => {
  for (const scores of [
    [1, 1, 1, 0],
    [1, 0.5],
  ]) {
    const { estimates } = fitRatings(2, duels(0, 1, times(2000, scores)));
    expect(estimates.map(({ rating }) => rating)).toEqual([95.4, -95.4]);
  }
});

test('the order of results changes nothing', () => {
  const tables = roundRobin(seedrandom('order'), [-200, 0, 30, 400], 5, { draws: 0.3 });
  expect(fitRatings(4, tables.toReversed()).estimates).toEqual(fitRatings(4, tables).estimates);
});

test('an unbeaten entrant stays finite, and may be far better but hardly worse', () => {
  const ratings = fitRatings(2, duels(0, 1, times(20, [1])));
  const { rating, low, high } = ratings.lead(0, 1);
  expect(low).toBeGreaterThan(200);
  expect(high).toBeLessThan(3000);
  expect(high - rating).toBeGreaterThan(2 * (rating - low));
});

test('entrants with equal results get equal ratings, and are not told apart', () => {
  const scores = times(10, [1, 1, 0]);
  const ratings = fitRatings(3, [...duels(0, 2, scores), ...duels(1, 2, scores), ...duels(0, 1, times(10, [1, 0]))]);
  expect(ratings.estimates[0]).toEqual(ratings.estimates[1]);
  expect(ratings.lead(0, 1).low).toBeLessThan(0);
  expect(ratings.lead(0, 2).low).toBeGreaterThan(0);
});

test('without results the ratings are 0, and the intervals wide', () => {
  expect(fitRatings(1, []).estimates).toEqual([{ rating: 0, low: 0, high: 0 }]);
  expect(fitRatings(2, []).estimates[0]).toMatchObject({ rating: 0, high: expect.toSatisfy((high) => high > 1000) });
});

test.each([
  [1, 'better', 23],
  [0.5, 'not-better', 20],
  [0, 'not-better', 20],
])('the SPRT ends on pairs that all score %s, and ignores later ones', (score, verdict, pairs) => {
  const sprt = new Sprt(0, 50);
  for (const each of [...times(30, [score]), ...times(100, [1 - score])]) sprt.add(each);
  expect(sprt.result).toMatchObject({ verdict, pairs });
  expect(Math.abs(sprt.result.llr)).toBeGreaterThanOrEqual(SPRT_BOUND);
});
