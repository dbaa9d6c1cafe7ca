/** What is left of a name once letter case, spacing and full-width forms are set aside. */
export function fold(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

/** As `fold`, and `max_rounds`, `max-rounds` and `Max Rounds` all meet `maxRounds`. */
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

/** A number, quoted or not. `1,000` is none: it could as well be 1. */
export function numberOf(value: unknown): number | undefined {
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  if (typeof value === 'number') return value + 0;
  if (typeof value !== 'string') return undefined;
  const text = fold(value).replace('−', '-');
  return DECIMAL.test(text) ? Number(text.replaceAll('_', '')) + 0 : undefined;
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
