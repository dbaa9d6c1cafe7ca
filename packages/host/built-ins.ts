// A strategy shares JavaScript's built-ins with the engine, its rivals and later matches on its thread. So they are
// made read-only there. A strategy may still add to them, as in `Array.prototype.last = …`: what it adds is taken away
// when its code stops running, and put back when it runs again.
//
// A context of its own for each team would need every answer of the view copied across, and would start cold in every
// match. Plain `Object.freeze` on `Array.prototype` or `Object.prototype` makes `grid[i] = …` ten times slower in V8.
import { runInNewContext } from 'node:vm';

/** A property that a strategy added to a built-in. */
export type Addition = readonly [owner: object, key: PropertyKey, descriptor: PropertyDescriptor];

const NODE_GLOBALS = ['Buffer', 'TextEncoder', 'TextDecoder', 'URL', 'URLSearchParams', 'structuredClone'];
/** Names that objects commonly set for themselves, which an inherited read-only property would forbid. */
const OVERRIDABLE = new Map<object, readonly string[]>([
  [Object.prototype, ['toString', 'toLocaleString', 'valueOf', 'hasOwnProperty', 'isPrototypeOf']],
  [Function.prototype, ['toString', 'bind', 'call', 'apply']],
  ...[Error, TypeError, RangeError, SyntaxError].map(
    ({ prototype }) => [prototype, ['name', 'message', 'toString']] as [object, string[]],
  ),
]);

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys, setPrototypeOf } = Reflect;
const arrays = Array.prototype as unknown as Record<PropertyKey, unknown>;
const objects: object = Object.prototype;
const errors = Error.prototype;
const arrayIterator = arrays[Symbol.iterator];

const TypedArray = getPrototypeOf(Int8Array) as { prototype: object };
/** These prototypes stay open too: under a frozen one, each write to a typed array leaves V8's compiled code. */
const TYPED_ARRAYS = Object.getOwnPropertyNames(globalThis)
  .filter((name) => name.endsWith('Array'))
  .map((name) => Reflect.get(globalThis, name) as { prototype: object })
  .filter((type) => getPrototypeOf(type) === TypedArray)
  .concat(TypedArray)
  .map(({ prototype }) => prototype);

/** The built-ins that can be added to, with the keys that they had. */
const openKeys = new Map<object, ReadonlySet<PropertyKey>>();
/** Heirs of the open built-ins. A `for…in` over one finds an assigned property within nanoseconds. */
const heirs: object[] = [];
/** Whether there may be an addition that `for…in` does not list. */
let mayHideAdditions = false;
let globalKeys: ReadonlySet<PropertyKey> | undefined;

/** Locks this thread's built-ins for good. `code` is that of its strategies. */
export function lockBuiltIns(code: string): void {
  const standard = runInNewContext('Object.getOwnPropertyNames(globalThis)') as string[];
  const names = [...standard.filter((name) => name !== 'globalThis' && name !== 'console'), ...NODE_GLOBALS];
  const watched = new Set([arrays, ...extendedIn(code, names), ...typedArraysIn(code)]);
  for (const owner of [objects, ...watched, ...TYPED_ARRAYS]) openKeys.set(owner, new Set(ownKeys(owner)));
  for (const owner of watched) if (owner !== objects) heirs.push(Object.create(owner) as object);
  watchDefinitions();

  const found = new Set<unknown>([...names.map((name) => Reflect.get(globalThis, name) as unknown), ...unnamed()]);
  for (const owner of found) {
    if (!isObject(owner)) continue;
    for (const key of OVERRIDABLE.get(owner) ?? []) allowOverriding(owner, key);
    found.add(getPrototypeOf(owner));
    for (const key of ownKeys(owner)) {
      const { value, get, set }: { value?: unknown; get?: unknown; set?: unknown } = getOwnPropertyDescriptor(
        owner,
        key,
      )!;
      found.add(value).add(get).add(set);
    }
    if (owner === errors || openKeys.has(owner)) for (const key of ownKeys(owner)) lockProperty(owner, key);
    if (owner === errors) Reflect.preventExtensions(owner);
    else if (!openKeys.has(owner)) Object.freeze(owner);
  }
  for (const name of names) {
    const value = Reflect.get(globalThis, name) as unknown;
    defineProperty(globalThis, name, { value, writable: false, configurable: false });
  }
  globalKeys = new Set(ownKeys(globalThis));
  keepPrototypesFast();
}

/**
 * V8 turns a prototype into a hash table when its properties are redefined, and turns it back when it gets a new heir.
 * As a hash table, `Array.prototype` would keep `filter` from being inlined, and make `seemsUntouched` take microseconds.
 */
function keepPrototypesFast(): void {
  for (const owner of openKeys.keys()) setPrototypeOf({}, owner);
}

/** The prototypes of the typed arrays that the code names. The others are checked only between matches. */
function typedArraysIn(code: string): object[] {
  return TYPED_ARRAYS.filter(({ constructor }) => code.includes(constructor.name));
}

/** Each open built-in costs a check after every decision, so only those that the code seems to add to are left open. */
function extendedIn(code: string, names: readonly string[]): object[] {
  const owner = String.raw`(?<![\w$.])(${names.join('|')})(\.prototype)?`;
  const assigned = new RegExp(String.raw`${owner}(?:\.[\w$]+|\[[^\]]+\])\s*(?:\?\?|\|\|)?=(?!=)`, 'g');
  const defined = new RegExp(String.raw`\.(?:assign|definePropert\w+)\(\s*${owner}\s*,`, 'g');
  return [...code.matchAll(assigned), ...code.matchAll(defined)].flatMap(([, name, prototype]) => {
    const named = Reflect.get(globalThis, name) as { prototype?: unknown } | undefined;
    return [prototype ? named?.prototype : named].filter(isObject).filter((found) => found !== errors);
  });
}

/** The built-ins that no global leads to. */
function unnamed(): unknown[] {
  const iterables = [[], '', new Map(), new Set(), ''.matchAll(/./g)];
  const functions = [function* () {}, async function () {}, async function* () {}];
  return [...iterables.map((iterable) => iterable[Symbol.iterator]()), ...functions].map(getPrototypeOf);
}

function isObject(value: unknown): value is object {
  return Object(value) === value;
}

/** V8 gives up its fast paths for arrays, and Node cannot print an object, if these few are redefined. */
function staysWritable(owner: object, key: PropertyKey): boolean {
  if (owner === arrays) return key === 'constructor' || key === Symbol.iterator || key === 'length';
  return key === 'constructor' && (owner === objects || owner === errors);
}

function lockProperty(owner: object, key: PropertyKey): void {
  if (staysWritable(owner, key)) {
    if (owner !== arrays) defineProperty(owner, key, { configurable: false });
    return;
  }
  const isData = 'value' in getOwnPropertyDescriptor(owner, key)!;
  defineProperty(owner, key, { configurable: false, ...(isData && { writable: false }) });
}

function allowOverriding(owner: object, key: string): void {
  const value = Reflect.get(owner, key) as unknown;
  defineProperty(owner, key, {
    get: Object.assign(() => value, { value }),
    set(this: object, own: unknown) {
      if (this === owner) throw new TypeError(`Cannot assign to read only property '${key}' of a built-in`);
      Object.defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
    },
  });
}

/** Makes sure that whatever reflection does to an open built-in is noticed, and can be undone. */
function watchDefinitions(): void {
  type Method = (this: unknown, ...args: unknown[]) => unknown;
  const intercept = (owner: object, name: string, onOpen: (target: object, ...args: never[]) => unknown) => {
    const original = Reflect.get(owner, name) as Method;
    const watched: Method = function (...args) {
      const target = (owner === objects ? this : args[0]) as object;
      if (!openKeys.has(target)) return Reflect.apply(original, this, args);
      mayHideAdditions = true;
      const result = onOpen(target, ...(args.slice(owner === objects ? 0 : 1) as never[]));
      return owner === Reflect ? result !== false : target;
    };
    Reflect.set(owner, name, watched);
  };
  const define = (target: object, key: PropertyKey, descriptor: PropertyDescriptor) => {
    if (openKeys.get(target)!.has(key)) throw new TypeError(`Cannot redefine property: ${String(key)}`);
    return defineProperty(target, key, { ...descriptor, configurable: true });
  };
  for (const owner of [Object, Reflect]) intercept(owner, 'defineProperty', define);
  intercept(Object, 'defineProperties', (target, all: PropertyDescriptorMap) =>
    ownKeys(all).every((key) => define(target, key, all[key])),
  );
  intercept(objects, '__defineGetter__', (target, key: string, get: () => unknown) => define(target, key, { get }));
  intercept(objects, '__defineSetter__', (target, key: string, set: () => void) => define(target, key, { set }));
  for (const name of ['freeze', 'seal', 'preventExtensions', 'setPrototypeOf']) {
    for (const owner of [Object, Reflect]) if (name in owner) intercept(owner, name, () => false);
  }
}

/** Undoes what the code that just ran did to the built-ins, and returns what it had added. Usually there is nothing. */
export function takeAdditions(): Addition[] | undefined {
  return globalKeys === undefined || seemsUntouched() ? undefined : restore();
}

function seemsUntouched(): boolean {
  for (let index = 0; index < heirs.length; index++) for (const _ in heirs[index]) return false;
  return (
    !mayHideAdditions &&
    arrays[Symbol.iterator] === arrayIterator &&
    arrays.length === 0 &&
    arrays.constructor === Array &&
    objects.constructor === Object &&
    errors.constructor === Error &&
    // An assigned symbol is hidden from `for…in`. These are the ones that the language itself looks for.
    !(Symbol.iterator in objects) &&
    !(Symbol.asyncIterator in arrays) &&
    !(Symbol.toPrimitive in arrays) &&
    !(Symbol.isConcatSpreadable in arrays)
  );
}

function restore(): Addition[] {
  // The iterator comes first, as the loops below need it.
  if (arrays[Symbol.iterator] !== arrayIterator)
    defineProperty(arrays, Symbol.iterator, {
      __proto__: null,
      value: arrayIterator,
      writable: true,
      configurable: true,
    } as PropertyDescriptor);
  if (arrays.constructor !== Array)
    defineProperty(arrays, 'constructor', {
      __proto__: null,
      value: Array,
      writable: true,
      configurable: true,
    } as PropertyDescriptor);
  if (getPrototypeOf(arrays) !== objects) setPrototypeOf(arrays, objects);
  if (arrays.length !== 0) arrays.length = 0;
  objects.constructor = Object;
  errors.constructor = Error;
  const additions: Addition[] = [];
  for (const [owner, keys] of openKeys) {
    for (const key of ownKeys(owner)) {
      if (keys.has(key)) continue;
      additions.push([owner, key, Object.assign(Object.create(null) as object, getOwnPropertyDescriptor(owner, key))]);
      deleteProperty(owner, key);
    }
  }
  mayHideAdditions = false;
  return additions;
}

export function putBack(additions: readonly Addition[]): void {
  mayHideAdditions = additions.length > 0;
  for (const [owner, key, descriptor] of additions) defineProperty(owner, key, descriptor);
}

/** A thorough cleaning between matches. It includes the real global object, which `Function('return this')` reaches. */
export function resetBuiltIns(): void {
  if (globalKeys === undefined) return;
  restore();
  keepPrototypesFast();
  for (const key of ownKeys(globalThis))
    if (typeof key === 'string' && !globalKeys.has(key)) deleteProperty(globalThis, key);
}
