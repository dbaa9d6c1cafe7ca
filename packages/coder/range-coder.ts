// An adaptive binary range coder. A context is named by its index in `contexts`.
import { allocate } from './columns.ts';
import { ENDS_TOO_SOON, refuse } from './host.ts';

const FIRST_RANGE = 1 << 24;
const MIN_RANGE = 1 << 21;
const START_BYTES = 3;

/** A context holds the chance of a 0 in 65,536ths, above a byte that counts its uses. */
const EVEN_CHANCE = 0x8000 << 8;
const MAX_USES = 255;
const MAX_CONTEXTS = 8192;

/** The contexts that one kind of number takes: 32 for its length, and 8 for the top bits of each length. */
export const NUMBER_CONTEXTS = 32 + 33 * 8;
export const SIGNED_CONTEXTS = NUMBER_CONTEXTS + 2;

const contexts = changetype<StaticArray<i32>>(memory.data(4 * MAX_CONTEXTS));
let contextsInUse = 0;

/** How fast a context learns, by its uses. A young one learns fast, as a plain average would. */
const rates = changetype<StaticArray<i32>>(memory.data(4 * (MAX_USES + 1)));
for (let uses = 0; uses <= MAX_USES; uses++) rates[uses] = 0x8000 / (2 * uses + 3);

let capacity = 1024;
let bytes = allocate<u8>(capacity);
/** Of the decoder's stream. */
let length = 0;
let position = 0;
let range = FIRST_RANGE;
/** Encoding, the part of the interval's start that is not yet in `bytes`. Decoding, how far into it the stream is. */
let low = 0;

/** Returns the first of `count` new contexts. */
export function newContexts(count: i32): i32 {
  const first = contextsInUse;
  contextsInUse += count;
  if (contextsInUse > MAX_CONTEXTS) unreachable();
  for (let context = first; context < contextsInUse; context++) contexts[context] = EVEN_CHANCE;
  return first;
}

/** Gives back the contexts from `first` on. */
export function releaseContexts(first: i32 = 0): void {
  contextsInUse = first;
}

/** Returns where the host is to put the next stream to decode. */
export function reserveRange(sizeBytes: i32): usize {
  if (sizeBytes > capacity) bytes = allocate<u8>((capacity = max(sizeBytes, 2 * capacity)));
  length = sizeBytes;
  return rangeAddress();
}

export function rangeAddress(): usize {
  return changetype<usize>(bytes);
}

/** The bytes coded so far. */
export function rangeBytes(): i32 {
  return position;
}

export function startRange(): void {
  position = low = 0;
  range = FIRST_RANGE;
  if (DECODING) for (let read = 0; read < START_BYTES; read++) readByte();
}

export function finishRange(): void {
  for (let written = 0; written < START_BYTES; written++) writeByte();
}

export function codeBit(context: i32, bit: i32): i32 {
  const state = contexts[context];
  const chance = state >> 8;
  const uses = state & 255;
  const bound = (range >> 12) * ((chance >> 4) | 1);
  if (DECODING) bit = i32(low >= bound);
  // A bit is hard to foresee, so both outcomes are worked out and one is selected without a branch.
  const shift = (select(chance, 0xffff - chance, bit) * rates[uses] + 0x3fff) >> 14;
  contexts[context] = state + (select(-shift, shift, bit) << 8) + i32(uses < MAX_USES);
  low += (DECODING ? -bound : bound) & -bit;
  range = select(range - bound, bound, bit);
  if (range < MIN_RANGE) widen();
  return bit;
}

export function codeFlag(context: i32, holds: bool): bool {
  return codeBit(context, i32(holds)) !== 0;
}

/** The low `count` bits of `value` at even odds, highest first. */
export function codeRaw(count: i32, value: i32): i32 {
  let coded = 0;
  for (let shift = count - 1; shift >= 0; shift--) {
    range >>= 1;
    const bit = DECODING ? i32(low >= range) : (value >> shift) & 1;
    low += (DECODING ? -range : range) & -bit;
    coded = (coded << 1) | bit;
    if (range < MIN_RANGE) widen();
  }
  return coded;
}

/** The low `count` bits of `value`, each in the context of those above it. Takes `2 ** count` contexts. */
export function codeTree(first: i32, count: i32, value: i32): i32 {
  let node = 1;
  for (let shift = count - 1; shift >= 0; shift--) node = 2 * node + codeBit(first + node, (value >> shift) & 1);
  return node - (1 << count);
}

/** From 0 to 2^31 - 1: its length in bits, in unary, then the bits below its leading 1. */
export function codeNumber(first: i32, value: i32): i32 {
  const wanted = 32 - clz(value);
  let bits = 0;
  while (bits < 31 && codeFlag(first + bits, bits < wanted)) bits++;
  if (bits < 2) return bits;
  const rawBits = max(0, bits - 4);
  const treeBits = bits - 1 - rawBits;
  const top = codeTree(first + 32 + 8 * bits, treeBits, value >> rawBits);
  return (((1 << treeBits) | top) << rawBits) | codeRaw(rawBits, value);
}

/** Any 32-bit integer: whether it is other than 0, whether it is negative, and its size less 1. */
export function codeSigned(first: i32, value: i32): i32 {
  if (!codeFlag(first, value !== 0)) return 0;
  const isNegative = codeFlag(first + 1, value < 0);
  const size = codeNumber(first + 2, select(~value, value - 1, isNegative));
  return select(~size, size + 1, isNegative);
}

function widen(): void {
  do {
    if (DECODING) readByte();
    else writeByte();
    range <<= 8;
  } while (range < MIN_RANGE);
}

function readByte(): void {
  if (position >= length) refuse(ENDS_TOO_SOON);
  low = (low << 8) | bytes[position++];
}

/** Moves all but the last 16 bits of `low` into a new byte, carrying into those before it. */
function writeByte(): void {
  if (position === capacity) bytes = changetype<StaticArray<u8>>(heap.realloc(rangeAddress(), (capacity *= 2)));
  bytes[position] = 0;
  for (let carry = low >> 16, place = position++; carry > 0; carry >>= 8, place--) {
    carry += bytes[place];
    bytes[place] = u8(carry);
  }
  low = (low & 0xffff) << 8;
}
