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
 * The share of trials that went one way minus the share that went the other, with Bonett and Price's interval.
 * That interval is an approximation, and excludes 0 too readily in small samples. So it is widened to reach 0
 * whenever the exact sign test finds no difference.
 */
export function pairedDifference(gained: number, lost: number, trials: number): Difference {
  const centre = (gained - lost) / (trials + 2);
  const spread = Z * Math.sqrt(((gained + lost + 2) / (trials + 2) - centre * centre) / (trials + 2));
  const difference = (gained - lost) / Math.max(1, trials);
  const [low, high] = [Math.max(-1, centre - spread), Math.min(1, centre + spread)];
  if (signTest(gained, lost) <= SIGNIFICANCE) return { difference, low, high };
  return { difference, low: Math.min(0, low), high: Math.max(0, high) };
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
