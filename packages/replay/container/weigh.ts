import { damaged } from '../damage.ts';

const MAX_DEPTH = 32;

/** Generous guesses of the memory that a decoded value takes, in bytes. */
const SCALAR_WEIGHT = 16;
const STRING_WEIGHT = 40;
const CONTAINER_WEIGHT = 80;
const BINARY_WEIGHT = 200;
/** Objects share the keys that they have in common, while each new one costs a string and a hidden class. */
const NEW_KEY_WEIGHT = 200;

const SCALAR = 0;
const STRING = 1;
const BINARY = 2;
const ARRAY = 3;
const MAP = 4;

/** By first byte: the type, and the bytes that follow with its value or length. Extensions are absent. */
const LONG_FORMS = new Map<number, readonly [type: number, widthBytes: number]>([
  ...[0xc0, 0xc2, 0xc3].map((first) => [first, [SCALAR, 0]] as const),
  ...[4, 8, 1, 2, 4, 8, 1, 2, 4, 8].map((width, index) => [0xca + index, [SCALAR, width]] as const),
  ...[1, 2, 4].map((width, index) => [0xc4 + index, [BINARY, width]] as const),
  ...[1, 2, 4].map((width, index) => [0xd9 + index, [STRING, width]] as const),
  ...[2, 4].map((width, index) => [0xdc + index, [ARRAY, width]] as const),
  ...[2, 4].map((width, index) => [0xde + index, [MAP, width]] as const),
]);

/**
 * Guesses the memory that decoding one msgpack value would take, without decoding it, and gives up once that
 * passes `maxWeight`. It refuses what the format forbids: extensions, deep nesting and keys that are not strings.
 */
export function weigh(bytes: Uint8Array, maxWeight: number): number {
  const walk = new Walk(bytes, maxWeight);
  walk.value(0, false);
  if (walk.weight <= maxWeight && walk.position !== bytes.length) throw malformed();
  return walk.weight;
}

function malformed(): Error {
  return damaged('it holds something other than plain MessagePack');
}

class Walk {
  position = 0;
  weight = 0;
  private length = 0;
  private readonly recentKeys: number[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly maxWeight: number,
  ) {}

  value(depth: number, isKey: boolean): void {
    const type = this.head();
    const { length } = this;
    if (this.position + length > this.bytes.length || (isKey && type !== STRING)) throw malformed();
    if (type === ARRAY || type === MAP) return this.items(type === MAP, length, depth + 1);
    if (isKey) this.weight += this.keyWeight(length);
    else if (type === STRING) this.weight += STRING_WEIGHT + 2 * length;
    else this.weight += type === BINARY ? BINARY_WEIGHT : SCALAR_WEIGHT;
    this.position += length;
  }

  private items(keyed: boolean, count: number, depth: number): void {
    if (depth > MAX_DEPTH) throw damaged(`its data nests more than ${MAX_DEPTH} deep`);
    this.weight += CONTAINER_WEIGHT;
    for (let item = 0; item < count && this.weight <= this.maxWeight; item++) {
      if (keyed) this.value(depth, true);
      this.value(depth, false);
    }
  }

  /** Steps over a value's head, returns its type, and leaves the count of its bytes or items in `length`. */
  private head(): number {
    if (this.position >= this.bytes.length) throw malformed();
    const first = this.bytes[this.position++];
    this.length = 0;
    if (first < 0x80 || first >= 0xe0) return SCALAR;
    if (first < 0xc0) {
      this.length = first & (first < 0xa0 ? 15 : 31);
      return first < 0x90 ? MAP : first < 0xa0 ? ARRAY : STRING;
    }
    const form = LONG_FORMS.get(first);
    if (!form || this.position + form[1] > this.bytes.length) throw malformed();
    if (form[0] === SCALAR) this.length = form[1];
    else for (let left = form[1]; left > 0; left--) this.length = this.length * 256 + this.bytes[this.position++];
    return form[0];
  }

  private keyWeight(length: number): number {
    let hash = length;
    for (let index = 0; index < length; index++) hash = Math.imul(hash ^ this.bytes[this.position + index], 0x9e3779b1);
    if (this.recentKeys.includes(hash)) return 0;
    if (this.recentKeys.unshift(hash) > 64) this.recentKeys.pop();
    return NEW_KEY_WEIGHT + 2 * length;
  }
}
