import { ATTACK, FIRST_FAILURE } from '../../packages/core/round.ts';
import type { Viewport } from './camera.ts';
import { dotOf, teamColorsOf, type BoardColors } from './colors.ts';
import { ease, type Scene } from './scene.ts';

/** How much of its colour a unit keeps at its last hit point, of 256. */
const FAINTEST = 110;
/** How much a unit keeps when it is the same in two replays that are compared. */
const UNCHANGED = 70;

/**
 * Units as bare squares, down to one dot each, written straight into the picture. The wounded are fainter or, given
 * units that differ from another replay, all the others are.
 */
export function plotCrowd(
  dots: Uint32Array,
  view: Viewport,
  scene: Scene,
  progress: number,
  colors: BoardColors,
  differing: readonly number[] = [],
): void {
  const { cell, left, top, screen } = view;
  const { id, x, y, hp, maxHp, team, count } = scene.to.units;
  const from = scene.from.units;
  const teamDots = teamColorsOf(scene.stage).dots;
  const [ground, harm, ink] = [colors.ground[0], colors.harm, colors.ink].map((color) => dotOf(color));
  const side = Math.max(1, cell >= 5 ? Math.floor(cell) - 1 : Math.round(cell));
  const toGo = 1 - ease(progress);
  const struck = struckSlots(scene);
  const vivid = differing.length > 0 ? new Set(differing) : undefined;

  for (let slot = 0; slot < count; slot++) {
    const known = slot < from.count;
    if (hp[slot] === 0 && known && from.hp[slot] === 0) continue;
    const behind = known ? toGo : 0;
    const dotX = Math.floor(left + (x[slot] + (behind && (from.x[slot] - x[slot]) * behind)) * cell);
    const dotY = Math.floor(top + (y[slot] + (behind && (from.y[slot] - y[slot]) * behind)) * cell);
    if (dotX <= -side || dotY <= -side || dotX >= screen.width || dotY >= screen.height) continue;

    let color = teamDots[team[slot]];
    if (hp[slot] === 0) color = blend(harm, ground, 80 + 176 * toGo);
    else if (vivid) color = vivid.has(id[slot]) ? color : blend(color, ground, UNCHANGED);
    else if (struck?.[slot]) color = blend(ink, color, 90);
    else if (hp[slot] < maxHp[slot])
      color = blend(color, ground, FAINTEST + ((256 - FAINTEST) * hp[slot]) / maxHp[slot]);

    const [firstX, endX] = [Math.max(0, dotX), Math.min(screen.width, dotX + side)];
    const endY = Math.min(screen.height, dotY + side);
    for (let row = Math.max(0, dotY); row < endY; row++) {
      for (let column = firstX; column < endX; column++) dots[row * screen.width + column] = color;
    }
  }
}

function struckSlots({ actors, round: { turns }, to }: Scene): Uint8Array | undefined {
  if (actors.length === 0) return undefined;
  const struck = new Uint8Array(to.units.count);
  for (const slot of actors) {
    if (turns.action[slot] === ATTACK && turns.result[slot] < FIRST_FAILURE) struck[turns.target[slot]] = 1;
  }
  return struck;
}

/** `share` is that of `a`, of 256. Red and blue go through one multiplication together. */
function blend(a: number, b: number, share: number): number {
  const [ofA, ofB] = [share | 0, 256 - (share | 0)];
  const redAndBlue = (((a & 0xff00ff) * ofA + (b & 0xff00ff) * ofB) >>> 8) & 0xff00ff;
  const green = (((a & 0xff00) * ofA + (b & 0xff00) * ofB) >>> 8) & 0xff00;
  return 0xff000000 | redAndBlue | green;
}
