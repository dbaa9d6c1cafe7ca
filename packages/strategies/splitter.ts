import { type Action, defineStrategy, type View } from '../engine/strategy.ts';
import { freeNeighbours, type Unit } from './shared/cells.ts';
import { bestStrike, nearEnemies, selfCare } from './shared/combat.ts';
import { hundredths } from './shared/numbers.ts';
import { ranked, SCORE_PARAMS, SCORE_RANGES, Scorer, traceOptions } from './shared/options.ts';
import type { ScoutMemory } from './shared/scouting.ts';

const PARAMS = {
  /** It splits under this share of the most hp that it has had. */
  splitBelow: 0.5,
  /** How many times a line of splitters may split. */
  generations: 2,
  /** How many of the nearest enemies are shared out. */
  shareLimit: 16,
  ...SCORE_PARAMS,
};

interface Memory extends ScoutMemory {
  generation: number;
  /** The ids of the enemies that are this splitter's part of the problem. */
  share: number[];
  /** A child is born wounded. Measured against its maximum hp, it would split again at once. */
  peakHp: number;
}

type SplitterView = View<typeof PARAMS, Memory>;

/** Divide and conquer: when hurt it becomes two, and each takes half of the enemies. */
export const splitter = defineStrategy({
  icon: '分',
  abilities: ['split', 'regrow'],
  params: PARAMS,
  ranges: {
    splitBelow: { min: 0, max: 1 },
    generations: { min: 0, max: 10, integer: true },
    shareLimit: { min: 1, max: 64, integer: true },
    ...SCORE_RANGES,
  },
  memory: (): Memory => ({ generation: 0, share: [], peakHp: 0 }),

  decide(view) {
    const { self, memory, params } = view;
    memory.peakHp = Math.max(memory.peakHp, memory.generation === 0 ? self.maxHp : self.hp);
    const threshold = hundredths(params.splitBelow * memory.peakHp);
    view.trace.value('threshold', threshold);
    view.trace.value('generation', memory.generation);

    const enemies = nearEnemies(view, params.shareLimit);
    const ownShare = memory.share.flatMap((id) => view.unit(id) ?? []);
    ownShare.sort((a, b) => view.distance(a) - view.distance(b));
    const problem = ownShare.length > 0 ? ownShare : enemies;

    const care = selfCare(view, enemies[0]);
    if (care) return care;
    if (self.hp < threshold && problem.length > 0 && canSplit(view)) return divide(view, problem);
    return conquer(view, problem, enemies);
  },
});

function canSplit(view: SplitterView): boolean {
  const isAllowed = view.memory.generation < view.params.generations && view.ability('split')?.ready === true;
  return isAllowed && view.self.hp >= 2 && freeNeighbours(view).length > 0;
}

function divide(view: SplitterView, enemies: readonly Unit[]): Action {
  const [first, second] = halves(enemies);
  const memories = [childMemory(view, 'first', first), childMemory(view, 'second', second)] as const;
  return { type: 'ability', name: 'split', memories, why: 'divide' };
}

/** Cuts the enemies at their median, across the axis on which they are most spread. A lone enemy goes to both. */
function halves(enemies: readonly Unit[]): [readonly Unit[], readonly Unit[]] {
  if (enemies.length === 1) return [enemies, enemies];
  const axis = spread(enemies.map(({ x }) => x)) >= spread(enemies.map(({ y }) => y)) ? 'x' : 'y';
  const sorted = enemies.toSorted((a, b) => a[axis] - b[axis] || a.id - b.id);
  const middle = Math.ceil(sorted.length / 2);
  return [sorted.slice(0, middle), sorted.slice(middle)];
}

function spread(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}

function childMemory(view: SplitterView, child: 'first' | 'second', enemies: readonly Unit[]): Memory {
  const share = enemies.map(({ id }) => id);
  view.trace.value(`${child}Takes`, share.join(', '));
  for (const enemy of enemies) view.trace.mark(enemy, { label: `${child} child` });
  return { generation: view.memory.generation + 1, share, peakHp: 0 };
}

/** Goes for its own share, but hits back at any enemy that it meets on the way. */
function conquer(view: SplitterView, problem: readonly Unit[], enemies: readonly Unit[]): Action {
  if (view.memory.share.length > 0) view.trace.value('takes', view.memory.share.join(', '));
  const scorer = new Scorer(view, problem);
  const options = ranked([scorer.stay(bestStrike(view, problem) ?? bestStrike(view, enemies)), ...scorer.steps()]);
  traceOptions(view, options, options[0]);
  return options[0].action;
}
