const MAX_DEPTH = 200;
/** Data within these bounds is checked without noting what has been seen, which is most of the cost. */
const SHALLOW_DEPTH = 12;
const SHALLOW_OBJECTS = 100_000;

/**
 * Names the part of a memory that could not be copied whole, if there is one. A rewind and another thread both work
 * on copies, so a class or a function there would make the match depend on them.
 */
export function unplainPart(value: unknown): string | undefined {
  return objectsLeftAfter(value, SHALLOW_DEPTH, SHALLOW_OBJECTS) > 0 ? undefined : findUnplain(value, new Set(), 0);
}

/** Counts down from `left` for each object in plain data. It gives 0 for what is unplain, too deep or too large. */
function objectsLeftAfter(value: unknown, depth: number, left: number): number {
  if (typeof value !== 'object') return typeof value === 'function' || typeof value === 'symbol' ? 0 : left;
  if (value === null) return left;
  if (depth === 0 || --left <= 0) return 0;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Object.prototype) {
    for (const key in value) {
      const part = (value as Record<string, unknown>)[key];
      if (typeof part !== 'number') left = objectsLeftAfter(part, depth - 1, left);
    }
    return left;
  }
  if (ArrayBuffer.isView(value)) return left;
  const parts = prototype === Array.prototype ? (value as unknown[]) : partsOf(value);
  if (!parts) return 0;
  for (let index = 0; index < parts.length && left > 0; index++) {
    if (typeof parts[index] !== 'number') left = objectsLeftAfter(parts[index], depth - 1, left);
  }
  return left;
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
