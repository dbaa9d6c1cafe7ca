import { MOUNTAIN, PLAIN, TERRAIN_NAMES, type Cell } from '../../../packages/core/grid.ts';
import type { Scenario, Shape, Spawner } from '../../../packages/scenario/scenario.ts';
import { moved, teamCount, type TeamUnit } from './pieces.ts';
import type { Preview } from './preview.ts';
import { cutGroups, isSameCell, shapesOf } from './shapes.ts';
import { painted } from './terrain.ts';

/** Each tool, and the key that picks it. */
export const TOOLS = {
  select: 'V',
  unit: 'U',
  line: 'L',
  circle: 'C',
  rect: 'R',
  spawner: 'S',
  forest: 'F',
  mountain: 'M',
  spring: 'P',
  erase: 'E',
} as const;

export type Tool = keyof typeof TOOLS;
export const TOOL_NAMES = Object.keys(TOOLS) as Tool[];

/** What the tools place. */
export interface Brush extends Pick<Spawner, 'delay' | 'count'> {
  readonly unit: TeamUnit;
}

/** The scenario after a tool has been drawn along `path`. */
export function stroked(preview: Preview, tool: Tool, path: readonly Cell[], brush: Brush): Scenario {
  const { scenario } = preview;
  const [from, to] = [path[0], path.at(-1)!];
  const cells = [...new Map(path.map((cell) => [cell.join(), cell])).values()];
  const withGroups = (shapes: readonly Shape[]) => ({
    ...scenario,
    units: [...scenario.units, ...shapes.map((shape) => ({ ...shape, ...brush.unit }))],
  });
  const isFree = (cell: Cell) => preview.terrainAt(cell) !== MOUNTAIN && !preview.pieceAt(cell);

  switch (tool) {
    case 'select': {
      const piece = preview.pieceAt(from);
      return piece ? moved(scenario, piece, [to[0] - from[0], to[1] - from[1]]) : scenario;
    }
    case 'unit':
      return withGroups(shapesOf(cells.filter(isFree)));
    case 'line':
    case 'circle':
    case 'rect':
      return withGroups(isSameCell(from, to) ? shapesOf([from].filter(isFree)) : [shapeBetween(tool, from, to)]);
    case 'spawner':
      return withSpawner(preview, to, brush);
    case 'erase':
      return erased(preview, cells);
    default:
      return { ...scenario, map: painted(scenario.map, cells, TERRAIN_NAMES.indexOf(tool)) };
  }
}

function shapeBetween(tool: 'line' | 'circle' | 'rect', from: Cell, to: Cell): Shape {
  if (tool === 'line') return { line: { from, to } };
  if (tool === 'rect') return { rect: { from, to, step: 1 } };
  // Rounded up to a half, so that the cell under the pointer is inside.
  return { circle: { center: from, radius: Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1])) / 2 } };
}

/** A shape skips a spawner's cell when it is laid out. A lone unit on that cell is removed. */
function withSpawner(preview: Preview, at: Cell, { delay, count, unit }: Brush): Scenario {
  const { scenario } = preview;
  if (preview.terrainAt(at) === MOUNTAIN || preview.pieceAt(at)?.list === 'spawners') return scenario;
  const team = unit.team === 'each' ? teamCount(scenario) : unit.team;
  return {
    ...scenario,
    units: scenario.units.filter((group) => !('at' in group && isSameCell(group.at, at))),
    spawners: [...scenario.spawners, { at, delay, count, unit: { ...unit, team } }],
  };
}

/** Erases units and spawners first. Their terrain is erased by a second stroke. */
function erased(preview: Preview, cells: readonly Cell[]): Scenario {
  const { scenario } = preview;
  const { width } = scenario.map;
  const taken = new Set(cells.map(([x, y]) => y * width + x));
  const isTaken = (x: number, y: number) => x >= 0 && x < width && taken.has(y * width + x);
  return {
    ...scenario,
    map: painted(
      scenario.map,
      cells.filter((cell) => !preview.pieceAt(cell)),
      PLAIN,
    ),
    units: cutGroups(scenario, isTaken),
    spawners: scenario.spawners.filter(({ at }) => !isTaken(...at)),
  };
}
