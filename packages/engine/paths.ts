import { isWithin } from '../core/grid.ts';
import type { DecisionContext } from './decision-context.ts';
import type { PathOptions, PathSearch, Point } from './strategy.ts';

/** What the kernel's `findPath` gives in place of a length, when `maxCells` has run out. Below 0 there is no path. */
const LIMIT_REACHED = -2;

/** Answers `view.searchPath`. The search itself is in kernel/paths.ts. */
export function searchPath(
  context: DecisionContext,
  goal: Point,
  { within = 0, throughUnits = false, maxCells = Infinity }: PathOptions = {},
): PathSearch {
  const { kernel, columns, regions } = context.world;
  const [x, y] = [goal.x, goal.y];
  context.cellsSearched = 0;
  if (maxCells > 0 && isWithin(x - context.x, y - context.y, within)) {
    return { outcome: 'found', path: { cells: [], cost: 0 }, cellsSearched: 0 };
  }
  if (!regions.connect(context, +x, +y, Math.abs(within))) {
    return { outcome: 'no-way', path: undefined, cellsSearched: 0 };
  }
  const length = kernel.findPath(context.slot, x, y, within, throughUnits ? 1 : 0, maxCells);
  const cellsSearched = (context.cellsSearched = kernel.cellsSearched());
  if (length < 0) return { outcome: length === LIMIT_REACHED ? 'limit' : 'no-way', path: undefined, cellsSearched };
  const cells: Point[] = [];
  for (let step = length - 1; step >= 0; step--) {
    const place = columns.pathPlaces[step];
    cells.push({ x: place & 0xffff, y: place >> 16 });
  }
  return { outcome: 'found', path: { cells, cost: kernel.pathCost() }, cellsSearched };
}
