import { type Action, defineStrategy, type Point, type View } from '../engine/strategy.ts';
import {
  cellOf,
  freeNeighbours,
  isNear,
  isSameCell,
  isWalkClear,
  squaredDistance,
  stepToward,
  type Unit,
} from './shared/cells.ts';
import { selfCare, strikeAt } from './shared/combat.ts';
import {
  followLead,
  giveUp,
  isWandering,
  SCOUT_PARAMS,
  SCOUT_RANGES,
  type ScoutMemory,
  scoutingPoint,
  straightStage,
} from './shared/scouting.ts';

interface Memory extends ScoutMemory {
  /** The turning points of a way round mountains, the next one first. */
  corners: Point[];
  /** Where the goal was when that way was found. */
  plannedFor?: Point;
  /** Searches in a row that found no way. */
  failures: number;
}

type SoldierView = View<typeof SCOUT_PARAMS, Memory>;

/** Each failed search doubles the wait for the next, this many times at most, so a walled-off army stays cheap. */
const MOST_DOUBLINGS = 6;
/** The most cells from one corner to the next, which bounds the checks on a straight walk. */
const LONGEST_LEG = 16;

/** A pawn that finds paths and scouts. It walks straight, and pays for a search only when it meets a mountain. */
export const soldier = defineStrategy({
  icon: '士',
  params: SCOUT_PARAMS,
  ranges: SCOUT_RANGES,
  memory: (): Memory => ({
    corners: [],
    failures: 0,
    lead: undefined,
    leadUntil: 0,
    retryAt: 0,
    plannedFor: undefined,
  }),

  decide(view) {
    const enemy = view.nearestEnemy();
    const action = selfCare(view, enemy) ?? (enemy && strikeAt(view, enemy)?.action);
    if (action) return action;
    if (enemy && !isWandering(view)) return march(view, followLead(view, enemy), 'approach', enemy);
    if (!enemy && view.self.vision === Infinity) return { type: 'idle', why: 'no-enemy' };
    return march(view, scoutingPoint(view), enemy ? 'wander' : 'scout');
  },
});

function march(view: SoldierView, goal: Point, why: string, enemy?: Unit): Action {
  const { self, memory, rules } = view;
  const target = enemy?.id;
  dropSpentCorners(view, goal);
  let to = stepToward(self, nextAim(memory, goal), rules.moves);
  if (view.terrainAt(to) === 'mountain') {
    if (!planDetour(view, goal, enemy)) return { type: 'idle', why: 'no-path', target };
    to = stepToward(self, nextAim(memory, goal), rules.moves);
  }

  if (isDetouring(memory)) view.trace.path(memory.corners, 'detour');
  if (view.isFree(to)) return { type: 'move', to, why, target };
  const aside = sidestep(view, nextAim(memory, goal));
  return aside ? { type: 'move', to: aside, why: 'sidestep', target } : { type: 'idle', why: 'wait', target };
}

function isDetouring({ plannedFor, corners }: Memory): boolean {
  return plannedFor !== undefined && corners.length > 0;
}

function nextAim(memory: Memory, goal: Point): Point {
  return isDetouring(memory) ? memory.corners[0] : goal;
}

function dropSpentCorners(view: SoldierView, goal: Point): void {
  const { self, memory } = view;
  if (!memory.plannedFor) return;
  const { corners } = memory;
  const isOutdated = !isNear(goal, memory.plannedFor, LONGEST_LEG);
  if (isOutdated || (isNear(self, goal, LONGEST_LEG) && isClear(view, self, goal))) corners.length = 0;
  // A crowd cannot all pass through one cell, so a corner is skipped once the way to the next is clear.
  while (
    corners.length > 0 &&
    (isSameCell(self, corners[0]) || (corners.length > 1 && isClear(view, self, corners[1])))
  ) {
    corners.shift();
  }
  if (corners.length === 0) memory.plannedFor = undefined;
}

function planDetour(view: SoldierView, goal: Point, enemy: Unit | undefined): boolean {
  const { memory, params } = view;
  // A search that has just failed would most likely fail for a place to scout too.
  const maxCells = isWandering(view) ? Math.min(params.searchCells, LONGEST_LEG * LONGEST_LEG) : params.searchCells;
  const wayTo = (end: Point) => {
    const within = Math.max(1, enemy && isSameCell(end, goal) ? view.self.range : 1);
    return view.pathTo(end, { within, throughUnits: true, maxCells })?.cells;
  };
  // The stage may lie in a mountain, and then only the whole way will do.
  const stage = straightStage(view, goal);
  const cells = wayTo(stage) ?? (stage === goal ? undefined : wayTo(goal)) ?? [];
  memory.corners = cornersOf(view, cells);
  memory.plannedFor = cellOf(goal);
  if (cells.length === 0) giveUp(view, enemy ? params.retryRounds << Math.min(memory.failures++, MOST_DOUBLINGS) : 0);
  else if (enemy) memory.failures = 0;
  return cells.length > 0;
}

/** The few cells of a path between which it can walk straight. */
function cornersOf(view: SoldierView, cells: readonly Point[]): Point[] {
  const corners: Point[] = [];
  for (const [index, cell] of cells.entries()) {
    const from = corners.at(-1) ?? view.self;
    const next = cells.at(index + 1);
    if (!next || !isNear(from, next, LONGEST_LEG) || !isClear(view, from, next)) corners.push(cellOf(cell));
  }
  return corners;
}

function isClear(view: SoldierView, from: Point, to: Point): boolean {
  return isWalkClear(view, from, to, ['mountain']);
}

/** Steps around a unit: to the free cell nearest the aim if that gets closer, and otherwise to a random one. */
function sidestep(view: SoldierView, aim: Point): Point | undefined {
  const free = freeNeighbours(view);
  // Straying behind a mountain would cost another search.
  const cells = isDetouring(view.memory) ? free.filter((cell) => isClear(view, cell, aim)) : free;
  let nearest: Point = view.self;
  for (const cell of cells) if (squaredDistance(cell, aim) < squaredDistance(nearest, aim)) nearest = cell;
  return nearest === view.self ? view.dice.pick(cells) : nearest;
}
