// The sequential probability ratio test: plays on until the results say whether the first of two entrants is better.

/** The chance of `better` when the lead is really `elo0`, and of `not-better` when it is really `elo1`. */
export const SPRT_ERROR_RATE = 0.05;
/** The test ends when the log-likelihood ratio is this far from 0. */
export const SPRT_BOUND = Math.log((1 - SPRT_ERROR_RATE) / SPRT_ERROR_RATE);

export interface SprtResult {
  /** The log-likelihood ratio of `elo1` to `elo0`. */
  readonly llr: number;
  readonly pairs: number;
  readonly verdict: 'better' | 'not-better' | 'undecided';
}

/**
 * A sample is a pair: the first entrant's mean score over one seed's matches from each side, which are not independent.
 * The test assumes nothing about draws, as it compares the likeliest spreads of pair scores that have each lead.
 */
export class Sprt {
  result: SprtResult = { llr: 0, pairs: 0, verdict: 'undecided' };
  readonly #meanScores: readonly number[];
  readonly #countOfScore = new Map<number, number>();

  constructor(elo0: number, elo1: number) {
    this.#meanScores = [elo0, elo1].map((elo) => 1 / (1 + 10 ** (-elo / 400)));
  }

  /** Pairs must come in an order that was fixed beforehand, not as they finish. Those after the verdict are ignored. */
  add(score: number): SprtResult {
    if (this.result.verdict !== 'undecided') return this.result;
    const counts = this.#countOfScore.set(score, (this.#countOfScore.get(score) ?? 0) + 1);
    const [against0, against1] = this.#meanScores.map((mean) => evidenceAgainst(mean, [...counts]));
    const llr = Math.round((against0 - against1) * 1000) / 1000;
    const verdict = llr >= SPRT_BOUND ? 'better' : llr <= -SPRT_BOUND ? 'not-better' : 'undecided';
    return (this.result = { llr, pairs: this.result.pairs + 1, verdict });
  }
}

/**
 * The log-likelihood that is lost by demanding this mean of scores between 0 and 1. The likeliest spread with that mean
 * divides each score's share by `1 + tilt × (score - mean)`, and bisection finds the tilt.
 */
function evidenceAgainst(mean: number, counts: readonly (readonly [score: number, count: number])[]): number {
  const sum = (term: (offset: number) => number) =>
    counts.reduce((total, [score, count]) => total + count * term(score - mean), 0);
  let [low, high] = [-1 / (1 - mean), 1 / mean];
  for (let halving = 0; halving < 40; halving++) {
    const tilt = (low + high) / 2;
    if (sum((offset) => offset / (1 + tilt * offset)) > 0) low = tilt;
    else high = tilt;
  }
  return sum((offset) => Math.log1p(((low + high) / 2) * offset));
}
