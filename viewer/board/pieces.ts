import type { Frame } from '../../packages/core/frame.ts';
import type { Cell } from '../../packages/core/grid.ts';
import { ATTACK, FIRST_FAILURE } from '../../packages/core/round.ts';
import { teamColorsOf } from './colors.ts';
import type { Pen } from './pen.ts';
import { ease, placeOf, placeOfUnit, type Scene } from './scene.ts';
import type { TokenCache } from './tokens.ts';

/** How far an attacker leans towards its target, in cells. */
const LUNGE = 0.22;
const FULL_BARS_FROM_CELL_PX = 28;
const NAMES_FROM_CELL_PX = 26;

export function paintCrystals(pen: Pen, { crystals }: Frame): void {
  const size = pen.atLeast(0.32, 2.5);
  for (const { at, stat } of crystals) {
    const [x, y] = at;
    if (!pen.view.shows(x, y)) continue;
    const wide = size * (stat === 'atk' ? 0.72 : 1.1);
    const tall = size * (stat === 'atk' ? 1.1 : 0.72);
    pen.line([x, y - tall], [x + wide, y], [x, y + tall], [x - wide, y]).fill(pen.colors.crystal[stat]);
    pen.line([x, y - tall], [x, y], [x - wide, y]).fill('#ffffff', 0.55);
  }
}

export function paintSpawners({ context, view }: Pen, { stage, to }: Scene, tokens: TokenCache): void {
  const colors = teamColorsOf(stage).css;
  const cell = Math.max(view.cell, 5 * view.screen.dotsPerPx);
  stage.spawners.forEach(({ at: [x, y], team, icon }, id) => {
    if (!to.spawners.active[id] || !view.shows(x, y)) return;
    tokens.stamp(context, { shape: 'spawner', color: colors[team], icon }, cell, view.x(x), view.y(y));
  });
}

/** Tokens with hp bars. The newborn grow, and the dying shrink away. Given any that differ, the rest fade. */
export function paintUnits(
  pen: Pen,
  scene: Scene,
  progress: number,
  tokens: TokenCache,
  differing: readonly number[] = [],
): void {
  const { context, view } = pen;
  const vivid = new Set(differing);
  const { stage, from, to } = scene;
  const { units } = to;
  const colors = teamColorsOf(stage).css;
  const attackers = new Set(progress < 1 ? scene.actors.filter((slot) => landsAttack(scene, slot)) : []);
  const named: [string, Cell][] = [];
  const eased = ease(progress);

  for (let slot = 0; slot < units.count; slot++) {
    const oldHp = slot < from.units.count ? from.units.hp[slot] : 0;
    const seen = view.shows(units.x[slot], units.y[slot]);
    const size = (units.hp[slot] > 0 ? eased : 0) + (oldHp > 0 ? 1 - eased : 0);
    if (!seen || size < 0.1) continue;
    const [x, y] = attackers.has(slot) ? lunging(scene, slot, progress) : placeOf(scene, slot, progress);
    const { icon, name } = stage.kinds[units.kind[slot]];
    const token = { shape: 'unit', color: colors[units.team[slot]], icon } as const;
    context.globalAlpha = vivid.size === 0 || vivid.has(units.id[slot]) ? 1 : 0.4;
    tokens.stamp(context, token, view.cell, view.x(x), view.y(y), size);
    if (size < 0.9) continue;
    const hp = oldHp > 0 ? oldHp + (units.hp[slot] - oldHp) * eased : units.hp[slot];
    paintHpBar(pen, x, y, Math.min(1, hp / units.maxHp[slot]));
    if (name !== undefined && view.cellPx >= NAMES_FROM_CELL_PX) named.push([name, [x, y + 0.5 + 7 / view.cellPx]]);
  }
  context.globalAlpha = 1;
  // An army that shares a name would be buried under it.
  if (named.length <= 24)
    for (const [name, at] of named) pen.text(name.slice(0, 20), at, pen.colors.ink, { sizePx: 10 });
  paintBuffBadges(pen, scene, progress);
}

export function landsAttack({ round: { turns } }: Scene, slot: number): boolean {
  return turns.action[slot] === ATTACK && turns.result[slot] < FIRST_FAILURE;
}

function lunging(scene: Scene, slot: number, progress: number): Cell {
  const [x, y] = placeOf(scene, slot, progress);
  const [targetX, targetY] = placeOf(scene, scene.round.turns.target[slot], progress);
  const lean = (LUNGE * Math.sin(Math.PI * progress)) / Math.max(1, Math.hypot(targetX - x, targetY - y));
  return [x + (targetX - x) * lean, y + (targetY - y) * lean];
}

function paintHpBar({ context, view }: Pen, x: number, y: number, share: number): void {
  if (share === 1 && view.cellPx < FULL_BARS_FROM_CELL_PX) return;
  const [width, height] = [Math.round(view.cell * 0.66), Math.max(2, Math.round(view.cell * 0.07))];
  const [left, top] = [Math.round(view.x(x) - width / 2), Math.round(view.y(y) + view.cell * 0.42) - height];
  context.fillStyle = '#14161ccc';
  context.fillRect(left, top, width, height);
  context.fillStyle = share > 0.6 ? '#d8fbe4' : share > 0.3 ? '#ffd75e' : '#ff7a85';
  context.fillRect(left, top, Math.max(1, Math.round(width * share)), height);
}

function paintBuffBadges(pen: Pen, scene: Scene, progress: number): void {
  for (const { unit } of scene.to.buffs) {
    const place = placeOfUnit(scene, unit, progress);
    if (!place || !pen.view.shows(...place)) continue;
    const [x, y] = [place[0] + 0.34, place[1] - 0.36];
    pen.line([x - 0.11, y + 0.06], [x, y - 0.06], [x + 0.11, y + 0.06]);
  }
  pen.stroke({ color: pen.colors.boost, widthPx: 2, halo: true });
}
