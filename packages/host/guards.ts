// Keeps chance, clocks, the time zone and the locale from reaching a strategy. The real built-ins are replaced, so the
// guards also hold for a strategy that is an object. They act only while a strategy's code runs.
import { createRequire, syncBuiltinESMExports } from 'node:module';
import type { Team, View } from '../engine/strategy.ts';

/** What is running on this thread now. */
export const current: {
  inStrategy: boolean;
  /** Undefined outside a decision, as while a file loads. */
  view: View | Team | undefined;
} = { inStrategy: false, view: undefined };

const USE_DICE = 'Use view.dice, which is seeded.';
const USE_ROUND = 'Use view.round for time, and view.dice for chance.';
const LOCALE = 'en-US';
const DATE_PARTS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const CRYPTO_CHANCE = /^(random|generate(Key|Prime)|create(ECDH|DiffieHellman)|pseudoRandomBytes$|p?rng$)/;
const ISO_DATE_ALONE = /^[+-]?\d{4,6}(-\d\d){0,2}$/;
const HAS_TIME_ZONE = /\dZ$|\b(Z|UTC?|GMT|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*([AP]M\s*)?[+-]\d/i;

type Method = (this: unknown, ...args: unknown[]) => unknown;
type Replacement = (original: Method, self: unknown, args: unknown[]) => unknown;

const undoSteps: (() => void)[] = [];
let users = 0;

/** Installs the guards, until every caller has called the function that it was given. */
export function installGuards(): () => void {
  if (users++ === 0) {
    guardChance();
    guardClocks();
    guardTimeZone();
    guardLocale();
    // A test runner or a logger may stamp each line with the time.
    for (const name of ['log', 'info', 'warn', 'error', 'debug']) guard(console, name, callUnguarded);
    syncBuiltinESMExports();
  }
  return () => {
    if (--users > 0) return;
    for (const undo of undoSteps.splice(0).reverse()) undo();
    syncBuiltinESMExports();
  };
}

export function refuse(what: string, advice = USE_ROUND): () => never {
  return () => {
    throw new Error(`${what} would make the match unrepeatable. ${advice}`);
  };
}

function callUnguarded(original: Method, self: unknown, args: unknown[]): unknown {
  current.inStrategy = false;
  try {
    return original.apply(self, args);
  } finally {
    current.inStrategy = true;
  }
}

/** Sets a property for as long as the guards are installed. */
function replace(owner: object, name: string, value: unknown): void {
  const before = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, writable: true, configurable: true, enumerable: before?.enumerable });
  undoSteps.push(() => {
    if (Reflect.get(owner, name) !== value) return;
    if (before) Object.defineProperty(owner, name, before);
    else Reflect.deleteProperty(owner, name);
  });
}

/** Sends a strategy's calls of a method to `replacement`, and anybody else's to the method. */
function guard(owner: object, name: string, replacement: Replacement): void {
  const original = Reflect.get(owner, name) as Method;
  function guarded(this: unknown, ...args: unknown[]): unknown {
    return current.inStrategy ? replacement(original, this, args) : original.apply(this, args);
  }
  // This keeps the method's own properties, such as `process.hrtime.bigint`.
  replace(owner, name, Object.setPrototypeOf(guarded, original));
}

/** The same for a class, whose arguments `adapt` may change. */
function guardedClass(original: Method, adapt: (args: unknown[]) => unknown[]): Method {
  const guarded = new Proxy(original, {
    construct: (_, args, subclass) => Reflect.construct(original, current.inStrategy ? adapt(args) : args, subclass),
    apply: (_, self, args) => original.apply(self, current.inStrategy ? adapt(args) : args),
  });
  replace(original.prototype as object, 'constructor', guarded);
  return guarded;
}

function guardChance(): void {
  const refuseRandom = refuse('Math.random() outside decide()', USE_DICE);
  guard(Math, 'random', () => current.view?.dice.random() ?? refuseRandom());
  // Loaded only now, as a match of built-in strategies has no use for it.
  const nodeCrypto = createRequire(import.meta.url)('node:crypto') as object;
  for (const name of Object.getOwnPropertyNames(nodeCrypto))
    if (CRYPTO_CHANCE.test(name)) guard(nodeCrypto, name, refuse(`crypto.${name}()`, USE_DICE));
  for (const name of ['getRandomValues', 'randomUUID']) guard(crypto, name, refuse(`crypto.${name}()`, USE_DICE));
}

function guardClocks(): void {
  guard(performance, 'now', refuse('performance.now()'));
  guard(process.hrtime, 'bigint', refuse('process.hrtime()'));
  for (const name of ['hrtime', 'uptime', 'cpuUsage']) guard(process, name, refuse(`process.${name}()`));

  // A new class over the same prototype, so that a test runner which has put the real `Date` aside keeps its clock.
  const RealDate = Date;
  const inUtc = (args: unknown[]) => {
    if (args.length === 0) refuse('new Date()')();
    if (args.length > 1) return [RealDate.UTC(...(args as [number]))];
    return [typeof args[0] === 'string' ? withTimeZone(args[0]) : args[0]];
  };
  function GuardedDate(...args: unknown[]): unknown {
    if (new.target) return Reflect.construct(RealDate, current.inStrategy ? inUtc(args) : args, new.target);
    return current.inStrategy ? refuse('Date()')() : RealDate();
  }
  Object.defineProperties(GuardedDate, Object.getOwnPropertyDescriptors(RealDate));
  guard(GuardedDate, 'now', refuse('Date.now()'));
  guard(GuardedDate, 'parse', (parse, _, [text]) => parse(withTimeZone(String(text))));
  replace(globalThis, 'Date', GuardedDate);
  replace(RealDate.prototype, 'constructor', GuardedDate);
}

function withTimeZone(text: string): string {
  if (ISO_DATE_ALONE.test(text) || HAS_TIME_ZONE.test(text)) return text;
  return /\dT\d/i.test(text) ? `${text}Z` : `${text} UTC`;
}

function guardTimeZone(): void {
  const dates = Date.prototype;
  for (const part of DATE_PARTS) {
    for (const verb of part === 'Day' ? ['get'] : ['get', 'set']) {
      const inUtc = Reflect.get(dates, `${verb}UTC${part}`) as Method;
      guard(dates, `${verb}${part}`, (_, date, args) => inUtc.apply(date, args));
    }
  }
  guard(dates, 'getYear', (_, date) => (date as Date).getUTCFullYear() - 1900);
  guard(dates, 'getTimezoneOffset', () => 0);
  const [day, time] = ['$1 $3 $2 $4', '$5 GMT+0000 (Coordinated Universal Time)'];
  for (const [name, layout] of Object.entries({ toString: `${day} ${time}`, toDateString: day, toTimeString: time }))
    guard(dates, name, (_, date) => (date as Date).toUTCString().replace(/(\w+), (\d+) (\w+) (\S+) (\S+) GMT/, layout));
}

function guardLocale(): void {
  // An unknown locale would fall back to the machine's. Plain English is left as a string, which is much quicker.
  const localeOf = (given: unknown) => (given === 'en' ? given : given === undefined ? LOCALE : [given, LOCALE].flat());
  const withLocale = ([given, options]: unknown[]) => [localeOf(given), options];
  const withZone = ([given, options]: unknown[]) => {
    const { timeZone = 'UTC' } = (options ?? {}) as Intl.DateTimeFormatOptions;
    return [localeOf(given), { ...(options as object), timeZone }];
  };
  const adapting = (owner: object, name: string, adapt: (args: unknown[]) => unknown[]) =>
    guard(owner, name, (original, self, args) => original.apply(self, adapt(args)));

  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'])
    adapting(Date.prototype, name, withZone);
  for (const owner of [Number.prototype, BigInt.prototype]) adapting(owner, 'toLocaleString', withLocale);
  for (const name of ['toLocaleLowerCase', 'toLocaleUpperCase']) adapting(String.prototype, name, withLocale);
  adapting(String.prototype, 'localeCompare', ([other, ...rest]) => [other, ...withLocale(rest)]);

  const formats = Intl.DateTimeFormat.prototype;
  const withDate = (args: unknown[]) => (args[0] === undefined ? refuse('Formatting the present time')() : args);
  adapting(formats, 'formatToParts', withDate);
  const format = Object.getOwnPropertyDescriptor(formats, 'format')!;
  Object.defineProperty(formats, 'format', {
    get(this: unknown) {
      const bound = format.get!.call(this) as Method;
      return current.inStrategy ? (...args: unknown[]) => bound(...withDate(args)) : bound;
    },
  });
  undoSteps.push(() => Object.defineProperty(formats, 'format', format));
  for (const name of Object.getOwnPropertyNames(Intl)) {
    const original = Reflect.get(Intl, name) as Method;
    if ('supportedLocalesOf' in original)
      replace(Intl, name, guardedClass(original, name === 'DateTimeFormat' ? withZone : withLocale));
  }
}
