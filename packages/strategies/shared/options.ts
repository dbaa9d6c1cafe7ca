import type { Action, Point, View } from '../../engine/strategy.ts';
import { cellOf, freeNeighbours, isNear, isSameCell, type Unit } from './cells.ts';
import type { Strike } from './combat.ts';
import { type Course, setCourse } from './course.ts';
import { HERO_PARAMS, HERO_RANGES, idleWhy, springWorth, WEIGHT } from './goal.ts';
import { hundredths } from './numbers.ts';
import type { ScoutMemory } from './scouting.ts';

/** The parameters of the heroes that give each option a score. */
export const SCORE_PARAMS = {
  /** For each round of walking that an option saves on the way to the goal. */
  nearWeight: 1,
  /** For striking an enemy. */
  attackWeight: 10,
  /** A penalty for each enemy, other than the nearest, that has the cell in range. */
  dangerWeight: 0.5,
  ...HERO_PARAMS,
};

export const SCORE_RANGES = { nearWeight: WEIGHT, attackWeight: WEIGHT, dangerWeight: WEIGHT, ...HERO_RANGES };

type ScoreView = View<typeof SCORE_PARAMS, ScoutMemory>;

export interface Option {
  readonly label: string;
  /** Where the hero stands afterwards. */
  readonly at: Point;
  /** The enemy that it strikes. */
  readonly unit?: number;
  readonly action: Action;
  readonly terms: Readonly<Record<string, number>>;
  readonly score: number;
}

/** Scores the options of one decision, each as a sum of named terms. */
export class Scorer {
  private readonly view: ScoreView;
  private readonly course: Course;
  private readonly bystanders: readonly Unit[];
  private readonly crystals: readonly Point[];

  constructor(view: ScoreView, enemies: readonly Unit[], jumps?: readonly Point[]) {
    this.view = view;
    this.course = setCourse(view, enemies[0], jumps);
    this.bystanders = enemies.slice(1);
    this.crystals = view.crystals();
  }

  /** Standing still: with a strike if there is one. */
  stay(strike?: Strike): Option {
    const here = cellOf(this.view.self);
    if (!strike) return this.option('wait', here, { type: 'idle', why: idleWhy(this.view) });

    return { ...this.option(strike.label, here, strike.action, this.view.params.attackWeight), unit: strike.enemy.id };
  }

  steps(): Option[] {
    const { why, enemy } = this.course;
    return freeNeighbours(this.view).map((to) => this.option('step', to, { type: 'move', to, why, target: enemy?.id }));
  }

  teleport(name: string, at: Point): Option {
    const { why, enemy } = this.course;
    return this.option(name, at, { type: 'ability', name, at, why, target: enemy?.id });
  }

  private option(label: string, at: Point, action: Action, attack = 0): Option {
    const { view, course } = this;
    const { nearWeight, crystalWeight, forestCost, dangerWeight } = view.params;
    const terrain = view.terrainAt(at);
    const entersForest = terrain === 'forest' && !isSameCell(at, view.self);
    const terms = {
      nearness: hundredths(nearWeight * (course.remaining(view.self) - course.remaining(at))),
      attack,
      crystal: this.crystals.some((crystal) => isSameCell(crystal, at)) ? crystalWeight : 0,
      spring: terrain === 'spring' ? hundredths(springWorth(view)) : 0,
      forest: entersForest ? hundredths(nearWeight * (1 - forestCost)) : 0,
      danger: hundredths(-dangerWeight * this.bystanders.filter((enemy) => isNear(enemy, at, enemy.range)).length),
    };
    return { label, at, action, terms, score: hundredths(Object.values(terms).reduce((sum, term) => sum + term)) };
  }
}

/** Best first. Equals keep their order. */
export function ranked(options: readonly Option[]): Option[] {
  return options.toSorted((a, b) => b.score - a.score);
}

export function traceOptions(view: View, options: readonly Option[], chosen: Option | undefined): void {
  for (const option of options) {
    const { label, at, unit, score, terms } = option;
    view.trace.candidate({ label, at, unit, score, terms, chosen: option === chosen });
  }
}
