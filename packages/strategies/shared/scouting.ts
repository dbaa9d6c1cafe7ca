import type { Point, View } from '../../engine/strategy.ts';
import { isNear, isWalkClear } from './cells.ts';

export const SCOUT_PARAMS = {
  /** The most cells that one search for a way visits. */
  searchCells: 20_000,
  /** A goal further off than this is approached in stages of this length. */
  horizon: 48,
  /** Rounds to wander after finding no way to an enemy. */
  retryRounds: 8,
};

export const SCOUT_RANGES = {
  searchCells: { min: 1, max: 1_000_000, integer: true },
  horizon: { min: 8, max: 6000 },
  retryRounds: { min: 0, max: 1000, integer: true },
};

export interface ScoutMemory {
  /** Where to look next: the place where something was last seen, or one drawn at random. */
  lead?: { x: number; y: number };
  /** The round in which to drop the lead, reached or not. */
  leadUntil?: number;
  /** The round in which to try again for an enemy that could not be reached. */
  retryAt?: number;
}

export type ScoutView = View<typeof SCOUT_PARAMS, ScoutMemory>;

/** A lead is reached from the cell next to it, since its own may be taken. */
const ARRIVAL_DISTANCE = 1.5;
/** Leaves time for forests, detours and 4 moves. */
const ROUNDS_PER_CELL = 4;

export function followLead(view: ScoutView, at: Point): Point {
  const { memory } = view;
  memory.leadUntil = view.round + Math.ceil(ROUNDS_PER_CELL * (view.distance(at) + view.params.retryRounds));
  // The old cell is reused, since the garbage collector would have to move a new one for each unit in each round.
  const lead = (memory.lead ??= { x: 0, y: 0 });
  lead.x = at.x;
  lead.y = at.y;
  return lead;
}

/** The cell to scout towards. A lead that is reached or stale gives way to a random one. */
export function scoutingPoint(view: ScoutView): Point {
  const { lead, leadUntil = 0 } = view.memory;
  if (lead && view.round < leadUntil && !isNear(view.self, lead, ARRIVAL_DISTANCE)) return lead;
  return followLead(view, { x: view.dice.below(view.rules.width), y: view.dice.below(view.rules.height) });
}

export function isWandering(view: ScoutView): boolean {
  return view.round < (view.memory.retryAt ?? 0);
}

/** Drops a goal to which there is no way. Enemies are then left alone for `rounds`. */
export function giveUp(view: ScoutView, rounds: number): void {
  view.memory.lead = undefined;
  if (rounds > 0) view.memory.retryAt = view.round + rounds;
}

/**
 * The goal itself, or a cell at the horizon on the way to it. This bounds a search on a large map. Where mountains
 * cross the straight line, the cell is taken from a whole path, as one on the line could lie in a mountain or a dead end.
 */
export function stageToward(view: ScoutView, goal: Point): Point {
  const { horizon, searchCells } = view.params;
  const straight = straightStage(view, goal);
  if (straight === goal || isWalkClear(view, view.self, goal, ['mountain'])) return straight;
  const cells = view.pathTo(goal, { throughUnits: true, maxCells: searchCells })?.cells ?? [];
  return cells.slice(0, horizon).at(-1) ?? straight;
}

/** The goal itself, or the point on the straight line to it at the horizon. */
export function straightStage(view: ScoutView, goal: Point, horizon = view.params.horizon): Point {
  const share = horizon / view.distance(goal);
  if (share >= 1) return goal;
  const { x, y } = view.self;
  return { x: x + Math.round((goal.x - x) * share), y: y + Math.round((goal.y - y) * share) };
}
