export const COLUMN_TYPES = {
  id: Int32Array,
  /** An index into `Stage.kinds`. */
  kind: Int32Array,
  /** An index into `Stage.strategies`. */
  strategy: Uint16Array,
  team: Uint16Array,
  x: Uint16Array,
  y: Uint16Array,
  hp: Int32Array,
  maxHp: Int32Array,
  atk: Int32Array,
  def: Int32Array,
  range: Float64Array,
  speed: Int32Array,
  vision: Float64Array,
  energy: Int32Array,
  /** Crystals taken. */
  crystals: Int32Array,
  kills: Int32Array,
  /** Whole rounds survived. */
  lived: Int32Array,
};

export type UnitColumn = keyof typeof COLUMN_TYPES;
export const UNIT_COLUMNS = Object.keys(COLUMN_TYPES) as UnitColumn[];

/**
 * Units as columns, by ascending id. A unit's index is its *slot*. Slots do not change during a round: new units
 * are appended, and the dead stay at 0 hp until `dropDead`. So nothing grows with the units that have died.
 */
export type Units = { count: number } & { [Column in UnitColumn]: InstanceType<(typeof COLUMN_TYPES)[Column]> };

export const NO_UNIT = -1;

export function createUnits(capacity: number): Units {
  const columns = UNIT_COLUMNS.map((column) => [column, new COLUMN_TYPES[column](capacity)]);
  return Object.fromEntries([['count', 0], ...columns]) as Units;
}

/** Makes room for `count` units. Columns may be replaced, so read them from `units` again. */
export function reserveUnits(units: Units, count: number): void {
  if (count <= units.id.length) return;
  const grown = createUnits(Math.max(count, Math.ceil(units.id.length * 1.5), 16));
  copyUnits(units, grown);
  Object.assign(units, grown);
}

export function copyUnits(from: Units, into: Units): void {
  reserveUnits(into, from.count);
  for (const column of UNIT_COLUMNS) into[column].set(from[column].subarray(0, from.count));
  into.count = from.count;
}

export function slotOf(units: Units, id: number): number {
  let low = 0;
  let high = units.count - 1;
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const found = units.id[middle];
    if (found === id) return middle;
    if (found < id) low = middle + 1;
    else high = middle - 1;
  }
  return NO_UNIT;
}

/** The slots of the units at 0 hp, ascending. */
export function deadSlots({ hp, count }: Units): number[] {
  const dead: number[] = [];
  const inUse = hp.subarray(0, count);
  for (let slot = inUse.indexOf(0); slot >= 0; slot = inUse.indexOf(0, slot + 1)) dead.push(slot);
  return dead;
}

interface Compactable {
  copyWithin(target: number, start: number, end: number): unknown;
}

/** Closes the gaps at `dead` in the first `count` entries of any column that is indexed by slot. */
export function dropSlots(column: Compactable, dead: readonly number[], count: number): void {
  for (let gap = 0; gap < dead.length; gap++) {
    const end = gap + 1 < dead.length ? dead[gap + 1] : count;
    if (end > dead[gap] + 1) column.copyWithin(dead[gap] - gap, dead[gap] + 1, end);
  }
}

export function dropDead(units: Units, dead: readonly number[]): void {
  if (dead.length === 0) return;
  for (const column of UNIT_COLUMNS) dropSlots(units[column], dead, units.count);
  units.count -= dead.length;
}
