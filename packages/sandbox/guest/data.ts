// Plain data as text, for memories and whatever else is too large to cross as arguments. Both sides run this file.
// Each object is a list that starts with its kind, and one that has been met before is named by its number.

type Encoded = null | boolean | number | string | readonly unknown[];
type TypedArray = Float64Array | BigInt64Array;

const TYPED_ARRAY = /^(Big)?(Int|Uint|Float)(8|16|32|64)(Clamped)?Array$/;
const { isFinite } = Number;

/** Built-in functions go through such a list far quicker than a loop does. */
export function isListOfNumbers(list: readonly unknown[]): boolean {
  return typeof list[0] === 'number' && list.every(isFinite) && !list.includes(undefined);
}

/** JSON would lose its sign. It is found by its bits, as a loop would cost fuel. */
function hasMinusZero(numbers: readonly number[]): boolean {
  return new BigUint64Array(new Float64Array(numbers).buffer).includes(1n << 63n);
}

/** A function or a symbol becomes undefined, and an instance of a class a plain object. */
export function encode(data: unknown): string {
  const numbers = new Map<object, number>();
  function encoded(value: unknown): Encoded {
    if (typeof value === 'number')
      return isFinite(value) && !Object.is(value, -0) ? value : ['number', value === 0 ? '-0' : `${value}`];
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (typeof value !== 'object') return typeof value === 'bigint' ? ['bigint', `${value}`] : ['undefined'];
    if (numbers.has(value)) return ['again', numbers.get(value)];
    numbers.set(value, numbers.size);
    if (Array.isArray(value))
      return isListOfNumbers(value) && !hasMinusZero(value) ? ['numbers', value] : ['list', Array.from(value, encoded)];
    if (value instanceof Set) return ['set', Array.from(value, encoded)];
    if (value instanceof Map) return ['map', [...value].flat().map(encoded)];
    if (value instanceof DataView)
      return ['DataView', new Uint8Array(value.buffer, value.byteOffset, value.byteLength).join()];
    if (ArrayBuffer.isView(value)) return [(value as TypedArray)[Symbol.toStringTag], (value as TypedArray).join()];
    return ['object', Object.values(value).map(encoded), Object.keys(value)];
  }
  return JSON.stringify(encoded(data));
}

/** Throws if the text did not come from `encode`. Whatever it is given, it makes only plain data. */
export function decode(text: string): unknown {
  const objects: object[] = [];
  function met<Made extends object>(object: Made): Made {
    objects.push(object);
    return object;
  }
  function decoded(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const [kind, content, keys] = value as [string, unknown, string[]];
    if (kind === 'undefined') return undefined;
    if (kind === 'again') return typeof content === 'number' ? objects[content] : undefined;
    if (typeof content === 'string') {
      if (kind === 'number') return Number(content);
      return kind === 'bigint' ? BigInt(content) : met(viewOf(kind, content));
    }
    if (!Array.isArray(content)) throw new TypeError('The data is malformed.');
    if (kind === 'numbers') return met(content);
    if (kind === 'list') {
      const list = met<unknown[]>([]);
      for (const item of content) list.push(decoded(item));
      return list;
    }
    if (kind === 'set') {
      const set = met(new Set());
      for (const item of content) set.add(decoded(item));
      return set;
    }
    if (kind === 'map') {
      const map = met(new Map());
      for (let index = 0; index < content.length; index += 2)
        map.set(decoded(content[index]), decoded(content[index + 1]));
      return map;
    }
    const object = met({});
    // Assigning would make a key named `__proto__` set the prototype.
    content.forEach((item, index) =>
      Object.defineProperty(object, keys[index], {
        value: decoded(item),
        writable: true,
        enumerable: true,
        configurable: true,
      }),
    );
    return object;
  }
  return decoded(JSON.parse(text));
}

function viewOf(kind: string, content: string): ArrayBufferView {
  const items = content === '' ? [] : content.split(',');
  if (kind === 'DataView') return new DataView(Uint8Array.from(items, Number).buffer);
  if (!TYPED_ARRAY.test(kind)) throw new TypeError('The data is malformed.');
  // Not every runtime has `Float16Array`, and each of its values is one of `Float32Array` too.
  const Kind = Reflect.get(globalThis, kind.replace('Float16', 'Float32')) as new (
    items: readonly string[],
  ) => TypedArray;
  return new Kind(items);
}
