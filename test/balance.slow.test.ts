import { expect, test } from 'vitest';
import { FAIR_SHARES, faultsOf, playContest } from '../bench/contest.ts';

test('save 9 is in balance over 200 seeds', () => {
  expect(faultsOf(playContest(9, 200), FAIR_SHARES[0])).toEqual([]);
});

test('in a sample of save 10, matches end in good time and no hero runs away with them', () => {
  const contest = playContest(10, 21);
  expect(faultsOf(contest, { least: 0, most: 0.5 })).toEqual([]);
  expect(contest.shares.filter(({ share }) => share > 0).length).toBeGreaterThanOrEqual(5);
});

test('a hero that is too strong is reported', () => {
  expect(faultsOf(playContest(9, 8, ['units.2.hp=10000']), FAIR_SHARES[0])).toContain('tracker wins too often');
});
