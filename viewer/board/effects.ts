import type { Change } from '../../packages/core/changes.ts';
import type { Cell } from '../../packages/core/grid.ts';
import type { StatName } from '../../packages/core/stats.ts';
import { slotOf } from '../../packages/core/units.ts';
import { PHRASES } from '../../packages/words/voice.ts';
import { preferences } from '../ui/preferences.ts';
import { teamColorsOf } from './colors.ts';
import type { MarkName } from './marks.ts';
import type { Pen } from './pen.ts';
import { landsAttack } from './pieces.ts';
import { ease, placeOf, placeOfUnit, victimsOf, type Scene } from './scene.ts';

const NUMBERS_FROM_CELL_PX = 30;

// Each animation ends as a mark, so that a paused board still shows what the round did.
// A `paint` function finds a scene's effects of one kind, and a `draw` function draws one, for the key too.

/** The numbers over the units. They are gathered first and painted last, so that nothing covers them. */
export class UnitNumbers {
  readonly #byUnit = new Map<number, { damage?: number; gains: { words: string; color: string }[] }>();

  addDamage(unit: number, damage: number): void {
    const numbers = this.#of(unit);
    numbers.damage = (numbers.damage ?? 0) + damage;
  }

  addGain(unit: number, words: string, color: string): void {
    this.#of(unit).gains.push({ words, color });
  }

  /** Damage stands on a unit's top edge, and what it gained on its bottom edge. */
  paint(pen: Pen, scene: Scene, progress: number): void {
    const { view, colors } = pen;
    if (view.cellPx < NUMBERS_FROM_CELL_PX || progress < 0.3) return;
    const sizePx = Math.min(14, 6 + view.cellPx / 8);
    const look = { background: colors.paper, sizePx };
    for (const [unit, { damage, gains }] of this.#byUnit) {
      const at = placeOfUnit(scene, unit, progress);
      if (!at || !view.shows(...at)) continue;
      const [x, y] = at;
      if (damage !== undefined)
        pen.plate(`−${damage}`, [x, y - 0.1 - 0.32 * progress], { ...look, color: colors.harm });
      for (const [line, { words, color }] of gains.entries()) {
        pen.plate(words, [x, y + 0.9 - 0.3 * progress + (line * (sizePx + 2)) / view.cellPx], { ...look, color });
      }
    }
  }

  #of(unit: number) {
    if (!this.#byUnit.has(unit)) this.#byUnit.set(unit, { gains: [] });
    return this.#byUnit.get(unit)!;
  }
}

/** Goes under the units. */
export function paintDeaths(pen: Pen, scene: Scene, progress: number): void {
  const colors = teamColorsOf(scene.stage).css;
  for (const slot of victimsOf(scene)) {
    const at = placeOf(scene, slot, progress);
    if (!pen.view.shows(...at)) continue;
    pen.marks.cell('death', at, 0.5);
    drawCross(pen, at, colors[scene.to.units.team[slot]], progress);
  }
}

export function drawCross(pen: Pen, at: Cell, color: string, progress: number, arm = 0.2): void {
  if (progress < 1) pen.circle(at, 0.3 + 0.6 * progress).fill(color, 0.45 * (1 - progress));
  const widthPx = Math.min(3.25, 0.8 + pen.view.cellPx / 20);
  pen.cross(at, arm).stroke({ color, widthPx, opacity: ease(progress) });
}

export function paintAttacks(pen: Pen, scene: Scene, progress: number, numbers: UnitNumbers): void {
  const { turns } = scene.round;
  for (const slot of scene.actors) {
    if (!landsAttack(scene, slot)) continue;
    const target = turns.target[slot];
    const [from, to] = [placeOf(scene, slot, progress), placeOf(scene, target, progress)];
    if (!pen.view.shows(...from) && !pen.view.shows(...to)) continue;
    numbers.addDamage(scene.to.units.id[target], turns.damage[slot]);
    pen.marks.line('attack', [from, to]);
    drawDart(pen, from, to, progress);
  }
}

/** Broad at the attacker and pointed at the target. It keeps to its right, so two that cross lie side by side. */
export function drawDart(pen: Pen, from: Cell, to: Cell, progress: number): void {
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

export function paintChanges(pen: Pen, scene: Scene, progress: number, numbers: UnitNumbers): void {
  for (const change of scene.changes) paintChange(pen, scene, change, progress, numbers);
}

function paintChange(pen: Pen, scene: Scene, change: Change, progress: number, numbers: UnitNumbers): void {
  const { colors, view } = pen;
  if (change.type === 'spawn' || change.type === 'crystal') {
    if (progress === 1 || !view.shows(...change.at)) return;
    const color = change.type === 'spawn' ? teamColorsOf(scene.stage).css[change.team] : colors.crystal[change.stat];
    return pen.circle(change.at, 0.3 + 0.5 * progress).stroke({ color, opacity: 1 - progress });
  }
  if (!('unit' in change)) return;
  const at = placeOfUnit(scene, change.unit, progress);
  if (!at) return;
  const glow = (name: MarkName, color: string, words: string) => {
    if (!view.shows(...at)) return;
    pen.marks.cell(name, at, 0.8);
    drawGlow(pen, at, color, progress);
    numbers.addGain(change.unit, words, color);
  };
  switch (change.type) {
    case 'heal':
      return glow('heal', colors.heal, `+${change.amount}`);
    case 'buff':
      return glow('buff', colors.boost, `+${change.amount} ${nameOfStat(change.stat)}`);
    case 'pickup':
      return glow('pickup', colors.crystal[change.stat], `+${change.amount} ${nameOfStat(change.stat)}`);
    case 'set':
      return glow('edited', colors.difference, `${nameOfStat(change.stat)} ${change.value}`);
    case 'teleport': {
      const slot = slotOf(scene.to.units, change.unit);
      const from = placeOf(scene, slot, 0);
      pen.marks.line('teleport', [from, change.to]);
      return drawTeleport(pen, from, change.to, teamColorsOf(scene.stage).css[scene.to.units.team[slot]]);
    }
    case 'damage': {
      const to = placeOfUnit(scene, change.target, progress) ?? at;
      numbers.addDamage(change.target, change.damage);
      pen.marks.line('bolt', [at, to]);
      return drawBolt(pen, at, to, progress);
    }
    case 'split': {
      const halves = change.children.map((child) => placeOfUnit(scene, child, 1) ?? at);
      for (const half of halves) pen.marks.cell('split', half, 0.75);
      return drawSplit(pen, at, halves);
    }
    default:
      return;
  }
}

export function drawGlow(pen: Pen, at: Cell, color: string, progress: number): void {
  pen.circle(at, 0.5 + 0.2 * ease(progress)).stroke({ color, widthPx: 2, opacity: 1 - 0.3 * progress });
}

export function drawSplit(pen: Pen, from: Cell, halves: readonly Cell[]): void {
  for (const half of halves) pen.circle(half, 0.66).arrow(from, half, 0.3);
  pen.stroke({ color: pen.colors.accent, dashed: true });
}

export function drawTeleport(pen: Pen, from: Cell, to: Cell, color: string): void {
  pen.circle(from, 0.34).arrow(from, to, 0.48).stroke({ color, widthPx: 2, dashed: true });
}

export function drawBolt(pen: Pen, from: Cell, to: Cell, progress: number): void {
  const length = Math.max(1, Math.hypot(to[0] - from[0], to[1] - from[1]));
  const [acrossX, acrossY] = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  const [start, end] = [0.4 / length, 0.4 / length + (1 - 0.8 / length) * Math.min(1, progress * 2)];
  const corners = [0, 0.16, -0.16, 0.16, -0.16, 0].map((swing, index): Cell => {
    const [x, y] = partWay(from, to, start + ((end - start) * index) / 5);
    return [x + acrossX * swing, y + acrossY * swing];
  });
  pen.line(...corners).stroke({ color: pen.colors.harm, widthPx: 2, halo: true });
}

/** A wash over the map, and for each unit that was put back, the place that it left. */
export function paintRewind(pen: Pen, scene: Scene, progress: number, detailed: boolean): void {
  const color = pen.colors.rewind;
  pen.wholeMap().fill(color, 0.08 + 0.2 * Math.sin(Math.PI * progress));
  pen.wholeMap().stroke({ color, widthPx: 3 });
  const { width, height } = scene.stage;
  pen.marks.area('rewind', ([x, y]) => Math.min(x, y, width - 1 - x, height - 1 - y) < pen.atLeast(0.5, 10) - 0.5);
  const rewinder = placeOfUnit(scene, scene.round.rewind!.unit, progress);
  if (rewinder) {
    pen.marks.cell('rewinder', rewinder, pen.atLeast(1.45, 12));
    drawRewindRings(pen, rewinder, pen.atLeast(1, 8) * (1 + 4 * (1 - ease(progress))));
  }
  if (!detailed) return;
  for (let slot = 0; slot < scene.to.units.count; slot++) {
    const [undone, restored] = [placeOf(scene, slot, 0), placeOf(scene, slot, 1)];
    const wasDead = scene.from.units.hp[slot] === 0;
    const hasMoved = undone[0] !== restored[0] || undone[1] !== restored[1];
    if (!pen.view.shows(...restored) || !(wasDead || hasMoved)) continue;
    pen.marks.line('restored', [undone, restored]);
    if (wasDead) pen.circle(restored, 0.66).stroke({ color, dashed: true });
    if (hasMoved) drawRestoration(pen, undone, restored);
  }
}

export function drawRewindRings(pen: Pen, at: Cell, scale: number): void {
  for (const radius of [0.75, 1.1, 1.45]) pen.circle(at, radius * scale);
  pen.stroke({ color: pen.colors.rewind, opacity: 0.6 });
}

export function drawRestoration(pen: Pen, undone: Cell, restored: Cell): void {
  pen.square(undone, 0.7).arrow(undone, restored, 0.4).stroke({ color: pen.colors.rewind, dashed: true });
}

function partWay(from: Cell, to: Cell, share: number): Cell {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

function nameOfStat(stat: StatName): string {
  return PHRASES[preferences.language][`stat.${stat}`];
}
