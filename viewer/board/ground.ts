import { FOREST, MOUNTAIN, SPRING, TERRAIN_NAMES, type Cell } from '../../packages/core/grid.ts';
import type { Stage } from '../../packages/core/stage.ts';
import type { Viewport } from './camera.ts';
import { dotOf, type BoardColors } from './colors.ts';
import type { Pen } from './pen.ts';

const GRID_FROM_CELL_PX = 8;

/** The backdrop, the terrain's colours and the grid, a dot at a time: the cost follows the screen, not the map. */
export function paintGround(dots: Uint32Array, view: Viewport, { terrain }: Stage, colors: BoardColors): void {
  const { screen, map, cell, left, top } = view;
  const shades = colors.ground.map((color) => dotOf(color));
  const [grid, edge] = [dotOf(colors.grid), dotOf(colors.edge)];
  const lineDots = view.cellPx >= GRID_FROM_CELL_PX ? Math.max(1, Math.floor(screen.dotsPerPx)) : 0;
  const [right, bottom] = [left + Math.floor(map.width * cell), top + Math.floor(map.height * cell)];
  const [firstX, endX] = [Math.max(0, left), Math.min(screen.width, right)];
  const fillRow = (y: number, color: number, from: number, to: number) =>
    dots.fill(color, y * screen.width + Math.max(0, from), y * screen.width + Math.min(screen.width, Math.max(0, to)));

  dots.fill(dotOf(colors.backdrop));
  let paintedRow = -1;
  for (let y = Math.max(0, top - 1); y <= Math.min(screen.height - 1, bottom); y++) {
    fillRow(y, edge, left - 1, right + 1);
    if (y < top || y === bottom) continue;
    const row = Math.floor((y - top) / cell);
    const start = y * screen.width;
    if (row > 0 && (y - top) % cell < lineDots) fillRow(y, grid, left, right);
    else if (row === paintedRow) dots.copyWithin(start, start - screen.width, start);
    else {
      paintedRow = row;
      for (let x = firstX; x < endX; x++) {
        const column = Math.floor((x - left) / cell);
        const onLine = column > 0 && (x - left) % cell < lineDots;
        dots[start + x] = onLine ? grid : shades[terrain[row * map.width + column]];
      }
    }
  }
}

/** Outlines around a cell's middle, in cells. Terrain has a shape as well as a colour. */
// oxfmt-ignore
const FEATURES: Record<number, readonly Cell[]> = {
  [FOREST]: [[0, -0.32], [0.17, -0.04], [0.09, -0.04], [0.25, 0.2], [0.04, 0.2], [0.04, 0.32], [-0.04, 0.32], [-0.04, 0.2], [-0.25, 0.2], [-0.09, -0.04], [-0.17, -0.04]],
  [MOUNTAIN]: [[-0.38, 0.28], [-0.1, -0.3], [0.08, 0.04], [0.18, -0.1], [0.38, 0.28]],
  [SPRING]: [[-0.08, -0.26], [0.08, -0.26], [0.08, -0.08], [0.26, -0.08], [0.26, 0.08], [0.08, 0.08], [0.08, 0.26], [-0.08, 0.26], [-0.08, 0.08], [-0.26, 0.08], [-0.26, -0.08], [-0.08, -0.08]],
};

export function paintTerrainFeatures(pen: Pen, { terrain, width }: Stage): void {
  const { columns, rows } = pen.view;
  const codes = new Set<number>();
  for (let y = rows[0]; y < rows[1]; y++) {
    for (let x = columns[0]; x < columns[1]; x++) {
      const code = terrain[y * width + x];
      if (!FEATURES[code]) continue;
      drawFeature(pen, code, [x, y]);
      codes.add(code);
    }
  }
  listTerrain(pen, codes);
}

export function drawFeature(pen: Pen, code: number, [x, y]: Cell): void {
  pen.line(...FEATURES[code].map(([dx, dy]): Cell => [x + dx, y + dy])).fill(pen.colors.feature[code]);
}

const terrainCodesByStage = new WeakMap<Stage, readonly number[]>();

/** From far out there are too many cells to look through for each picture, so the key lists the whole map's terrain. */
export function listAllTerrain(pen: Pen, stage: Stage): void {
  const codes =
    terrainCodesByStage.get(stage) ?? [FOREST, MOUNTAIN, SPRING].filter((code) => stage.terrain.includes(code));
  terrainCodesByStage.set(stage, codes);
  listTerrain(pen, codes);
}

function listTerrain({ marks }: Pen, codes: Iterable<number>): void {
  for (const code of codes) {
    const name = TERRAIN_NAMES[code];
    if (name !== 'plain') marks.list({ name });
  }
}
