// Format 1 stores a turn briefly if it is what these functions predict. They are copies of the game's rules as they
// stood when the format was released, and must never change: if the game does, more turns are stored in full.
import { moves } from './host.ts';

export const NO_DIRECTION = 8;

/** By direction, which runs clockwise from east. */
export const STEP_X: StaticArray<i8> = [1, 1, 0, -1, -1, -1, 0, 1, 0];
export const STEP_Y: StaticArray<i8> = [0, 1, 1, 1, 0, -1, -1, -1, 0];
const DIRECTION_BY_SIGNS: StaticArray<u8> = [5, 6, 7, 4, 8, 0, 3, 2, 1];

/** The direction with the signs of `(dx, dy)`. */
export function toward(dx: i32, dy: i32): i32 {
  return DIRECTION_BY_SIGNS[3 * (i32(dy > 0) + i32(dy >= 0)) + i32(dx > 0) + i32(dx >= 0)];
}

/** The step of a unit whose target lies at `(dx, dy)`. With 4 moves it takes the longer axis, x on a tie. */
export function usualStep(dx: i32, dy: i32): i32 {
  if (moves === 4) {
    const isAlongX = dx * dx >= dy * dy;
    dx = select(dx, 0, isAlongX);
    dy = select(0, dy, isAlongX);
  }
  return toward(dx, dy);
}

/** The step of a unit that is blocked, in the round with this key. */
export function usualSidestep(key: i32, id: i32): i32 {
  return (mix(mix(id ^ key) + key + 2 * 0x9e3779b9) >>> 29) & select(6, 7, moves === 4);
}

/** A float, as the quotient can pass 32 bits. */
export function usualDamage(atk: i32, def: i32): f64 {
  return atk > 0 ? max(1.0, floor((f64(atk) * 25) / (f64(def) + 25))) : 0;
}

/** The low 32 bits of a whole number, or 0 for infinity. */
export function wrap(value: f64): i32 {
  return isFinite(value) ? i32(i64(value)) : 0;
}

function mix(bits: i32): i32 {
  bits = (bits ^ (bits >>> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >>> 13)) * 0xc2b2ae35;
  return bits ^ (bits >>> 16);
}
