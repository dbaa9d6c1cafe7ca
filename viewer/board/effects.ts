import type { Change } from '../../packages/core/changes.ts';
import type { Cell } from '../../packages/core/grid.ts';
import type { StatName } from '../../packages/core/stats.ts';
import { slotOf } from '../../packages/core/units.ts';
import { PHRASES } from '../../packages/words/voice.ts';
import { preferences } from '../ui/preferences.ts';
import { teamColorsOf } from './colors.ts';
import type { Pen } from './pen.ts';
import { landsAttack } from './pieces.ts';
import { ease, placeOf, placeOfUnit, victimsOf, type Scene } from './scene.ts';

const NUMBERS_FROM_CELL_PX = 30;

// Each effect comes to rest as a mark, so that a paused board still tells what the round did.

/** Goes under the units. */
export function paintDeaths(pen: Pen, scene: Scene, progress: number): void {
  const colors = teamColorsOf(scene.stage).css;
  for (const slot of victimsOf(scene)) {
    const at = placeOf(scene, slot, progress);
    if (!pen.view.shows(...at)) continue;
    const color = colors[scene.to.units.team[slot]];
    if (progress < 1) pen.circle(at, 0.3 + 0.6 * progress).fill(color, 0.45 * (1 - progress));
    pen.cross(at, 0.2).stroke({ color, widthPx: lineWidthPx(pen) * 1.3, opacity: ease(progress) });
  }
}

export function paintAttacks(pen: Pen, scene: Scene, progress: number): void {
  const { turns } = scene.round;
  const damageBySlot = new Map<number, number>();
  for (const slot of scene.actors) {
    if (!landsAttack(scene, slot)) continue;
    const target = turns.target[slot];
    const [from, to] = [placeOf(scene, slot, progress), placeOf(scene, target, progress)];
    if (!pen.view.shows(...from) && !pen.view.shows(...to)) continue;
    damageBySlot.set(target, (damageBySlot.get(target) ?? 0) + turns.damage[slot]);
    paintDart(pen, from, to, progress);
  }
  for (const [slot, damage] of damageBySlot) {
    paintNumber(pen, `−${damage}`, placeOf(scene, slot, progress), pen.colors.harm, progress);
  }
}

/** Broad at the attacker and pointed at the target. It keeps to its right, so two that cross lie side by side. */
function paintDart(pen: Pen, from: Cell, to: Cell, progress: number): void {
  const length = Math.max(1, Math.hypot(to[0] - from[0], to[1] - from[1]));
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const place = (along: number, across: number): Cell => [
    from[0] + dx * along - dy * across,
    from[1] + dy * along + dx * across,
  ];
  const tip = 0.36 + (length - 0.66) * ease(Math.min(1, progress * 1.6));
  pen.line(place(0.34, 0.05), place(tip, 0.14), place(0.34, 0.23), place(0.34, 0.05));
  pen.fillWithHalo(pen.colors.ink, Math.min(0.92, progress * 4));
}

export function paintChanges(pen: Pen, scene: Scene, progress: number): void {
  for (const change of scene.changes) paintChange(pen, scene, change, progress);
}

function paintChange(pen: Pen, scene: Scene, change: Change, progress: number): void {
  const { colors, view } = pen;
  if (change.type === 'spawn' || change.type === 'crystal') {
    if (progress === 1 || !view.shows(...change.at)) return;
    const color = change.type === 'spawn' ? teamColorsOf(scene.stage).css[change.team] : colors.crystal[change.stat];
    return pen.circle(change.at, 0.3 + 0.5 * progress).stroke({ color, opacity: 1 - progress });
  }
  const at = 'unit' in change ? placeOfUnit(scene, change.unit, progress) : undefined;
  if (!at) return;
  const glow = (color: string, words: string) => {
    if (!view.shows(...at)) return;
    pen.circle(at, 0.5 + 0.2 * ease(progress)).stroke({ color, widthPx: 2, opacity: 1 - 0.3 * progress });
    // Lower down, since a unit can be hit in the same round.
    paintNumber(pen, words, [at[0], at[1] + 1], color, progress);
  };
  switch (change.type) {
    case 'heal':
      return glow(colors.heal, `+${change.amount}`);
    case 'buff':
      return glow(colors.boost, `+${change.amount} ${nameOfStat(change.stat)}`);
    case 'pickup':
      return glow(colors.crystal[change.stat], `+${change.amount} ${nameOfStat(change.stat)}`);
    case 'set':
      return glow(colors.difference, `${nameOfStat(change.stat)} ${change.value}`);
    case 'teleport':
      return paintTeleport(pen, scene, slotOf(scene.to.units, change.unit), change.to);
    case 'damage':
      return paintBolt(pen, at, placeOfUnit(scene, change.target, progress) ?? at, change.damage, progress);
    case 'split':
      for (const child of change.children) {
        const place = placeOfUnit(scene, child, 1) ?? at;
        pen.circle(place, 0.66).arrow(at, place, 0.3);
      }
      return pen.stroke({ color: colors.accent, dashed: true });
    default:
      return;
  }
}

function paintTeleport(pen: Pen, scene: Scene, slot: number, to: Cell): void {
  const from = placeOf(scene, slot, 0);
  const color = teamColorsOf(scene.stage).css[scene.to.units.team[slot]];
  pen.circle(from, 0.34).arrow(from, to, 0.48).stroke({ color, widthPx: 2, dashed: true });
}

function paintBolt(pen: Pen, from: Cell, to: Cell, damage: number, progress: number): void {
  const length = Math.max(1, Math.hypot(to[0] - from[0], to[1] - from[1]));
  const [acrossX, acrossY] = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  const [start, end] = [0.4 / length, 0.4 / length + (1 - 0.8 / length) * Math.min(1, progress * 2)];
  const corners = [0, 0.16, -0.16, 0.16, -0.16, 0].map((swing, index): Cell => {
    const [x, y] = partWay(from, to, start + ((end - start) * index) / 5);
    return [x + acrossX * swing, y + acrossY * swing];
  });
  pen.line(...corners).stroke({ color: pen.colors.harm, widthPx: 2, halo: true });
  paintNumber(pen, `−${damage}`, to, pen.colors.harm, progress);
}

/** A wash over the map, and for each unit that was put back, the place that it left. */
export function paintRewind(pen: Pen, scene: Scene, progress: number, detailed: boolean): void {
  const color = pen.colors.rewind;
  pen.wholeMap().fill(color, 0.08 + 0.2 * Math.sin(Math.PI * progress));
  pen.wholeMap().stroke({ color, widthPx: 3 });
  const thief = placeOfUnit(scene, scene.round.rewind!.unit, progress);
  if (thief) {
    for (const ring of [0.75, 1.1, 1.45])
      pen.circle(thief, pen.atLeast(ring, ring * 8) * (1 + 4 * (1 - ease(progress))));
    pen.stroke({ color, opacity: 0.6 });
  }
  if (!detailed) return;
  for (let slot = 0; slot < scene.to.units.count; slot++) {
    const [undone, restored] = [placeOf(scene, slot, 0), placeOf(scene, slot, 1)];
    if (!pen.view.shows(...restored)) continue;
    if (scene.from.units.hp[slot] === 0) pen.circle(restored, 0.66);
    if (undone[0] !== restored[0] || undone[1] !== restored[1]) pen.square(undone, 0.7).arrow(undone, restored, 0.4);
  }
  pen.stroke({ color, dashed: true });
}

function paintNumber(pen: Pen, words: string, [x, y]: Cell, color: string, progress: number): void {
  const { cellPx } = pen.view;
  if (cellPx < NUMBERS_FROM_CELL_PX || progress < 0.3) return;
  pen.text(words, [x, y - 0.1 - 0.3 * progress], color, { sizePx: Math.min(14, 6 + cellPx / 8) });
}

function partWay(from: Cell, to: Cell, share: number): Cell {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

function lineWidthPx({ view }: Pen): number {
  return Math.min(2.5, 0.6 + view.cellPx / 26);
}

function nameOfStat(stat: StatName): string {
  return PHRASES[preferences.language][`stat.${stat}`];
}
