/** The 97.5th percentile of the normal distribution. */
const Z = 1.959963984540054;

/** At 95%. */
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
 * The share of trials that went one way less the share that went the other, with Bonett and Price's interval.
 * It adds one trial each way, so a handful of lucky ones is never called a difference.
 */
export function pairedDifference(gained: number, lost: number, trials: number): Difference {
  const centre = (gained - lost) / (trials + 2);
  const spread = Z * Math.sqrt(((gained + lost + 2) / (trials + 2) - centre * centre) / (trials + 2));
  const difference = (gained - lost) / Math.max(1, trials);
  return { difference, low: Math.max(-1, centre - spread), high: Math.min(1, centre + spread) };
}

export function isWithinNoise({ low, high }: Interval): boolean {
  return low <= 0 && high >= 0;
}
