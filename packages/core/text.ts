// Controls start terminal escape codes; the bidirectional overrides reorder the text around them.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line of a stranger's text, with whatever could steer a terminal spelled out as `\u001b`. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `JSON.stringify`, but a trace's NaN and infinities become text, such as `"-Infinity"`, rather than `null`. */
export function toJson(value: unknown, indent?: number): string {
  const json = JSON.stringify(value, undefined, indent);
  // A replacer is slow, and most values have no need of one.
  return json.includes('null') ? JSON.stringify(value, spellTrace, indent) : json;
}

function spellTrace(key: string, value: unknown): unknown {
  return key === 'trace' && value ? JSON.parse(JSON.stringify(value, spellNonFinite)) : value;
}

function spellNonFinite(_key: string, value: unknown): unknown {
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

/** `1,234`: the same digits in every locale. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 unit`, `1,234 units`. */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Puts each value in the place of its `{name}` in a template. */
export function fillIn<Value>(
  template: string,
  values: Readonly<Record<string, Value>> = {},
  textOf: (value: Value) => string = String,
): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => textOf(values[name]));
}
