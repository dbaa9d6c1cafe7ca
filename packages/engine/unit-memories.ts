// The memories of a JavaScript bot's units, and the check that they hold only plain data.
import { countPlainValues, MOST_COUNTED_VALUES, unplainPart } from './plain-data.ts';

/** Checking a memory costs a decision about this many values on average, however large the memory is. */
const VALUES_A_DECISION = 128;

/** A page holds the memories of 64 consecutive ids. A map with an entry for each unit would not stay in the cache. */
const PAGE_SHIFT = 6;
const PAGE_MASK = (1 << PAGE_SHIFT) - 1;

export class UnitMemories {
  /** By page number. A page goes when it is empty, so nothing grows with the units that have died. */
  pages: Partial<Record<number, unknown[]>> = {};
  /** By unit, for the large memories only: the decisions that may still pass without a check. */
  private readonly checksToSkip = new Map<number, number>();

  get(unit: number): unknown {
    return this.pages[unit >> PAGE_SHIFT]?.[unit & PAGE_MASK];
  }

  /** Undefined forgets the unit. */
  set(unit: number, memory: unknown): void {
    const number = unit >> PAGE_SHIFT;
    if (!this.pages[number] && memory === undefined) return;
    const page = (this.pages[number] ??= Array<unknown>(PAGE_MASK + 1).fill(undefined));
    page[unit & PAGE_MASK] = memory;
    if (memory === undefined && page.every((other) => other === undefined)) delete this.pages[number];
    if (this.checksToSkip.size > 0) this.checksToSkip.delete(unit);
  }

  /** A large memory that has gone bad since its last check counts as none. */
  plainMemoryOf(unit: number): unknown {
    const memory = this.get(unit);
    return this.checksToSkip.has(unit) && unplainPart(memory) ? undefined : memory;
  }

  /**
   * Throws, and forgets the memory, if it is not plain data. Where the match copies memories, every decision is
   * checked. Elsewhere bad data does no harm for a while, so the larger a memory is, the less often it is checked.
   */
  check(unit: number, memory: unknown, isCopied: boolean): void {
    const { checksToSkip } = this;
    const skips = checksToSkip.size > 0 ? (checksToSkip.get(unit) ?? 0) : 0;
    if (skips > 0) return void checksToSkip.set(unit, skips - 1);
    const size = countPlainValues(memory);
    const part = size === Infinity ? unplainPart(memory) : undefined;
    if (part) {
      this.set(unit, undefined);
      throw new TypeError(`Memory holds ${part}, so it starts anew. Keep plain data, maps and sets there.`);
    }
    if (size > VALUES_A_DECISION && !isCopied) {
      checksToSkip.set(unit, Math.floor(Math.min(size, MOST_COUNTED_VALUES) / VALUES_A_DECISION));
    }
  }
}

/** One unit's memory during a decision. If the decision never touches it, it is not checked. */
export class MemoryInUse {
  private readonly memories: UnitMemories;
  private readonly unit: number;
  private isTouched = false;
  /** What the unit had before this decision, once that has been looked up. */
  private stored: unknown;
  private value: unknown;

  constructor(memories: UnitMemories, unit: number) {
    this.memories = memories;
    this.unit = unit;
  }

  isMissing(): boolean {
    return (this.stored ??= this.memories.get(this.unit)) === undefined;
  }

  read(): unknown {
    if (!this.isTouched) this.write(this.isMissing() ? {} : this.stored);
    return this.value;
  }

  write(value: unknown): void {
    this.isTouched = true;
    this.value = value;
  }

  store(isCopied: boolean): void {
    if (!this.isTouched) return;
    const { memories, unit, value } = this;
    if (value !== this.stored || value === undefined) memories.set(unit, value);
    memories.check(unit, value, isCopied);
  }
}
