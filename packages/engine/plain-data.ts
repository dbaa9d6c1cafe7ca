const MAX_DEPTH = 200;
/** Data within these bounds is checked without noting what has been seen, which is most of the cost. */
const SHALLOW_DEPTH = 12;
export const MOST_COUNTED_VALUES = 100_000;

/**
 * Names the part of a memory that could not be copied whole, if there is one. A rewind and another thread both work
 * on copies, so a class or a function there would make the match depend on them.
 */
export function unplainPart(value: unknown): string | undefined {
  return countPlainValues(value) < Infinity ? undefined : findUnplain(value, new Set(), 0);
}

/** The number of values in plain data. It is Infinity for data that is too deep or too large to count, or is not plain. */
export function countPlainValues(value: unknown): number {
  return countAfter(0, value, SHALLOW_DEPTH);
}

function countAfter(count: number, value: unknown, depth: number): number {
  if (typeof value !== 'object') return typeof value === 'function' || typeof value === 'symbol' ? Infinity : count + 1;
  if (value === null) return count + 1;
  if (depth === 0 || ++count > MOST_COUNTED_VALUES) return Infinity;
  // Reading `constructor` is far quicker than `Object.getPrototypeOf`, and settles the two common cases.
  const { constructor } = value;
  if (constructor === Object) {
    for (const key in value) {
      if (!Object.prototype.hasOwnProperty.call(value, key)) return Infinity;
      const part = (value as Record<string, unknown>)[key];
      count = typeof part === 'number' ? count + 1 : countAfter(count, part, depth - 1);
    }
    return count;
  }
  if (ArrayBuffer.isView(value)) return count;
  const parts = constructor === Array && Array.isArray(value) ? (value as unknown[]) : partsOf(value);
  if (!parts) return Infinity;
  for (let index = 0; index < parts.length && count < Infinity; index++) {
    count = typeof parts[index] === 'number' ? count + 1 : countAfter(count, parts[index], depth - 1);
  }
  return count;
}

function findUnplain(value: unknown, seen: Set<unknown>, depth: number): string | undefined {
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return undefined;
  if (depth > MAX_DEPTH) return `data nested over ${MAX_DEPTH} deep`;
  seen.add(value);
  const parts = partsOf(value);
  if (!parts) return 'an instance of a class';
  for (const part of parts) {
    const found = findUnplain(part, seen, depth + 1);
    if (found) return found;
  }
  return undefined;
}

function partsOf(value: object): readonly unknown[] | undefined {
  switch (Object.getPrototypeOf(value)) {
    case Array.prototype:
      return value as unknown[];
    case Set.prototype:
      return [...(value as Set<unknown>)];
    case Map.prototype:
      return [...(value as Map<unknown, unknown>).keys()].concat([...(value as Map<unknown, unknown>).values()]);
    case Object.prototype:
    case null:
      return Object.values(value);
    default:
      return undefined;
  }
}
