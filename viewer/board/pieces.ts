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
const MOST_NAMES = 24;

/** On a cell that `hasNumber`, a crystal is small and stands in the corner. */
export function paintCrystals(pen: Pen, { crystals }: Frame, hasNumber: (at: Cell) => boolean): void {
  for (const { at, stat } of crystals) {
    if (!pen.view.shows(...at)) continue;
    pen.marks.cell(stat === 'atk' ? 'attackCrystal' : 'visionCrystal', at, 0.5);
    if (hasNumber(at)) drawCrystal(pen, stat, [at[0] + 0.29, at[1] - 0.34], 0.17);
    else drawCrystal(pen, stat, at, pen.atLeast(0.32, 2.5));
  }
}

export function drawCrystal(pen: Pen, stat: 'atk' | 'vision', [x, y]: Cell, size: number): void {
  const wide = size * (stat === 'atk' ? 0.72 : 1.1);
  const tall = size * (stat === 'atk' ? 1.1 : 0.72);
  pen.line([x, y - tall], [x + wide, y], [x, y + tall], [x - wide, y]).fill(pen.colors.crystal[stat]);
  pen.line([x, y - tall], [x, y], [x - wide, y]).fill('#ffffff', 0.55);
}

export function paintSpawners({ context, view, marks }: Pen, { stage, to }: Scene, tokens: TokenCache): void {
  const colors = teamColorsOf(stage).css;
  const cell = Math.max(view.cell, 5 * view.screen.dotsPerPx);
  stage.spawners.forEach(({ at: [x, y], team, icon }, id) => {
    if (!to.spawners.active[id] || !view.shows(x, y)) return;
    marks.list({ name: 'spawner' });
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
  const eased = ease(progress);

  for (let slot = 0; slot < units.count; slot++) {
    const oldHp = slot < from.units.count ? from.units.hp[slot] : 0;
    const seen = view.shows(units.x[slot], units.y[slot]);
    const size = (units.hp[slot] > 0 ? eased : 0) + (oldHp > 0 ? 1 - eased : 0);
    if (!seen || size < 0.1) continue;
    const [x, y] = attackers.has(slot) ? lunging(scene, slot, progress) : placeOf(scene, slot, progress);
    const { icon } = stage.kinds[units.kind[slot]];
    const token = { shape: 'unit', color: colors[units.team[slot]], icon } as const;
    context.globalAlpha = vivid.size === 0 || vivid.has(units.id[slot]) ? 1 : 0.4;
    tokens.stamp(context, token, view.cell, view.x(x), view.y(y), size);
    if (size < 0.9) continue;
    const hp = oldHp > 0 ? oldHp + (units.hp[slot] - oldHp) * eased : units.hp[slot];
    paintHpBar(pen, x, y, Math.min(1, hp / units.maxHp[slot]));
  }
  context.globalAlpha = 1;
  paintBuffBadges(pen, scene, progress);
}

export function paintNames(pen: Pen, scene: Scene, progress: number): void {
  const { view, colors } = pen;
  if (view.cellPx < NAMES_FROM_CELL_PX) return;
  const { x, y, hp, kind, count } = scene.to.units;
  const named: [name: string, slot: number][] = [];
  for (let slot = 0; slot < count; slot++) {
    const { name } = scene.stage.kinds[kind[slot]];
    if (name !== undefined && hp[slot] > 0 && view.shows(x[slot], y[slot])) named.push([name, slot]);
  }
  // If a whole army shared one name, the labels would hide it.
  if (named.length > MOST_NAMES) return;
  for (const [name, slot] of named) {
    const at = placeOf(scene, slot, progress);
    pen.text(name.slice(0, 20), [at[0], at[1] + 0.5 + 7 / view.cellPx], colors.ink, 10);
  }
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
    pen.marks.cell('buffed', place);
    drawBuffBadge(pen, [place[0] + 0.34, place[1] - 0.36]);
  }
}

export function drawBuffBadge(pen: Pen, [x, y]: Cell, scale = 1): void {
  const [wide, tall] = [0.11 * scale, 0.06 * scale];
  pen.line([x - wide, y + tall], [x, y - tall], [x + wide, y + tall]);
  pen.stroke({ color: pen.colors.boost, widthPx: 2, halo: true });
}
