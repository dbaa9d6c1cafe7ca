// The limits of format 1, as docs/format.md lists them. The game has limits of its own, which must lie within these.
// They are kept apart so that lowering one of the game's does not make an old file unreadable.

export const MIB = 1024 * 1024;

export const FORMAT_LIMITS = {
  mapSide: 4096,
  livingUnits: 1_000_000,
  teams: 65_535,
  crystals: 10_000,
  forfeits: 100_000,
  rounds: 1_000_000,
  unitId: 2 ** 31 - 1,
  /** The writer closes a chunk sooner than any of the next three demands. */
  chunkRounds: 1024,
  /** Over all rounds but a chunk's last. See `workOf`. */
  chunkWork: 2 * MIB,
  /** The buffs and cooldowns that those rounds leave, each of which has to be counted down. */
  chunkTimers: 2 * MIB,
} as const;

/** What one decision's trace may hold. */
export const TRACE_LIMITS = {
  candidates: 32,
  terms: 16,
  paths: 8,
  pathCells: 512,
  marks: 512,
  values: 32,
  notes: 16,
  logs: 32,
} as const;
