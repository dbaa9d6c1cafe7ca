import { type AbilityState, defineStrategy, type Point, type View } from '../engine/strategy.ts';
import { isNear, isSameCell } from './shared/cells.ts';
import { bestStrike, nearEnemies, selfCare } from './shared/combat.ts';
import { ranked, SCORE_PARAMS, SCORE_RANGES, Scorer, traceOptions } from './shared/options.ts';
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

    const teleports = teleportsOf(view);
    const radius = Math.min(view.params.scanRadius, Math.max(0, ...teleports.map(({ reach }) => reach)));
    const landings = cellsAround(view.self, radius).filter((cell) => view.inSight(cell) && view.isFree(cell));

    const scorer = new Scorer(view, enemies, landings);
    const onFoot = [scorer.stay(bestStrike(view, enemies)), ...scorer.steps()];
    const byTeleport = landings.flatMap((cell) => {
      const teleport = teleports.find(({ ready, reach }) => ready && isNear(view.self, cell, reach));
      return teleport && !onFoot.some(({ at }) => isSameCell(at, cell)) ? scorer.teleport(teleport.name, cell) : [];
    });
    const options = ranked([...onFoot, ...byTeleport]);
    const [best] = options;

    traceOptions(view, options.slice(0, CANDIDATES_TRACED), best);
    for (const { at, score } of options) view.trace.mark(at, { value: score });
    view.trace.value('bestScore', best.score);
    view.trace.value('cellsScored', options.length);
    return best.action;
  },
});

/** The teleports that it has unlocked and can pay for, cheapest first. Some may be cooling down. */
function teleportsOf(view: View): AbilityState[] {
  return view
    .abilities()
    .filter(({ effect, locked, cost }) => effect === 'teleport' && !locked && cost <= view.self.energy)
    .sort((a, b) => a.cost - b.cost);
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
