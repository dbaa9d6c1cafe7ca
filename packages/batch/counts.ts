/** A strategy can make up a new `why` every turn. */
const MOST_REASONS = 100;

export function addCount<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function addReasons(counts: Map<string, number>, reasons: Iterable<readonly [string, number]>): void {
  for (const [reason, turns] of reasons) {
    addCount(counts, counts.size < MOST_REASONS || counts.has(reason) ? reason : 'other', turns);
  }
}

export function frequentFirst<Key>(counts: Iterable<[Key, number]>): [Key, number][] {
  return [...counts].sort(([, a], [, b]) => b - a);
}

export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}
