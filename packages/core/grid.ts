export { directionAlong } from './steps.ts';

/** `[x, y]`, from `[0, 0]` at the top left. */
export type Cell = readonly [x: number, y: number];

export const TERRAIN_NAMES = ['plain', 'forest', 'mountain', 'spring'] as const;
export type TerrainName = (typeof TERRAIN_NAMES)[number];
/** A map's characters, in the order of the terrain codes. */
export const TERRAIN_MARKS = '.f#+';
export const PLAIN = 0;
export const FOREST = 1;
export const MOUNTAIN = 2;
export const SPRING = 3;

/** Directions run clockwise from east, so the even ones are the four of `moves: 4`. */
export const STEP_X = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1, 0);
export const STEP_Y = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1, 0);
export const NO_DIRECTION = 8;

export function squaredLength(dx: number, dy: number): number {
  return dx * dx + dy * dy;
}

/** The test for range, reach, radius and vision. */
export function isWithin(dx: number, dy: number, distance: number): boolean {
  return dx * dx + dy * dy <= distance * distance;
}
