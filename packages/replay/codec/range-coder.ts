import { damaged } from '../damage.ts';

// Every quantity stays below 2^30, so that engines keep it as a small integer.
const FIRST_RANGE = 1 << 24;
const MIN_RANGE = 1 << 21;
const START_BYTES = 3;

/** A context holds the chance of a 0 in 65,536ths, above a byte that counts its uses. */
const EVEN_CHANCE = 0x8000 << 8;
const MAX_USES = 255;
/** A young context learns fast, as a plain average would. */
const RATES = Int32Array.from({ length: MAX_USES + 1 }, (_, uses) => Math.floor(0x4000 / (uses + 1.5)));

/** The contexts that one kind of number takes: 32 for its length, and 8 for the top bits of each length. */
export const NUMBER_CONTEXTS = 32 + 33 * 8;
export const SIGNED_CONTEXTS = NUMBER_CONTEXTS + 2;

export function createContexts(count: number): Int32Array {
  return new Int32Array(count).fill(EVEN_CHANCE);
}

/**
 * An adaptive binary range coder that runs both ways, so that each model is written once. Every method takes the
 * value to write and returns the value that the stream holds; a decoder ignores the value that it is given.
 */
export class RangeCoder {
  readonly decoding: boolean;
  private bytes: Uint8Array;
  private position: number;
  private range = FIRST_RANGE;
  /** Writing, the part of the interval's start that is not yet in `bytes`. Reading, how far into it the stream is. */
  private low = 0;

  /** With `coded` it reads, and without it writes. */
  constructor(coded?: Uint8Array) {
    this.decoding = coded !== undefined;
    this.bytes = coded ?? new Uint8Array(1024);
    this.position = 0;
    if (coded) for (let read = 0; read < START_BYTES; read++) this.low = (this.low << 8) | this.nextByte();
  }

  get sizeBytes(): number {
    return this.position;
  }

  bit(contexts: Int32Array, context: number, bit: number): number {
    const state = contexts[context];
    const chance = state >> 8;
    const uses = state & 255;
    const bound = (this.range >> 12) * ((chance >> 4) | 1);
    if (this.decoding) bit = this.low >= bound ? 1 : 0;
    if (bit === 0) {
      this.range = bound;
      contexts[context] = state + ((((0xffff - chance) * RATES[uses] + 0x3fff) >> 14) << 8) + (uses < MAX_USES ? 1 : 0);
    } else {
      this.low += this.decoding ? -bound : bound;
      this.range -= bound;
      contexts[context] = state - (((chance * RATES[uses] + 0x3fff) >> 14) << 8) + (uses < MAX_USES ? 1 : 0);
    }
    if (this.range < MIN_RANGE) this.widen();
    return bit;
  }

  flag(contexts: Int32Array, context: number, holds: boolean): boolean {
    return this.bit(contexts, context, holds ? 1 : 0) === 1;
  }

  /** The low `count` bits of `value` at even odds, highest first. */
  raw(count: number, value: number): number {
    let result = 0;
    for (let shift = count - 1; shift >= 0; shift--) {
      this.range >>= 1;
      const bit = this.decoding ? (this.low >= this.range ? 1 : 0) : (value >> shift) & 1;
      this.low += (this.decoding ? -bit : bit) * this.range;
      result = (result << 1) | bit;
      if (this.range < MIN_RANGE) this.widen();
    }
    return result;
  }

  /** The low `count` bits of `value`, each in the context of those above it. Takes `2 ** count` contexts. */
  tree(contexts: Int32Array, first: number, count: number, value: number): number {
    let node = 1;
    for (let shift = count - 1; shift >= 0; shift--)
      node = 2 * node + this.bit(contexts, first + node, (value >> shift) & 1);
    return node - (1 << count);
  }

  /** From 0 to 2^31 - 1: its length in bits, in unary, then the bits below its leading 1. */
  number(contexts: Int32Array, first: number, value: number): number {
    const wanted = 32 - Math.clz32(value);
    let length = 0;
    while (length < 31 && this.bit(contexts, first + length, length < wanted ? 1 : 0) === 1) length++;
    if (length < 2) return length;
    const rawBits = Math.max(0, length - 4);
    const treeBits = length - 1 - rawBits;
    const top = this.tree(contexts, first + 32 + 8 * length, treeBits, value >> rawBits);
    return (((1 << treeBits) | top) << rawBits) | this.raw(rawBits, value);
  }

  /** Any 32-bit integer: whether it is other than 0, whether it is negative, and its size less 1. */
  signed(contexts: Int32Array, first: number, value: number): number {
    if (!this.flag(contexts, first, value !== 0)) return 0;
    const negative = this.flag(contexts, first + 1, value < 0);
    const size = this.number(contexts, first + 2, negative ? ~value : value - 1);
    return negative ? ~size : (size + 1) | 0;
  }

  /** Ends writing, and returns the stream. */
  finish(): Uint8Array {
    for (let written = 0; written < START_BYTES; written++) this.writeByte();
    return this.bytes.subarray(0, this.position);
  }

  private widen(): void {
    do {
      if (this.decoding) this.low = (this.low << 8) | this.nextByte();
      else this.writeByte();
      this.range <<= 8;
    } while (this.range < MIN_RANGE);
  }

  private nextByte(): number {
    if (this.position >= this.bytes.length) throw damaged('a chunk ends too soon');
    return this.bytes[this.position++];
  }

  /** Moves all but the last 16 bits of `low` into a new byte, carrying into those before it. */
  private writeByte(): void {
    if (this.position === this.bytes.length) {
      const grown = new Uint8Array(2 * this.position);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    for (let carry = this.low >> 16, place = this.position++; carry > 0; carry >>= 8, place--) {
      carry += this.bytes[place];
      this.bytes[place] = carry;
    }
    this.low = (this.low & 0xffff) << 8;
  }
}
