// The kernel compiles this file too, so it keeps to what TypeScript and AssemblyScript share.

const DIRECTION_BY_SIGNS: i32[] = [5, 6, 7, 4, 8, 0, 3, 2, 1];

/** The one step that heads along `(dx, dy)`. With 4 moves it takes the longer axis, x on a tie. */
export function directionAlong(dx: i32, dy: i32, moves: i32): i32 {
  if (moves === 4) {
    if (Math.abs(dx) >= Math.abs(dy)) dy = 0;
    else dx = 0;
  }
  const column = (+(dx > 0) as i32) + +(dx >= 0);
  const row = (+(dy > 0) as i32) + +(dy >= 0);
  return DIRECTION_BY_SIGNS[row * 3 + column];
}
