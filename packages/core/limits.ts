const MIB = 1024 * 1024;

export const LIMITS = {
  mapSide: 4096,
  livingUnits: 1_000_000,
  /** Team numbers run from 0 to one less than this. */
  teams: 65_535,
  crystals: 10_000,
  rounds: 1_000_000,
  stat: 1_000_000_000,
  /** Ids are never reused, and are kept in 32-bit columns. */
  unitId: 2 ** 31 - 1,
  yamlBytes: MIB,
  jsonBytes: 8 * MIB,
} as const;

/** The most smaller matches that `shrink` tries, unless it is told otherwise. */
export const DEFAULT_SHRINK_BUDGET = 2000;

/** The steps that a sandboxed team gets each round, before its units' shares. A replay cannot ask for more. */
export const DEFAULT_FUEL = 5_000_000;
