// The globals that a bot expects beyond the language's own, and the same refusals of clocks that it meets in Node.
import { decode, encode } from './data.ts';

const DEEPEST_SHOWN = 2;
const MOST_ITEMS_SHOWN = 100;
const USE_ROUND = 'Use view.round for time, and view.dice for chance.';

export function refuse(what: string, advice = USE_ROUND): () => never {
  return () => {
    throw new Error(`${what} would make the match unrepeatable. ${advice}`);
  };
}

export function installGlobals(log: (line: string) => void, random: () => number): void {
  const print = (...args: unknown[]) => log(format(args));
  const ignore = () => {};
  const timer = refuse('console.time()', 'To see what a strategy costs, record with a profile.');
  const console = {
    ...each(['log', 'info', 'warn', 'error', 'debug', 'trace', 'dir', 'table', 'group'], print),
    ...each(['groupEnd', 'count', 'countReset', 'clear'], ignore),
    ...each(['time', 'timeLog', 'timeEnd'], timer),
    assert: (holds: unknown, ...args: unknown[]) =>
      holds || log(['Assertion failed', format(args)].filter(Boolean).join(': ')),
  };
  // oxlint-disable-next-line no-restricted-globals
  const RealDate = Date;
  RealDate.now = refuse('Date.now()');
  Object.assign(Math, { random });
  Object.assign(globalThis, {
    console,
    // A match does not wait, so no timer ever fires.
    ...each(['setTimeout', 'setInterval', 'setImmediate', 'clearTimeout', 'clearInterval', 'clearImmediate'], ignore),
    queueMicrotask: (callback: () => void) => void Promise.resolve().then(callback),
    structuredClone: (data: unknown) => decode(encode(data)),
    performance: { now: refuse('performance.now()') },
    Date: new Proxy(RealDate, {
      apply: refuse('Date()'),
      construct: (_, args, subclass) =>
        args.length > 0 ? (Reflect.construct(RealDate, args, subclass) as object) : refuse('new Date()')(),
    }),
  });
}

function each(names: readonly string[], value: unknown): object {
  return Object.fromEntries(names.map((name) => [name, value]));
}

/** A line as Node's console writes it, for the values that bots commonly print. */
function format([first, ...rest]: readonly unknown[]): string {
  const plain = (value: unknown) => (typeof value === 'string' ? value : inspect(value));
  const fill = (mark: string) => {
    if (mark === '%%' || rest.length === 0) return mark === '%%' ? '%' : mark;
    const value = rest.shift();
    if (mark === '%j') return JSON.stringify(value);
    if (mark === '%s' || mark === '%c') return mark === '%s' ? plain(value) : '';
    return inspect(mark === '%i' ? Math.trunc(Number(value)) : 'df'.includes(mark[1]) ? Number(value) : value);
  };
  const head = typeof first === 'string' && rest.length > 0 ? first.replace(/%[%sdifjoOc]/g, fill) : first;
  return [head, ...rest].map(plain).join(' ');
}

export function inspect(value: unknown, depth = 0): string {
  if (typeof value === 'string') return `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"')}'`;
  if (typeof value === 'function') return value.name ? `[Function: ${value.name}]` : '[Function (anonymous)]';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Error || value instanceof RegExp) return String(value);
  const name = (Object.getPrototypeOf(value) as object | null)?.constructor?.name ?? 'Object';
  if (depth > DEEPEST_SHOWN) return `[${name}]`;
  const inner = (part: unknown) => inspect(part, depth + 1);
  function group<Item>(opening: string, items: readonly Item[], show: (item: Item) => string, closing: string) {
    const shown = Array.from(items.slice(0, MOST_ITEMS_SHOWN), show);
    if (items.length > shown.length) shown.push(`... ${items.length - shown.length} more items`);
    return shown.length === 0 ? opening + closing : `${opening} ${shown.join(', ')} ${closing}`;
  }
  if (Array.isArray(value)) return group('[', value, inner, ']');
  if (value instanceof Set) return group(`Set(${value.size}) {`, [...value], inner, '}');
  if (value instanceof Map)
    return group(`Map(${value.size}) {`, [...value], (pair) => pair.map(inner).join(' => '), '}');
  if (ArrayBuffer.isView(value) && 'length' in value)
    return group(`${name}(${String(value.length)}) [`, value as unknown as number[], inner, ']');
  const field = ([key, part]: [string, unknown]) => `${/^[A-Za-z_]\w*$/.test(key) ? key : inner(key)}: ${inner(part)}`;
  return group(name === 'Object' ? '{' : `${name} {`, Object.entries(value), field, '}');
}
