export const STAT_NAMES = ['hp', 'maxHp', 'atk', 'def', 'range', 'speed', 'vision', 'energy'] as const;
export type StatName = (typeof STAT_NAMES)[number];

/** Whole numbers but for `range` and `vision`. Unlimited vision is `Infinity`. */
export type Stats = Readonly<Record<StatName, number>>;

export const BUFF_STATS = ['atk', 'def', 'range', 'speed', 'vision'] as const;
export type BuffStat = (typeof BUFF_STATS)[number];

export const CRYSTAL_STATS = ['atk', 'vision'] as const;
export type CrystalStat = (typeof CRYSTAL_STATS)[number];

export function damageOf(atk: number, def: number): number {
  return atk > 0 ? Math.max(1, Math.floor((atk * 25) / (def + 25))) : 0;
}

/**
 * For code that has to take the stats in an order of its own, as whole numbers and then as reals. It returns the two
 * lists as they are, and does not compile if a stat is in neither.
 */
export function withEveryStat<const Whole extends string, const Real extends string>(
  whole: readonly Whole[],
  real: readonly Real[] & ([StatName] extends [Whole | Real] ? unknown : { missing: Exclude<StatName, Whole | Real> }),
): [whole: readonly Whole[], real: readonly Real[]] {
  return [whole, real];
}
