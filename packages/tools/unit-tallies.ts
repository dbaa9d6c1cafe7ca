// Storage for `UnitReport`. A long match has millions of units, and an object with two maps for each takes gigabytes.

const LIFE_COLUMNS = {
  unit: Int32Array,
  team: Uint16Array,
  kind: Int32Array,
  strategy: Uint16Array,
  bornIn: Int32Array,
  /** An index into the report's list of fates. */
  fate: Uint8Array,
  leftIn: Int32Array,
  /** The killer's row. */
  killer: Int32Array,
  turns: Int32Array,
  damageDealt: Float64Array,
  damageTaken: Float64Array,
};

type Column = Int32Array | Uint16Array | Uint8Array | Float64Array;
export type LifeColumns = { [Name in keyof typeof LIFE_COLUMNS]: InstanceType<(typeof LIFE_COLUMNS)[Name]> };

/** The column itself if it has this index, and otherwise a longer copy. */
export function withRoomFor<Kind extends Column>(column: Kind, index: number): Kind {
  if (index < column.length) return column;
  const longer = new (column.constructor as new (length: number) => Kind)(Math.ceil(index * 1.5) + 16);
  longer.set(column);
  return longer;
}

export function createLifeColumns(): LifeColumns {
  return Object.fromEntries(Object.entries(LIFE_COLUMNS).map(([name, Type]) => [name, new Type(0)])) as LifeColumns;
}

/** Columns may be replaced, so read them from `lives` again. */
export function reserveRow(lives: LifeColumns, row: number): void {
  if (row < lives.unit.length) return;
  for (const [name, column] of Object.entries(lives)) Object.assign(lives, { [name]: withRoomFor(column, row) });
}

/** How often each row met each reason. A row has a linked list of the reasons that it met, in the order it met them. */
export class ReasonCounts<Reason> {
  readonly #codes = new Map<Reason, number>();
  readonly #reasons: Reason[] = [];
  /** By row, its first entry. Entries count from 1, so that 0 ends a list. */
  #first = new Int32Array(0);
  #code = new Int32Array(0);
  #count = new Int32Array(0);
  #next = new Int32Array(0);
  #entries = 0;

  add(row: number, reason: Reason): void {
    let code = this.#codes.get(reason);
    if (code === undefined) this.#codes.set(reason, (code = this.#reasons.push(reason) - 1));
    this.#first = withRoomFor(this.#first, row);
    let last = 0;
    let entry = this.#first[row];
    for (; entry > 0 && this.#code[entry] !== code; entry = this.#next[entry]) last = entry;
    if (entry === 0) {
      entry = ++this.#entries;
      this.#code = withRoomFor(this.#code, entry);
      this.#count = withRoomFor(this.#count, entry);
      this.#next = withRoomFor(this.#next, entry);
      this.#code[entry] = code;
      if (last === 0) this.#first[row] = entry;
      else this.#next[last] = entry;
    }
    this.#count[entry]++;
  }

  of(row: number): Map<Reason, number> {
    const counts = new Map<Reason, number>();
    for (let entry = this.#first[row]; entry > 0; entry = this.#next[entry])
      counts.set(this.#reasons[this.#code[entry]], this.#count[entry]);
    return counts;
  }
}
