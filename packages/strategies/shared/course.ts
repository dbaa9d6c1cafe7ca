import type { Point } from '../../engine/strategy.ts';
import { isSameCell, isWalkClear, type Unit } from './cells.ts';
import { entryCost, flood } from './flood.ts';
import { chooseGoal, type Goal, type HeroView } from './goal.ts';
import { giveUp, stageToward, straightStage } from './scouting.ts';

/** A goal with a table of walking distances to it, so that a hero who only looks nearby still gets round mountains. */
export interface Course extends Goal {
  /** The rounds of walking that are left for a unit that stands at `cell`, ready to move. */
  remaining(cell: Point): number;
}

/** The table reaches this much further from the goal than the hero stands, to price steps backwards too. */
const MARGIN_ROUNDS = 2;
/** Among equally long ways, prefers the one that looks straight. */
const STRAIGHTNESS = 0.05;

/** Across open ground a short stage leads the same way as a long one, for a far smaller table. */
const OPEN_GROUND_STAGE = 14;

/** `jumps` are cells that the hero can get to without walking, now or soon. */
export function setCourse(view: HeroView, enemy: Unit | undefined, jumps: readonly Point[] = []): Course {
  const goal = chooseGoal(view, enemy);
  const stage = nearestUsefulStage(view, goal.at);
  let ownCost = Infinity;
  const table = flood(view, stage, (cell) => {
    if (isSameCell(cell, view.self)) ownCost = cell.cost;
    return cell.cost >= ownCost + MARGIN_ROUNDS;
  });
  if (ownCost === Infinity && !canGetNearer(view, stage, jumps)) giveUp(view, goal.enemy ? view.params.retryRounds : 0);
  view.trace.value('goal', goal.why);

  const lastStepCost = view.terrainAt(stage) === 'forest' ? view.params.forestCost : 1;
  function remaining(cell: Point): number {
    const straight = view.distance(stage, cell);
    const cost = table.costAt(cell);
    if (cost === undefined) return table.frontierCost + 1 + straight * (ownCost === Infinity ? 1 : STRAIGHTNESS);
    // The flood ran from the goal, so it charged for entering this cell and not for entering the goal.
    return cost === 0 ? 0 : cost - entryCost(view, cell) + lastStepCost + straight * STRAIGHTNESS;
  }
  return { ...goal, remaining };
}

function nearestUsefulStage(view: HeroView, goal: Point): Point {
  const far = stageToward(view, goal);
  if (view.distance(far) <= 2 * OPEN_GROUND_STAGE) return far;
  const near = straightStage(view, far, OPEN_GROUND_STAGE);
  const isOpen = (from: Point, to: Point) => isWalkClear(view, from, to, ['mountain', 'forest']);
  return isOpen(view.self, near) && isOpen(near, far) ? near : far;
}

/** With no way to a goal, a hero still walks up to the wall: it may be able to shoot or jump across. */
function canGetNearer(view: HeroView, goal: Point, jumps: readonly Point[]): boolean {
  return [...view.neighbours(), ...jumps].some((cell) => view.distance(goal, cell) < view.distance(goal));
}
