// A sandboxed bot's memories. They stay in the sandbox, and only a split or a rewind makes copies.
import { decode, encode, isListOfNumbers } from './data.ts';

const MAX_DEPTH = 200;
const [VALUE_BYTES, OBJECT_BYTES] = [8, 32];
const [OBJECT, LIST, MAP, SET] = [Object, Array, Map, Set].map(({ prototype }) => prototype as object);
const { getPrototypeOf, values } = Object;

export class Unplain extends Error {}

/** About how many bytes the data takes, or at least `mostBytes` if it is more. Throws `Unplain` for what cannot be copied. */
export function sizeOf(data: unknown, mostBytes: number): number {
  let seen: Set<object> | undefined;
  let bytes = 0;
  function add(parts: readonly unknown[], depth: number): void {
    bytes += VALUE_BYTES * parts.length;
    if (bytes > mostBytes || isListOfNumbers(parts)) return;
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      if (typeof part === 'number') continue;
      if (typeof part === 'string') bytes += part.length;
      else if (typeof part === 'function' || typeof part === 'symbol') throw new Unplain(`a ${typeof part}`);
      else if (typeof part === 'object' && part !== null) addObject(part, depth);
    }
  }
  function addObject(object: object, depth: number): void {
    if (depth > 0) {
      seen ??= new Set([data as object]);
      if (seen.size === seen.add(object).size) return;
      if (depth > MAX_DEPTH) throw new Unplain(`data nested over ${MAX_DEPTH} deep`);
    }
    bytes += OBJECT_BYTES;
    const prototype: unknown = getPrototypeOf(object);
    if (prototype === OBJECT || prototype === null) add(values(object), depth + 1);
    else if (prototype === LIST) add(object as unknown[], depth + 1);
    else if (prototype === SET) add([...(object as Set<unknown>)], depth + 1);
    else if (prototype === MAP) {
      add([...(object as Map<unknown, unknown>).keys()], depth + 1);
      add([...(object as Map<unknown, unknown>).values()], depth + 1);
    } else if (ArrayBuffer.isView(object)) bytes += object.byteLength;
    else throw new Unplain('an instance of a class');
  }
  add([data], 0);
  return bytes;
}

interface Memory {
  value: unknown;
  /** As last measured. */
  bytes: number;
}

/** The key of the team's memory. No unit has a negative id. */
export const TEAM = -1;

export class Memories {
  private byOwner = new Map<number, Memory>();
  private totalBytes = 0;
  private readonly mostBytes: number;
  private readonly onOverflow: () => void;

  constructor(mostBytes: number, onOverflow: () => void) {
    this.mostBytes = mostBytes;
    this.onOverflow = onOverflow;
  }

  get(owner: number): unknown {
    return this.byOwner.get(owner)?.value;
  }

  /** Undefined forgets the owner. */
  set(owner: number, value: unknown): void {
    const memory = this.byOwner.get(owner);
    if (value === undefined) {
      this.totalBytes -= memory?.bytes ?? 0;
      this.byOwner.delete(owner);
    } else if (memory) memory.value = value;
    else this.byOwner.set(owner, { value, bytes: 0 });
  }

  /** Measures a memory that may have changed. One that is not plain data is dropped, and the turn fails. */
  check(owner: number): void {
    const memory = this.byOwner.get(owner);
    if (!memory) return;
    try {
      const bytes = sizeOf(memory.value, this.mostBytes);
      this.totalBytes += bytes - memory.bytes;
      memory.bytes = bytes;
    } catch (error) {
      if (!(error instanceof Unplain)) throw error;
      this.set(owner, undefined);
      const subject = owner === TEAM ? "The team's memory" : 'Memory';
      throw new TypeError(
        `${subject} holds ${error.message}, so it starts anew. Keep plain data, maps and sets there.`,
      );
    }
    if (this.totalBytes > this.mostBytes) this.onOverflow();
  }

  save(): string {
    return encode(this.byOwner);
  }

  restore(saved: string | undefined, keepsTeamMemory: boolean): void {
    const kept = keepsTeamMemory && this.byOwner.get(TEAM);
    this.byOwner = saved === undefined ? new Map() : (decode(saved) as Map<number, Memory>);
    if (keepsTeamMemory) this.byOwner.delete(TEAM);
    if (kept) this.byOwner.set(TEAM, kept);
    this.totalBytes = 0;
    for (const { bytes } of this.byOwner.values()) this.totalBytes += bytes;
  }
}
