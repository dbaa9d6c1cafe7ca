// Made-up contests between entrants whose true ratings are known.
import seedrandom from 'seedrandom';
import { fitRatings } from '../ratings.ts';
import { Sprt } from '../sprt.ts';

const meanScore = (lead) => 1 / (1 + 10 ** (-lead / 400));

/**
 * The first entrant's scores from both sides of one seed. `draws` is the share of draws between equals, `repeats` the
 * chance that the second match goes as the first did, and `seats` the chance that it goes as far the other way as it can.
 */
export function pairScores(random, lead, { draws = 0, repeats = 0, seats = 0 }) {
  const mean = meanScore(lead);
  const drawn = draws * 2 * Math.min(mean, 1 - mean);
  const scoreAt = (luck) => (luck < mean - drawn / 2 ? 1 : luck < mean + drawn / 2 ? 0.5 : 0);
  const [luck, link] = [random(), random()];
  return [luck, link < repeats ? luck : link < repeats + seats ? 1 - luck : random()].map(scoreAt);
}

export function roundRobin(random, truth, seeds, kind = {}) {
  const pairs = truth.flatMap((_, first) => truth.slice(0, first).map((_, second) => ({ first, second })));
  return pairs.flatMap(({ first, second }) =>
    Array.from({ length: seeds }, () =>
      pairScores(random, truth[first] - truth[second], kind).map((score) => ({ first, second, score })),
    ),
  );
}

/** Tables of four that play four rotations. Gumbel noise gives finishing orders whose pairs follow Bradley-Terry. */
export function tablesOfFour(random, truth, count) {
  return Array.from({ length: count }, () => {
    const lots = truth.map(() => random());
    const seated = [...truth.keys()].sort((a, b) => lots[a] - lots[b]).slice(0, 4);
    return seated.flatMap(() => {
      const form = truth.map((rating) => (rating * Math.LN10) / 400 - Math.log(-Math.log(random())));
      return seated.flatMap((first, seat) =>
        seated.slice(0, seat).map((second) => ({ first, second, score: Number(form[first] > form[second]) })),
      );
    });
  });
}

/** For each entrant, the share of contests in which its interval held its true rating. */
export function coverage(truth, contests, play) {
  const random = seedrandom('coverage');
  const mean = truth.reduce((sum, rating) => sum + rating) / truth.length;
  const hits = truth.map(() => 0);
  for (let contest = 0; contest < contests; contest++) {
    for (const [entrant, { low, high }] of fitRatings(truth.length, play(random)).estimates.entries()) {
      if (low <= truth[entrant] - mean && truth[entrant] - mean <= high) hits[entrant]++;
    }
  }
  return hits.map((count) => count / contests);
}

/** The share of tests between 0 and 50 Elo that say `better` when the true lead is this. */
export function shareCalledBetter(lead, tests, kind = {}) {
  const random = seedrandom('sprt');
  let better = 0;
  for (let test = 0; test < tests; test++) {
    const sprt = new Sprt(0, 50);
    while (sprt.result.verdict === 'undecided') {
      const [first, second] = pairScores(random, lead, kind);
      sprt.add((first + second) / 2);
    }
    if (sprt.result.verdict === 'better') better++;
  }
  return better / tests;
}
