// The kernel compiles this file too, so it keeps to what TypeScript and AssemblyScript share.
import { mix } from './shuffle.ts';

/** Each use of chance has a stream of its own, so that none disturbs another. Stream 0 is the shuffle's. */
export const UNIT_STREAM = 1;
export const SPAWNER_STREAM = 2;
export const CRYSTAL_STREAM = 3;

const GOLDEN_RATIO_BITS: i32 = 0x9e3779b9 | 0;

/**
 * Draw number `nth` of `id` in the round with this `key`, as a signed 32-bit integer.
 */
export function draw(key: i32, stream: i32, id: i32, nth: i32): i32 {
  const salt = (key + Math.imul(nth * 4 + stream + 1, GOLDEN_RATIO_BITS)) | 0;
  return mix((mix(id ^ key) + salt) | 0);
}

/** A draw as a fraction in [0, 1). */
export function fractionOf(bits: number): number {
  return (bits >>> 0) / 0x1_0000_0000;
}

/** A draw as a whole number in [0, bound). */
export function below(bits: number, bound: number): number {
  return Math.floor(fractionOf(bits) * bound);
}

/** The direction that a blocked pawn tries: the top bits of its first draw. */
export function sidestepDirection(key: i32, id: i32, moves: i32): i32 {
  return (draw(key, UNIT_STREAM, id, 0) >>> 29) & (moves === 4 ? 6 : 7);
}
