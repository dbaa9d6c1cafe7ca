/** The 97.5th percentile of the normal distribution. */
const Z = 1.959963984540054;
const SIGNIFICANCE = 0.05;

/** A 95% confidence interval. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

export interface Difference extends Interval {
  readonly difference: number;
}

export function wilsonInterval(successes: number, trials: number): Interval {
  const spread = Z * Math.sqrt((successes * (trials - successes)) / Math.max(1, trials) + (Z * Z) / 4);
  const centre = successes + (Z * Z) / 2;
  const scale = trials + Z * Z;
  return {
    low: successes === 0 ? 0 : (centre - spread) / scale,
    high: successes === trials ? 1 : (centre + spread) / scale,
  };
}

/**
 * A difference between two sides, measured once for each seed. Seeds are independent, and the matches of one seed are
 * not, so those go in as one mean.
 */
export class PairedSample {
  seeds = 0;
  #ups = 0;
  #downs = 0;
  #sum = 0;
  #sumOfSquares = 0;

  /** `bound` is the furthest that a difference can be from 0. */
  constructor(private readonly bound = 1) {}

  add(difference: number, seeds = 1): this {
    this.seeds += seeds;
    if (difference > 0) this.#ups += seeds;
    if (difference < 0) this.#downs += seeds;
    this.#sum += difference * seeds;
    this.#sumOfSquares += difference * difference * seeds;
    return this;
  }

  /**
   * The mean with its interval. The intervals are approximations that exclude 0 too readily in small samples, so each is
   * widened to reach 0 unless the exact sign test finds a difference in the same direction.
   */
  mean(): Difference {
    const difference = this.#sum / Math.max(1, this.seeds);
    const { centre, spread } = this.bound > 1 ? this.#studentInterval(difference) : this.#bonettPriceInterval();
    const [low, high] = [Math.max(-this.bound, centre - spread), Math.min(this.bound, centre + spread)];
    const signsAgree = Math.sign(this.#ups - this.#downs) === Math.sign(difference);
    if (signsAgree && signTest(this.#ups, this.#downs) <= SIGNIFICANCE) return { difference, low, high };
    return { difference, low: Math.min(0, low), high: Math.max(0, high) };
  }

  /** For wins: the normal interval of the sample with one seed of +1 and one of -1 added. */
  #bonettPriceInterval() {
    const size = this.seeds + 2;
    const centre = this.#sum / size;
    return { centre, spread: Z * Math.sqrt(((this.#sumOfSquares + 2) / size - centre * centre) / size) };
  }

  /** For places: Student's interval. The 1 that is added to the squares keeps it from shrinking to a point. */
  #studentInterval(centre: number) {
    const freedom = this.seeds - 1;
    if (freedom < 2) return { centre, spread: Infinity };
    const variance = (this.#sumOfSquares - this.#sum * centre + 1) / freedom;
    return { centre, spread: studentQuantile(freedom) * Math.sqrt(variance / this.seeds) };
  }
}

/** The 97.5th percentile of Student's distribution, by the first terms of its series in 1 / `freedom`. */
function studentQuantile(freedom: number): number {
  const square = Z * Z;
  const terms = [
    (Z * (square + 1)) / 4,
    (Z * ((5 * square + 16) * square + 3)) / 96,
    (Z * (((3 * square + 19) * square + 17) * square - 15)) / 384,
  ];
  return Z + terms.reduceRight((rest, term) => (term + rest) / freedom, 0);
}

/** The two-sided p-value: the chance that a fair coin splits `gained + lost` tosses at least this unevenly. */
export function signTest(gained: number, lost: number): number {
  const [tosses, fewer] = [gained + lost, Math.min(gained, lost)];
  // The chance of exactly `fewer` heads is C(tosses, fewer) / 2^tosses. Halving along the way avoids an overflow.
  let [chance, halvingsLeft] = [1, tosses];
  for (let heads = 1; heads <= fewer; heads++) {
    chance *= (tosses - fewer + heads) / heads;
    for (; chance > 1; halvingsLeft--) chance /= 2;
  }
  for (; halvingsLeft > 0 && chance > 0; halvingsLeft--) chance /= 2;
  let tail = 0;
  for (let heads = fewer; chance > 0; chance *= heads / (tosses - --heads)) tail += chance;
  return Math.min(1, 2 * tail);
}

export function isWithinNoise({ low, high }: Interval): boolean {
  return low <= 0 && high >= 0;
}
