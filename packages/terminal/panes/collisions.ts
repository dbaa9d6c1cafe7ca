import { MOUNTAIN } from '../../core/grid.ts';
import { FIRST_FAILURE, MOVE, type Transition } from '../../core/round.ts';
import type { Stage } from '../../core/stage.ts';
import { NO_UNIT, slotOf } from '../../core/units.ts';
import { contains } from '../camera.ts';
import type { Area, Canvas, Line } from '../screen/canvas.ts';
import { COLORS, FAINT } from '../theme.ts';
import { drawBox } from './box.ts';
import { Mosaic, solidDot } from './mosaic.ts';

const BLOCKERS = {
  unit: solidDot(COLORS.accent),
  spawner: solidDot(COLORS.caution),
  mountain: solidDot(COLORS.rock),
  stuck: solidDot(COLORS.harm),
};
const [FREE, FREE_IN_VIEW] = [{ color: COLORS.ground }, { color: COLORS.groundInView }];

/** What blocks each cell, and the units whose step failed. `view` is lit when the map shows only that part. */
export function drawCollisions(canvas: Canvas, area: Area, stage: Stage, transition: Transition, view?: Area): void {
  const inside = drawBox(canvas, area, 'Collision map', { foot: canvas.hasColor ? legendOf(stage) : [['█ blocked']] });
  const mosaic = new Mosaic(stage, inside, (x, y) => {
    if (stage.terrain[y * stage.width + x] === MOUNTAIN) return BLOCKERS.mountain;
    return view && contains(view, x, y) ? FREE_IN_VIEW : FREE;
  });
  const { units, spawners } = transition.after;
  for (let slot = 0; slot < units.count; slot++) mosaic.mark(units.x[slot], units.y[slot], BLOCKERS.unit);
  stage.spawners.forEach(({ at }, id) => spawners.active[id] && mosaic.mark(...at, BLOCKERS.spawner));
  const { action, result, count } = transition.round.turns;
  for (let actor = 0; actor < count; actor++) {
    if (action[actor] !== MOVE || result[actor] < FIRST_FAILURE) continue;
    const slot = slotOf(units, transition.before.units.id[actor]);
    if (slot !== NO_UNIT) mosaic.mark(units.x[slot], units.y[slot], BLOCKERS.stuck);
  }
  mosaic.draw(canvas);
}

function legendOf({ spawners, terrain }: Stage): Line {
  const isAbsent: Record<string, boolean> = { spawner: spawners.length === 0, mountain: !terrain.includes(MOUNTAIN) };
  return Object.entries(BLOCKERS)
    .filter(([name]) => !isAbsent[name])
    .flatMap(([name, { color }], index): Line => [
      [index > 0 ? ' ■' : '■', { color }],
      [` ${name}`, FAINT],
    ]);
}
