import type { Point, View } from '../../engine/strategy.ts';

export type Unit = View['self'];

const STRAIGHT_STEPS: readonly Point[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];
const ALL_STEPS: readonly Point[] = [
  ...STRAIGHT_STEPS,
  { x: 1, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: -1 },
  { x: 1, y: -1 },
];

export function stepsOf(moves: 4 | 8): readonly Point[] {
  return moves === 4 ? STRAIGHT_STEPS : ALL_STEPS;
}

/** A bare copy, so that memory does not hold a whole unit. */
export function cellOf({ x, y }: Point): Point {
  return { x, y };
}

export function isSameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function squaredDistance(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return dx * dx + dy * dy;
}

export function isNear(a: Point, b: Point, distance: number): boolean {
  return squaredDistance(a, b) <= distance * distance;
}

/** The pawn's step, which ignores what is in the way. */
export function stepToward(from: Point, to: Point, moves: 4 | 8): Point {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  if (moves === 8) return { x: from.x + Math.sign(dx), y: from.y + Math.sign(dy) };
  if (Math.abs(dx) >= Math.abs(dy)) return { x: from.x + Math.sign(dx), y: from.y };
  return { x: from.x, y: from.y + Math.sign(dy) };
}

/** Whether the pawn's steps from one cell to another meet none of these kinds of terrain. */
export function isWalkClear(view: View, from: Point, to: Point, obstacles: readonly string[]): boolean {
  for (let cell = from; !isSameCell(cell, to);) {
    cell = stepToward(cell, to, view.rules.moves);
    if (obstacles.includes(view.terrainAt(cell))) return false;
  }
  return true;
}

export function freeNeighbours(view: View): Point[] {
  return view.neighbours().filter(view.isFree);
}
