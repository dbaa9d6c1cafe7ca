import type { Point } from '../../engine/strategy.ts';
import { stepsOf } from './cells.ts';
import type { HeroView } from './goal.ts';

/** A cell that a flood has reached, with the cheapest way back to where the flood began. */
export interface Reached extends Point {
  readonly cost: number;
  readonly previous?: Reached;
}

export interface Flood {
  /** The first cell that met the test, if any did. */
  readonly found: Reached | undefined;
  readonly cellsSearched: number;
  /** Every cell that costs less than this has been reached. */
  readonly frontierCost: number;
  costAt(cell: Point): number | undefined;
}

export function entryCost(view: HeroView, cell: Point): number {
  const terrain = view.terrainAt(cell);
  if (terrain === 'mountain') return Infinity;
  return terrain === 'forest' ? view.params.forestCost : 1;
}

/**
 * Dijkstra's algorithm: visits cells from the cheapest up, until one is the goal. Costs are small whole numbers, so
 * the priority queue is a list of cells for each cost. With no forest, that is exactly breadth-first search.
 */
export function flood(
  view: HeroView,
  start: Point,
  isGoal: (cell: Reached) => boolean,
  isBarred?: (cell: Point) => boolean,
): Flood {
  const { width, height, moves } = view.rules;
  const costs = new Map([[start.y * width + start.x, 0]]);
  const queue: Reached[][] = [[{ x: start.x, y: start.y, cost: 0 }]];
  const costAt = (cell: Point) => costs.get(cell.y * width + cell.x);
  let cellsSearched = 0;

  // A step's cost depends only on the cell entered, so the first way found into a cell is the cheapest.
  function spreadFrom(previous: Reached): void {
    for (const step of stepsOf(moves)) {
      const x = previous.x + step.x;
      const y = previous.y + step.y;
      if (x < 0 || y < 0 || x >= width || y >= height || costs.has(y * width + x)) continue;
      const cost = previous.cost + entryCost(view, { x, y });
      if (cost === Infinity || isBarred?.({ x, y })) continue;
      costs.set(y * width + x, cost);
      (queue[cost] ??= []).push({ x, y, cost, previous });
    }
  }

  for (let cost = 0; cost < queue.length; cost++) {
    for (const cell of queue[cost] ?? []) {
      cellsSearched++;
      const found = isGoal(cell) ? cell : undefined;
      if (found || cellsSearched >= view.params.searchCells)
        return { found, cellsSearched, frontierCost: cost, costAt };
      spreadFrom(cell);
    }
  }
  return { found: undefined, cellsSearched, frontierCost: queue.length, costAt };
}

/** The cells from the first step to `end`. */
export function wayTo(end: Reached): Point[] {
  const cells: Point[] = [];
  for (let cell = end; cell.previous; cell = cell.previous) cells.push({ x: cell.x, y: cell.y });
  return cells.reverse();
}
