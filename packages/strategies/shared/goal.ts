import type { Point, View } from '../../engine/strategy.ts';
import { isSameCell, type Unit } from './cells.ts';
import { highest } from './numbers.ts';
import { followLead, isWandering, SCOUT_PARAMS, SCOUT_RANGES, type ScoutMemory, scoutingPoint } from './scouting.ts';

/** The parameters that every hero has. */
export const HERO_PARAMS = {
  /** What a crystal is worth, in rounds of walking. */
  crystalWeight: 6,
  /** The same for a spring, times the share of hp that is missing. */
  springWeight: 12,
  /** What entering a forest counts as, in rounds of walking. */
  forestCost: 2,
  ...SCOUT_PARAMS,
};

export const WEIGHT = { min: 0, max: 1000 };

export const HERO_RANGES = {
  crystalWeight: WEIGHT,
  springWeight: WEIGHT,
  forestCost: { min: 1, max: 100, integer: true },
  ...SCOUT_RANGES,
};

export type HeroView = View<typeof HERO_PARAMS, ScoutMemory>;

/** Where a hero wants to be. How it gets there, and what it does on the way, is up to its algorithm. */
export interface Goal {
  readonly why: 'approach' | 'crystal' | 'spring' | 'scout' | 'wander';
  readonly at: Point;
  readonly enemy?: Unit;
}

/** How many of the nearest crystals, and of the nearest springs, are weighed. */
const ERRANDS_WEIGHED = 3;

export function springWorth({ self, params, rules }: HeroView): number {
  return rules.springHeal > 0 ? params.springWeight * (1 - self.hp / self.maxHp) : 0;
}

export function idleWhy(view: HeroView): 'spring' | 'wait' {
  return view.terrainAt(view.self) === 'spring' && springWorth(view) > 0 ? 'spring' : 'wait';
}

/** A crystal or a spring that is worth the walk; failing that the enemy; failing that a place to scout. */
export function chooseGoal(view: HeroView, enemy: Unit | undefined): Goal {
  const goal =
    bestErrand(view, enemy) ?? (enemy && !isWandering(view) ? { why: 'approach', at: enemy, enemy } : undefined);
  if (!goal) return { why: enemy ? 'wander' : 'scout', at: scoutingPoint(view) };
  // The way there may lead out of sight of it.
  if (goal.why !== 'spring') followLead(view, goal.at);
  return goal;
}

/** With an enemy in sight, each further crystal is worth less. Otherwise a map rich in crystals would see no fight. */
function crystalWorth({ self, params, rules }: HeroView, enemy: Unit | undefined): number {
  const enough = Math.max(1, rules.unlockCrystals);
  return enemy && self.crystals > enough ? (params.crystalWeight * enough) / self.crystals : params.crystalWeight;
}

function bestErrand(view: HeroView, enemy: Unit | undefined): Goal | undefined {
  const errands = [
    ...worthwhile(view, 'crystal', crystalWorth(view, enemy), () => view.crystals()),
    ...worthwhile(view, 'spring', springWorth(view), () => view.springs()),
  ];
  return highest(errands, (errand) => errand.profit);
}

function worthwhile(view: HeroView, why: Goal['why'], worth: number, findPlaces: () => readonly Point[]) {
  // Staying on a cell also takes a round, so it must be worth as much as a step.
  if (worth < 1) return [];
  return findPlaces()
    .slice(0, ERRANDS_WEIGHED)
    .map((at) => ({ why, at, profit: worth - roundsToWalk(view, at, worth) }))
    .filter((errand) => errand.profit >= 0);
}

/** Infinity for a cell that is taken, or clearly more than `limit` rounds away. */
function roundsToWalk(view: HeroView, at: Point, limit: number): number {
  if (isSameCell(at, view.self)) return 0;
  if (!view.isFree(at) || view.distance(at) > limit * Math.SQRT2) return Infinity;
  const side = 2 * Math.ceil(limit) + 1;
  const maxCells = Math.min(side * side, view.params.searchCells);
  return view.pathTo(at, { throughUnits: true, maxCells })?.cost ?? Infinity;
}
