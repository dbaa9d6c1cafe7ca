import { type Action, defineStrategy, type Point, type View } from '../engine/strategy.ts';
import { cellOf, freeNeighbours, isNear, isSameCell } from './shared/cells.ts';
import { bestStrike, nearEnemies, selfCare } from './shared/combat.ts';
import { entryCost, flood, wayTo } from './shared/flood.ts';
import { chooseGoal, type Goal, HERO_PARAMS, HERO_RANGES } from './shared/goal.ts';
import { giveUp, type ScoutMemory, stageToward } from './shared/scouting.ts';

const PARAMS = {
  /** Whether it keeps to an earlier path while that still holds. */
  reuse: true,
  /** A path holds while its goal has moved by no more than this share of the steps that are left. */
  slack: 0.1,
  ...HERO_PARAMS,
};

interface Route {
  /** From the next step to the end. */
  readonly cells: readonly Point[];
  /** The enemy at its end. */
  readonly quarry?: { readonly id: number; readonly at: Point };
  /** Where the goal was when the route was planned. */
  readonly goalAt: Point;
}

interface Memory extends ScoutMemory {
  route?: Route;
}

type TrackerView = View<typeof PARAMS, Memory>;

/** A stage's own cell may be a mountain, so any this near to it will do. */
const STAGE_TOLERANCE = 3;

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
    const route = earlierRoute(view, goal) ?? search(view, goal);
    view.memory.route = route && { ...route, cells: route.cells.slice(1) };
    return route ? follow(view, route, goal) : wander(view, goal);
  },
});

function earlierRoute(view: TrackerView, goal: Goal): Route | undefined {
  const { route } = view.memory;
  const next = route?.cells.at(0);
  if (!view.params.reuse || !route || !next || !freeNeighbours(view).some((cell) => isSameCell(cell, next)))
    return undefined;

  const slack = view.params.slack * route.cells.length;
  if (!isNear(route.goalAt, goal.at, slack)) return undefined;
  if (route.quarry) {
    const quarry = view.unit(route.quarry.id);
    if (!quarry || !isNear(quarry, route.quarry.at, slack)) return undefined;
  }
  view.trace.value('reused', true);
  view.trace.value('cellsSearched', 0);
  return route;
}

function search(view: TrackerView, goal: Goal): Route | undefined {
  const { self } = view;
  const stage = stageToward(view, goal.at);
  const tolerance = isSameCell(stage, goal.at) ? 0 : STAGE_TOLERANCE;
  const enemyAt = (cell: Point) => {
    const unit = goal.enemy && view.unitAt(cell);
    return unit && unit.team !== self.team ? unit : undefined;
  };
  // What stands next to it is in the way. What stands further on may well have moved by then.
  const taken = view.neighbours().filter((cell) => !view.isFree(cell) && !enemyAt(cell));
  const { found, cellsSearched } = flood(
    view,
    self,
    (cell) => enemyAt(cell) !== undefined || isNear(cell, stage, tolerance),
    (cell) => taken.some((other) => isSameCell(other, cell)),
  );
  view.trace.value('reused', false);
  view.trace.value('cellsSearched', cellsSearched);
  if (!found) return undefined;
  const enemy = enemyAt(found);
  return { cells: wayTo(found), quarry: enemy && { id: enemy.id, at: cellOf(enemy) }, goalAt: cellOf(goal.at) };
}

function follow(view: TrackerView, { cells, quarry }: Route, goal: Goal): Action {
  view.trace.path(cells, 'shortest path');
  view.trace.value(
    'pathCost',
    cells.reduce((sum, cell) => sum + entryCost(view, cell), 0),
  );
  const target = quarry?.id ?? goal.enemy?.id;
  // A range under one step leaves it next to an enemy that it cannot hit.
  return view.isFree(cells[0])
    ? { type: 'move', to: cells[0], why: goal.why, target }
    : { type: 'idle', why: 'wait', target };
}

function wander(view: TrackerView, goal: Goal): Action {
  view.trace.note(goal.enemy ? 'No enemy can be reached.' : `There is no way to ${goal.at.x},${goal.at.y}.`);
  giveUp(view, goal.enemy ? view.params.retryRounds : 0);
  const to = view.dice.pick(freeNeighbours(view));
  return to ? { type: 'move', to, why: 'wander' } : { type: 'idle', why: 'wait' };
}
