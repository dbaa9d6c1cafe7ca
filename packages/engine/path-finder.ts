import { FOREST, isWithin, squaredLength, STEP_X, STEP_Y } from '../core/grid.ts';
import type { Stage } from '../core/stage.ts';
import { CellHeap } from './cell-heap.ts';
import type { Path, Point } from './strategy.ts';

/** Above any squared distance on a map, so that distance only breaks ties between equal costs. */
const COST_WEIGHT = 2 ** 26;

export interface PathQuery {
  readonly from: Point;
  readonly goal: Point;
  readonly within: number;
  readonly maxCells: number;
  /** False off the map. */
  canEnter(this: void, x: number, y: number): boolean;
}

/** A* over the map. Its tables are scratch space, reused so that a search costs only the cells that it visits. */
export class PathFinder {
  private readonly stage: Stage;
  /** By cell. The others hold only where `reachedIn` is the current search. */
  private readonly reachedIn: Uint32Array;
  private readonly costs: Int32Array;
  private readonly arrivals: Uint8Array;
  private search = 0;

  constructor(stage: Stage) {
    this.stage = stage;
    this.reachedIn = new Uint32Array(stage.terrain.length);
    this.costs = new Int32Array(stage.terrain.length);
    this.arrivals = new Uint8Array(stage.terrain.length);
  }

  find(query: PathQuery): Path | undefined {
    const { from, goal, within, maxCells, canEnter } = query;
    const { reachedIn, costs, arrivals } = this;
    const { width, moves, terrain } = this.stage;
    const search = ++this.search;
    const open = new CellHeap();
    const start = from.y * width + from.x;
    reachedIn[start] = search;
    costs[start] = 0;
    open.push(start, 0);
    for (let searched = 0; open.size > 0 && searched < maxCells; searched++) {
      const cell = open.pop();
      const x = cell % width;
      const y = (cell - x) / width;
      if (isWithin(goal.x - x, goal.y - y, within)) return this.pathBetween(start, cell);
      for (let direction = 0; direction < 8; direction += 8 / moves) {
        const [nextX, nextY] = [x + STEP_X[direction], y + STEP_Y[direction]];
        if (!canEnter(nextX, nextY)) continue;
        const next = nextY * width + nextX;
        const cost = costs[cell] + (terrain[next] === FOREST ? 2 : 1);
        if (reachedIn[next] === search && costs[next] <= cost) continue;
        reachedIn[next] = search;
        costs[next] = cost;
        arrivals[next] = direction;
        const [dx, dy] = [goal.x - nextX, goal.y - nextY];
        open.push(next, (cost + fewestSteps(dx, dy, within, moves)) * COST_WEIGHT + squaredLength(dx, dy));
      }
    }
    return undefined;
  }

  private pathBetween(start: number, end: number): Path {
    const { width } = this.stage;
    const cells: Point[] = [];
    for (let cell = end; cell !== start; cell -= STEP_Y[this.arrivals[cell]] * width + STEP_X[this.arrivals[cell]]) {
      cells.push({ x: cell % width, y: Math.floor(cell / width) });
    }
    return { cells: cells.toReversed(), cost: this.costs[end] };
  }
}

function fewestSteps(dx: number, dy: number, within: number, moves: 4 | 8): number {
  const longer = Math.max(Math.abs(dx), Math.abs(dy)) - Math.floor(within);
  const both = moves === 4 ? Math.abs(dx) + Math.abs(dy) - Math.floor(within * Math.SQRT2 + 1e-9) : 0;
  return Math.max(0, longer, both);
}
