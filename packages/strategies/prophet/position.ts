import type { Point } from '../../engine/strategy.ts';

export interface Fighter extends Point {
  readonly hp: number;
}

/** All that can change in the prophet's picture of the world. Its own cell and hp come first. */
export interface Position extends Fighter {
  /** It has just entered a forest, and loses its next turn. */
  readonly isSlowed: boolean;
  /** A bit for each nearby crystal that it has taken. */
  readonly taken: number;
  readonly foes: readonly Fighter[];
}

/**
 * Zobrist hashing gives each value of each feature a fixed random number. A table of them would be too large for
 * the biggest maps, so each is made on demand by scrambling the pair.
 */
function zobristKey(feature: number, value: number): number {
  let bits = Math.imul(feature + 1, 0x9e3779b9) ^ value;
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return bits ^ (bits >>> 15);
}

function fighterKey(index: number, { x, y, hp }: Fighter): number {
  return zobristKey(3 + 2 * index, (y << 16) | x) ^ zobristKey(4 + 2 * index, hp);
}

/** The XOR of the keys of a position's features, so the order of the moves that led to it does not matter. */
export function zobristHash(position: Position, roundsLeft: number): number {
  let hash = zobristKey(0, roundsLeft) ^ zobristKey(1, +position.isSlowed) ^ zobristKey(2, position.taken);
  hash ^= fighterKey(0, position);
  for (const [index, foe] of position.foes.entries()) hash ^= fighterKey(index + 1, foe);
  return hash;
}

function isSameFighter(a: Fighter, b: Fighter): boolean {
  return a.x === b.x && a.y === b.y && a.hp === b.hp;
}

export function isSamePosition(a: Position, b: Position): boolean {
  return (
    isSameFighter(a, b) &&
    a.isSlowed === b.isSlowed &&
    a.taken === b.taken &&
    a.foes.every((foe, index) => isSameFighter(foe, b.foes[index]))
  );
}
