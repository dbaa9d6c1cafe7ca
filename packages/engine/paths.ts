// Answers `searchPath`, for a unit and for a plan. The search itself is in kernel/paths.ts.
import { isWithin, MOUNTAIN } from '../core/grid.ts';
import { NO_UNIT } from '../core/units.ts';
import type { CallContext, DecisionContext, PlanContext } from './decision-context.ts';
import type { PathOptions, PathSearch, Point } from './strategy.ts';

/** What the kernel's `findPath` gives in place of a length, when `maxCells` has run out. Below 0 there is no path. */
const LIMIT_REACHED = -2;

export function searchPath(context: DecisionContext, goal: Point, options?: PathOptions): PathSearch {
  return search(context, context.slot, context, goal, options);
}

/** What none of the plan's units sees is taken off the board, and the search then sees everything. */
export function searchTeamPath(context: PlanContext, goal: Point, from: Point, options?: PathOptions): PathSearch {
  if (!from) throw new TypeError('A plan needs a cell to start from, as in team.pathTo(goal, unit).');
  const { board } = context.world;
  // The bot's own objects are read first, since a getter in one could look at the board.
  const [start, end, settings] = [{ x: from.x, y: from.y }, { x: +goal.x, y: +goal.y }, { ...options }];
  context.cellsSearched = 0;
  if (board.terrainAt(start.x, start.y) === MOUNTAIN) return { outcome: 'no-way', path: undefined, cellsSearched: 0 };
  return board.whileEmptied(context.sight.hiddenCells(), () => search(context, NO_UNIT, start, end, settings));
}

/** The search sees as far as the unit in the slot `seer`, or everywhere for `NO_UNIT`. */
function search(
  context: CallContext,
  seer: number,
  from: Point,
  { x, y }: Point,
  { within = 0, throughUnits = false, maxCells = Infinity }: PathOptions = {},
): PathSearch {
  const { kernel, columns, regions } = context.world;
  context.cellsSearched = 0;
  if (maxCells > 0 && isWithin(x - from.x, y - from.y, within)) {
    return { outcome: 'found', path: { cells: [], cost: 0 }, cellsSearched: 0 };
  }
  if (!regions.connect(from, +x, +y, Math.abs(within))) {
    return { outcome: 'no-way', path: undefined, cellsSearched: 0 };
  }
  const length = kernel.findPath(seer, from.x, from.y, x, y, within, throughUnits ? 1 : 0, maxCells);
  const cellsSearched = (context.cellsSearched = kernel.cellsSearched());
  if (length < 0) return { outcome: length === LIMIT_REACHED ? 'limit' : 'no-way', path: undefined, cellsSearched };
  const cells: Point[] = [];
  for (let step = length - 1; step >= 0; step--) {
    const place = columns.pathPlaces[step];
    cells.push({ x: place & 0xffff, y: place >> 16 });
  }
  return { outcome: 'found', path: { cells, cost: kernel.pathCost() }, cellsSearched };
}
