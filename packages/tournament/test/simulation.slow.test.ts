import { expect, test } from 'vitest';
import { coverage, roundRobin, shareCalledBetter, tablesOfFour } from './simulation.ts';

const FIELD = [-300, -150, -50, 0, 50, 150, 300];
const WITH_STAR = [...FIELD, 1000];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test.each([
  ['wins and losses', FIELD, (random) => roundRobin(random, FIELD, 8)],
  ['many draws', FIELD, (random) => roundRobin(random, FIELD, 8, { draws: 0.6 })],
  ['both sides going the same way', FIELD, (random) => roundRobin(random, FIELD, 8, { repeats: 1 })],
  ['seats that decide', FIELD, (random) => roundRobin(random, FIELD, 8, { seats: 0.8 })],
  ['a mostly unbeaten entrant', WITH_STAR, (random) => roundRobin(random, WITH_STAR, 6)],
  ['that and draws', WITH_STAR, (random) => roundRobin(random, WITH_STAR, 6, { draws: 0.6 })],
  ['tables of four', FIELD, (random) => tablesOfFour(random, FIELD, 30)],
])('the intervals hold the truth about 95 times in 100 with %s', (_, truth, play) => {
  const shares = coverage(truth, 400, play);
  expect(mean(shares)).toBeGreaterThan(0.935);
  expect(mean(shares)).toBeLessThan(0.98);
  expect(Math.min(...shares)).toBeGreaterThan(0.91);
});

// Of 2,000 tests with an error rate of exactly 5%, more than 6.2% go wrong once in a hundred times.
test.each([{}, { draws: 0.8 }, { repeats: 1 }, { seats: 0.9 }])(
  'the SPRT errs at most once in 20 times with %o',
  (kind) => {
    expect(shareCalledBetter(0, 2000, kind)).toBeLessThan(0.062);
    expect(shareCalledBetter(50, 2000, kind)).toBeGreaterThan(1 - 0.062);
  },
);
