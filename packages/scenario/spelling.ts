/** Normalises a name for comparison: lower case, trimmed, and without full-width forms. */
export function fold(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

/** Like `fold`, but also makes `max_rounds`, `max-rounds` and `Max Rounds` equal to `maxRounds`. */
export function foldKey(key: string): string {
  return fold(key).replace(/[\s_-]/g, '');
}

/** Text that is copied from a web page has no-break spaces, which neither YAML nor JSON takes for spaces. */
export function plainSpaces(text: string): string {
  return text.replaceAll('\u00a0', ' ');
}

/** The known name that `typed` means. An exact spelling comes first. */
export function findName(typed: string, known: readonly string[]): string | undefined {
  if (known.includes(typed)) return typed;
  const folded = foldKey(typed);
  return known.find((name) => foldKey(name) === folded);
}

const DECIMAL = /^[+-]?(\d+(_\d{3})*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/;

/** A number, quoted or not. `1,000` is not one, since it could mean 1000 or 1. */
export function numberOf(value: unknown): number | undefined {
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  if (typeof value === 'number') return value + 0;
  if (typeof value !== 'string') return undefined;
  const text = fold(value).replace('−', '-');
  return DECIMAL.test(text) ? Number(text.replaceAll('_', '')) + 0 : undefined;
}

/** For a place that holds nothing but numbers, where YAML's `0x10` and `0o20` cannot be names. */
export function numericValueOf(value: unknown): number | undefined {
  return typeof value === 'string' && /^0(x[\da-f]+|o[0-7]+)$/.test(fold(value))
    ? Number(fold(value))
    : numberOf(value);
}

/** True for `2.000` and `2,000`. Where a whole number is expected, each means 2000 in some countries and 2 in others. */
export function isAmbiguousNumber(value: unknown): value is string {
  return typeof value === 'string' && /^[+\-−]?[1-9]\d{0,2}([.,]\d{3})+$/.test(fold(value));
}

export function booleanOf(value: unknown): boolean | undefined {
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'string') return undefined;
  if (['true', 'yes', 'on'].includes(fold(value))) return true;
  return ['false', 'no', 'off'].includes(fold(value)) ? false : undefined;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** Sorted by key, so that the same content always gives the same bytes in a replay's header. */
export function sortedRecord<Value>(entries: Iterable<readonly [string, Value]>): Record<string, Value> {
  return Object.fromEntries([...entries].toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
