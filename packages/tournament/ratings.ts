// Bradley-Terry ratings, fitted to all results at once so that their order does not matter.
import { Cholesky } from './cholesky.ts';

/** How one entrant did against another in one match. Entrants are numbered from 0. */
export interface Comparison {
  readonly first: number;
  readonly second: number;
  /** 1 if the first finished ahead, 0 if behind, and 0.5 for a draw. */
  readonly score: number;
}

/** The comparisons from all seatings of one table on one map and seed. They share their luck, so they count as one sample. */
export type TableResult = readonly Comparison[];

/** On the Elo scale, with a 95% interval. */
export interface Estimate {
  readonly rating: number;
  readonly low: number;
  readonly high: number;
}

export interface Ratings {
  /** By entrant, with a mean of 0. */
  readonly estimates: readonly Estimate[];
  /** The first entrant's lead over the second. They cannot be told apart while its interval holds 0. */
  lead(first: number, second: number): Estimate;
}

interface PairTotal {
  readonly first: number;
  readonly second: number;
  matches: number;
  score: number;
}

// A strength is a rating in natural units: a lead of 1 makes the odds e to 1.
const ELO_PER_STRENGTH = 400 / Math.LN10;
/** A normal prior with a deviation of 800 Elo. It keeps an unbeaten entrant finite, and hardly moves the others. */
const PRIOR_PRECISION = (ELO_PER_STRENGTH / 800) ** 2;
/** The 95th percentile of chi-squared with one degree of freedom, halved: the loss at the ends of an interval. */
const LOSS_AT_95 = 1.920729410347062;
/** An entrant's dispersion starts from a guess, which weighs as much as this many matches between equals. */
const GUESSED_MATCHES = 6;
const GUESSED_DISPERSION = 1.25;

export function fitRatings(entrants: number, tables: readonly TableResult[]): Ratings {
  const pairs = totalByPair(entrants, tables);
  const { strengths, curvature } = fitStrengths(entrants, pairs);
  const dispersions = dispersionsOf(strengths, tables);
  const lowestLoss = lossOf(strengths, pairs);

  /** Follows the likeliest way to change a weighted sum of strengths, up and down, until the results speak against it. */
  function estimateOf(weights: readonly number[], dispersion: number): Estimate {
    const direction = curvature.solve(weights);
    const [value, variance] = [dot(weights, strengths), dot(weights, direction)];
    const isPlausible = (distance: number) =>
      lossOf(moved(strengths, direction, distance / variance), pairs) - lowestLoss < LOSS_AT_95 * dispersion;
    const reach = (sign: number) => (variance > 0 ? lastTrue((distance) => isPlausible(sign * distance)) : 0);
    return { rating: toElo(value), low: toElo(value - reach(-1)), high: toElo(value + reach(1)) };
  }

  const weightsOf = (weight: (entrant: number) => number) => strengths.map((_, entrant) => weight(entrant));
  return {
    estimates: dispersions.map((dispersion, entrant) =>
      estimateOf(
        weightsOf((other) => Number(other === entrant) - 1 / entrants),
        dispersion,
      ),
    ),
    lead: (first, second) =>
      estimateOf(
        weightsOf((entrant) => Number(entrant === first) - Number(entrant === second)),
        (dispersions[first] + dispersions[second]) / 2,
      ),
  };
}

function totalByPair(entrants: number, tables: readonly TableResult[]): PairTotal[] {
  const totals = new Map<number, PairTotal>();
  for (const comparison of tables.flat()) {
    const [first, second] = [comparison.first, comparison.second].sort((a, b) => a - b);
    const total = totals.get(first * entrants + second) ?? { first, second, matches: 0, score: 0 };
    total.matches++;
    total.score += first === comparison.first ? comparison.score : 1 - comparison.score;
    totals.set(first * entrants + second, total);
  }
  return [...totals.values()].sort((a, b) => a.first - b.first || a.second - b.second);
}

/** Newton's method. `curvature` is the loss's matrix of second derivatives at its lowest point. */
function fitStrengths(entrants: number, pairs: readonly PairTotal[]): { strengths: number[]; curvature: Cholesky } {
  let strengths = Array.from({ length: entrants }, () => 0);
  for (;;) {
    const downhill = strengths.map((strength) => -PRIOR_PRECISION * strength);
    const matrix = strengths.map((_, row) => strengths.map((_, column) => (row === column ? PRIOR_PRECISION : 0)));
    for (const { first, second, matches, score } of pairs) {
      const chance = winChance(strengths[first] - strengths[second]);
      const weight = matches * chance * (1 - chance);
      downhill[first] += score - matches * chance;
      downhill[second] -= score - matches * chance;
      matrix[first][first] += weight;
      matrix[second][second] += weight;
      matrix[first][second] = matrix[second][first] = -weight;
    }
    const curvature = new Cholesky(matrix);
    const step = curvature.solve(downhill);
    if (dot(step, downhill) < 1e-8) return { strengths: moved(strengths, step, 1), curvature };
    const loss = lossOf(strengths, pairs);
    let length = 1;
    while (lossOf(moved(strengths, step, length), pairs) > loss + 1e-9 * loss) length /= 2;
    strengths = moved(strengths, step, length);
  }
}

/** The negative logarithm of the results' probability, with the prior. A draw is half a win and half a loss. */
function lossOf(strengths: readonly number[], pairs: readonly PairTotal[]): number {
  let loss = (PRIOR_PRECISION * dot(strengths, strengths)) / 2;
  for (const { first, second, matches, score } of pairs) {
    const lead = strengths[first] - strengths[second];
    loss += matches * (Math.max(lead, 0) + Math.log1p(Math.exp(-Math.abs(lead)))) - score * lead;
  }
  return loss;
}

/**
 * How much each entrant's results scatter from table to table, where 1 is the scatter of independent wins and losses.
 * Draws, and seats that decide the match, lower it. Seatings that go the same way raise it.
 */
function dispersionsOf(strengths: readonly number[], tables: readonly TableResult[]): number[] {
  const sums = strengths.map(() => ({ seen: 0, expected: 0, expectedSquares: 0 }));
  for (const table of tables) {
    const atTable = new Map<number, { surprise: number; variance: number }>();
    for (const { first, second, score } of table) {
      const chance = winChance(strengths[first] - strengths[second]);
      for (const [entrant, sign] of [
        [first, 1],
        [second, -1],
      ]) {
        const { surprise = 0, variance = 0 } = atTable.get(entrant) ?? {};
        atTable.set(entrant, {
          surprise: surprise + sign * (score - chance),
          variance: variance + chance * (1 - chance),
        });
      }
    }
    for (const [entrant, { surprise, variance }] of atTable) {
      sums[entrant].seen += surprise ** 2;
      sums[entrant].expected += variance;
      sums[entrant].expectedSquares += variance ** 2;
    }
  }
  return sums.map(({ seen, expected, expectedSquares }) => {
    // One-sided tables say little, so this counts fewer than were played.
    const samples = expected > 0 ? expected ** 2 / expectedSquares : 0;
    // The fit takes up about one table's scatter for the entrant's own rating, and one for its opponents'.
    const unfitted = expected * Math.max(0, 1 - 2 / samples);
    const dispersion = (seen + GUESSED_DISPERSION * GUESSED_MATCHES * 0.25) / (unfitted + GUESSED_MATCHES * 0.25);
    // Widened as Student's t is, since a few samples give the scatter only roughly.
    return dispersion * (1 + 2 / (samples + GUESSED_MATCHES));
  });
}

/** The largest distance that passes a test which fails for all greater ones, to a thousandth of an Elo point. */
function lastTrue(passes: (distance: number) => boolean): number {
  let [low, high] = [0, 1];
  while (passes(high)) [low, high] = [high, 2 * high];
  while ((high - low) * ELO_PER_STRENGTH > 1e-3) {
    const middle = (low + high) / 2;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function winChance(lead: number): number {
  return 1 / (1 + Math.exp(-lead));
}

/** Rounded to a tenth, which also hides the last digits of `Math.exp`, where runtimes differ. */
function toElo(strength: number): number {
  return Math.round(strength * ELO_PER_STRENGTH * 10) / 10 + 0;
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * b[index], 0);
}

function moved(from: readonly number[], direction: readonly number[], length: number): number[] {
  return from.map((value, index) => value + length * direction[index]);
}
