import type { View } from './strategy.ts';

/** What a unit with a strategy carries from one decision to the next. Plain data. */
export interface Mind {
  /** Absent until the strategy has made one. */
  readonly memory?: unknown;
  readonly last?: View['last'];
  readonly rewound?: View['rewound'];
}

const MAX_DEPTH = 200;

/**
 * Names what in a memory could not be copied whole, if anything. A rewind and another thread both work on copies,
 * so a class or a function there would make the match depend on them.
 */
export function unplainPart(value: unknown, seen = new Set<unknown>(), depth = 0): string | undefined {
  if (typeof value === 'function' || typeof value === 'symbol') return `a ${typeof value}`;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return undefined;
  if (depth > MAX_DEPTH) return `data nested over ${MAX_DEPTH} deep`;
  seen.add(value);
  const parts = partsOf(value);
  if (!parts) return 'an instance of a class';
  for (const part of parts) {
    const found = typeof part === 'number' ? undefined : unplainPart(part, seen, depth + 1);
    if (found) return found;
  }
  return undefined;
}

function partsOf(value: object): Iterable<unknown> | undefined {
  switch (Object.getPrototypeOf(value)) {
    case Array.prototype:
    case Set.prototype:
      return value as Iterable<unknown>;
    case Map.prototype:
      return [...(value as Map<unknown, unknown>).keys(), ...(value as Map<unknown, unknown>).values()];
    case Object.prototype:
    case null:
      return Object.values(value);
    default:
      return undefined;
  }
}
