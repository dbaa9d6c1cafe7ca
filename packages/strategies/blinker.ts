import { defineStrategy, type Point, type View } from '../engine/strategy.ts';
import { isNear, isSameCell } from './shared/cells.ts';
import { bestStrike, nearEnemies, selfCare } from './shared/combat.ts';
import { type Option, ranked, SCORE_PARAMS, SCORE_RANGES, Scorer, traceOptions } from './shared/options.ts';
import type { ScoutMemory } from './shared/scouting.ts';

const CANDIDATES_TRACED = 8;

/** Greedy: scores every cell that it can get to this turn, takes the best, and never thinks of the turn after. */
export const blinker = defineStrategy({
  icon: '闪',
  abilities: ['blink', 'warp'],
  params: {
    /** Cells further off than this are not scored, whatever a teleport's reach. */
    scanRadius: 12,
    ...SCORE_PARAMS,
  },
  ranges: { scanRadius: { min: 1, max: 64, integer: true }, ...SCORE_RANGES },
  memory: (): ScoutMemory => ({}),

  decide(view) {
    const enemies = nearEnemies(view);
    const care = selfCare(view, enemies[0]);
    if (care) return care;

    const scorer = new Scorer(view, enemies);
    const onFoot = [scorer.stay(bestStrike(view, enemies)), ...scorer.steps()];
    const options = ranked([...onFoot, ...teleports(view, scorer, onFoot, view.params.scanRadius)]);
    const [best] = options;

    traceOptions(view, options.slice(0, CANDIDATES_TRACED), best);
    for (const { at, score } of options) view.trace.mark(at, { value: score });
    view.trace.value('bestScore', best.score);
    view.trace.value('cellsScored', options.length);
    return best.action;
  },
});

/** An option for each cell that takes a teleport to get to, by the cheapest one that reaches it. */
function teleports(view: View, scorer: Scorer, onFoot: readonly Option[], scanRadius: number): Option[] {
  const abilities = view
    .abilities()
    .filter((ability) => ability.effect === 'teleport' && ability.ready)
    .sort((a, b) => a.cost - b.cost);
  const radius = Math.min(scanRadius, Math.max(0, ...abilities.map((ability) => ability.reach)));
  return cellsAround(view.self, radius).flatMap((cell) => {
    if (!view.inSight(cell) || !view.isFree(cell) || onFoot.some(({ at }) => isSameCell(at, cell))) return [];
    const ability = abilities.find(({ reach }) => isNear(view.self, cell, reach));
    return ability ? scorer.teleport(ability.name, cell) : [];
  });
}

function cellsAround(centre: Point, radius: number): Point[] {
  const cells: Point[] = [];
  const side = Math.floor(radius);
  for (let y = centre.y - side; y <= centre.y + side; y++) {
    for (let x = centre.x - side; x <= centre.x + side; x++) {
      if (isNear(centre, { x, y }, radius)) cells.push({ x, y });
    }
  }
  return cells;
}
