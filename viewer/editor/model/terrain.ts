import { ArenaError } from '../../../packages/core/errors.ts';
import { PLAIN, TERRAIN_MARKS, type Cell } from '../../../packages/core/grid.ts';
import { LIMITS } from '../../../packages/core/limits.ts';
import type { Scenario } from '../../../packages/scenario/scenario.ts';

type GameMap = Scenario['map'];

export const PLAIN_MARK = TERRAIN_MARKS[PLAIN];

export function markAt({ rows }: GameMap, x: number, y: number): string {
  return rows?.[y]?.[x] ?? PLAIN_MARK;
}

export function rowsOf({ width, height, rows }: GameMap): readonly string[] {
  return rows ?? Array.from({ length: height }, () => PLAIN_MARK.repeat(width));
}

/** A map that is all plain is written as its size alone. */
export function mapOf(width: number, height: number, markOf: (x: number, y: number) => string): GameMap {
  if (width * height > LIMITS.yamlBytes) {
    throw new ArenaError('limit', `Terrain on a map of ${width} × ${height} is past the limit of 1 MiB of YAML.`);
  }
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_cell, x) => markOf(x, y)).join(''),
  );
  const plainRow = PLAIN_MARK.repeat(width);
  return rows.every((row) => row === plainRow) ? { width, height } : { width, height, rows };
}

export function painted(map: GameMap, cells: readonly Cell[], terrain: number): GameMap {
  const mark = TERRAIN_MARKS[terrain];
  const changed = new Set(cells.filter(([x, y]) => markAt(map, x, y) !== mark).map(([x, y]) => y * map.width + x));
  if (changed.size === 0) return map;
  return mapOf(map.width, map.height, (x, y) => (changed.has(y * map.width + x) ? mark : markAt(map, x, y)));
}

/** Keeps the top left corner. */
export function resized(map: GameMap, width: number, height: number): GameMap {
  return map.rows ? mapOf(width, height, (x, y) => markAt(map, x, y)) : { width, height };
}
