import { type Action, defineStrategy, type Path, type Point, type View } from '../engine/strategy.ts';
import { cellOf, freeNeighbours, isNear, isSameCell, type Unit } from './shared/cells.ts';
import { bestStrike, nearEnemies, selfCare } from './shared/combat.ts';
import { entryCost, flood, wayTo } from './shared/flood.ts';
import { chooseGoal, type Goal, HERO_PARAMS, HERO_RANGES } from './shared/goal.ts';
import { giveUp, type ScoutMemory } from './shared/scouting.ts';

const PARAMS = {
  /** Whether it keeps to an earlier path while that still holds. */
  reuse: true,
  /** It keeps a path while the goal has moved by no more than this share of the steps that are left. */
  slack: 0.1,
  ...HERO_PARAMS,
};

interface Route {
  /** From the next step to the end, or to the end of the present stage. */
  readonly cells: readonly Point[];
  /** The rest of a way that is walked in stages. Only its size is kept, so that a long way does not slow every turn. */
  readonly beyond?: { readonly steps: number; readonly cost: number };
  /** The enemy at its end. */
  readonly quarry?: { readonly id: number; readonly at: Point };
  /** Where the goal was when the route was planned. */
  readonly goalAt: Point;
}

interface Memory extends ScoutMemory {
  route?: Route;
}

type TrackerView = View<typeof PARAMS, Memory>;

/** What a search found. Without a route, `isCutOff` says whether that is the terrain's doing and not the units'. */
interface Search {
  readonly route?: Route;
  readonly isCutOff?: boolean;
  readonly cellsSearched: number;
}

/** Shortest paths: searches outwards (see shared/flood.ts) for the enemy that is nearest on foot, and takes one step. */
export const tracker = defineStrategy({
  icon: '追',
  abilities: ['longshot'],
  params: PARAMS,
  ranges: { slack: { min: 0, max: 1 }, ...HERO_RANGES },
  memory: (): Memory => ({}),

  decide(view) {
    const enemies = nearEnemies(view);
    const care = selfCare(view, enemies[0]);
    if (care) return care;
    const strike = bestStrike(view, enemies);
    if (strike) {
      view.trace.note('It can strike from here, so it needs no path.');
      return strike.action;
    }

    const goal = chooseGoal(view, enemies[0]);
    view.trace.value('goal', goal.why);
    if (isSameCell(goal.at, view.self)) return { type: 'idle', why: goal.why };
    const earlier = earlierRoute(view, goal);
    const { route, isCutOff, cellsSearched }: Search = earlier
      ? { route: earlier, cellsSearched: 0 }
      : search(view, goal, enemies);
    view.trace.value('reused', earlier !== undefined);
    view.trace.value('cellsSearched', cellsSearched);
    view.memory.route = route && { ...route, cells: route.cells.slice(1) };
    return route ? follow(view, route, goal) : wander(view, goal, isCutOff);
  },
});

function earlierRoute(view: TrackerView, goal: Goal): Route | undefined {
  const { route } = view.memory;
  const next = route?.cells.at(0);
  if (!view.params.reuse || !route || !next || !freeNeighbours(view).some((cell) => isSameCell(cell, next)))
    return undefined;

  const slack = view.params.slack * (route.cells.length + (route.beyond?.steps ?? 0));
  if (!isNear(route.goalAt, goal.at, slack)) return undefined;
  if (route.quarry) {
    const quarry = view.unit(route.quarry.id);
    if (!quarry || !isNear(quarry, route.quarry.at, slack)) return undefined;
  }
  return route;
}

function search(view: TrackerView, goal: Goal, enemies: readonly Unit[]): Search {
  const near = view.distance(goal.at) <= view.params.horizon ? searchOutwards(view, goal) : { cellsSearched: 0 };
  if (near.route) return near;
  const far = searchAcrossMap(view, goal, enemies);
  return { ...far, cellsSearched: near.cellsSearched + far.cellsSearched };
}

function searchOutwards(view: TrackerView, goal: Goal): Search {
  const { self } = view;
  const enemyAt = (cell: Point) => {
    const unit = goal.enemy && view.unitAt(cell);
    return unit && unit.team !== self.team ? unit : undefined;
  };
  // Only adjacent units count as obstacles, since those further on will probably have moved.
  const taken = view.neighbours().filter((cell) => !view.isFree(cell) && !enemyAt(cell));
  const { found, cellsSearched } = flood(
    view,
    self,
    (cell) => enemyAt(cell) !== undefined || isSameCell(cell, goal.at),
    (cell) => taken.some((other) => isSameCell(other, cell)),
  );
  return { route: found && routeTo(goal, enemyAt(found), wayTo(found)), cellsSearched };
}

function routeTo(goal: Goal, enemy: Unit | undefined, cells: readonly Point[]): Route {
  return { cells, quarry: enemy && { id: enemy.id, at: cellOf(enemy) }, goalAt: cellOf(goal.at) };
}

/** For a goal that is too far off, or too well hidden, for a search outwards. It asks the engine's A* for whole paths. */
function searchAcrossMap(view: TrackerView, goal: Goal, enemies: readonly Unit[]): Search {
  let cellsSearched = 0;
  function cheapestWay(ends: readonly (Point | Unit)[], throughUnits: boolean) {
    let best: { end: Point | Unit; path: Path } | undefined;
    for (const end of ends) {
      if (best && fewestSteps(view, end) >= best.path.cost) continue;
      const { path, cellsSearched: cells } = view.searchPath(end, { throughUnits });
      cellsSearched += cells;
      if (path && (!best || path.cost < best.path.cost)) best = { end, path };
    }
    return best;
  }

  // Its present quarry is always weighed. Otherwise two enemies could each draw it back from the way to the other.
  const quarry = view.unit(view.memory.route?.quarry?.id ?? -1);
  const ends = goal.enemy ? [...(quarry ? [quarry] : []), ...enemies.filter(({ id }) => id !== quarry?.id)] : [goal.at];
  let way = cheapestWay(ends, true);
  if (!way && goal.enemy) way = cheapestWay(view.enemies().slice(enemies.length), true);
  if (!way) return { isCutOff: true, cellsSearched };
  const [next] = way.path.cells;
  if (!view.isFree(next) && !isSameCell(next, way.end)) way = cheapestWay([way.end], false);
  if (!way) return { cellsSearched };

  const { end, path } = way;
  const cells = path.cells.slice(0, Math.ceil(view.params.horizon));
  const beyond = { steps: path.cells.length - cells.length, cost: costOf(view, path.cells.slice(cells.length)) };
  return { route: { ...routeTo(goal, goal.enemy && (end as Unit), cells), beyond }, cellsSearched };
}

function fewestSteps({ self, rules }: TrackerView, to: Point): number {
  const [dx, dy] = [Math.abs(to.x - self.x), Math.abs(to.y - self.y)];
  return rules.moves === 4 ? dx + dy : Math.max(dx, dy);
}

function costOf(view: TrackerView, cells: readonly Point[]): number {
  return cells.reduce((sum, cell) => sum + entryCost(view, cell), 0);
}

function follow(view: TrackerView, { cells, beyond, quarry }: Route, goal: Goal): Action {
  view.trace.path(cells, 'shortest path');
  const cost = costOf(view, cells) + (beyond?.cost ?? 0);
  view.trace.value('pathCost', cost);
  // A long way round may lead out of sight of the goal, and must not outlast its memory of the place.
  if (beyond) view.memory.leadUntil = Math.max(view.memory.leadUntil ?? 0, view.round + 2 * cost);
  const target = quarry?.id ?? goal.enemy?.id;
  // A range under one step leaves it next to an enemy that it cannot hit.
  return view.isFree(cells[0])
    ? { type: 'move', to: cells[0], why: goal.why, target }
    : { type: 'idle', why: 'wait', target };
}

function wander(view: TrackerView, goal: Goal, isCutOff = false): Action {
  view.trace.note(isCutOff ? describeCutOff(view, goal) : 'Other units block the way.');
  giveUp(view, goal.enemy ? view.params.retryRounds : 0);
  const to = view.dice.pick(freeNeighbours(view));
  return to ? { type: 'move', to, why: 'wander' } : { type: 'idle', why: 'wait' };
}

function describeCutOff({ self }: TrackerView, { enemy, at }: Goal): string {
  if (!enemy) return `There is no way to ${at.x},${at.y}.`;
  return self.vision === Infinity ? 'No enemy can be reached.' : 'No enemy in sight can be reached.';
}
