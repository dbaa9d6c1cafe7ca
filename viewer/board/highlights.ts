import type { Cell } from '../../packages/core/grid.ts';
import { NO_TURN } from '../../packages/core/round.ts';
import type { Trace } from '../../packages/core/trace.ts';
import { NO_UNIT, slotOf } from '../../packages/core/units.ts';
import type { Selection } from '../../packages/core/moment.ts';
import { idOfSlot } from '../../packages/reading/places.ts';
import type { Header } from '../../packages/replay/replay.ts';
import { drawnTrace } from '../../packages/words/heroes.ts';
import type { PlannedChange } from '../playback/playback.ts';
import { preferences } from '../ui/preferences.ts';
import type { BoardColors } from './colors.ts';
import type { Pen, Stroke } from './pen.ts';
import { placeOf, placeOfUnit, type Scene } from './scene.ts';

/** Up to this many units that differ are ringed at any zoom. More rings would bury a small board. */
const MOST_RINGS_AT_ANY_ZOOM = 12;
const MOST_RINGS = 200;
const DIFFERENCES_FROM_CELL_PX = 16;

/** What a unit decided in a scene's round. */
export interface Decision {
  readonly trace?: Trace;
  readonly target?: number;
}

export function decisionOf(scene: Scene, id: number | undefined, header?: Header): Decision {
  const { before, round } = scene;
  const slot = id === undefined ? NO_UNIT : slotOf(before.units, id);
  if (slot === NO_UNIT || round.turns.action[slot] === NO_TURN) return {};
  const trace = header ? drawnTrace(scene, header, id!, preferences.language) : round.traces.get(slot);
  const target = round.turns.target[slot];
  return target === NO_UNIT ? { trace } : { trace, target: idOfSlot(before, target) };
}

export function placeOfSelection(scene: Scene, selection: Selection, progress: number): Cell | undefined {
  if (selection.kind === 'unit') return placeOfUnit(scene, selection.id, progress);
  return selection.kind === 'cell' ? selection.at : scene.stage.spawners[selection.id]?.at;
}

/** Dims the cells that a unit cannot see. */
export function paintVision(pen: Pen, scene: Scene, id: number, progress: number): void {
  paintWithin(pen, scene, id, 'vision', (slot, vision) => {
    const at = placeOf(scene, slot, progress);
    pen.wholeMap().reach(at, vision).fill(pen.colors.fog, 1, 'evenodd');
    pen.reach(at, vision).stroke(visionEdge(pen.colors));
    const isUnseen = (place: Cell) => !isWithin(place, at, vision);
    const { columns, rows } = pen.view;
    const corners = [columns[0], columns[1] - 1].flatMap((x) => [rows[0], rows[1] - 1].map((y): Cell => [x, y]));
    if (!corners.some(isUnseen)) return;
    const slack = pen.atLeast(0.15, 4);
    pen.marks.area('unseen', isUnseen);
    pen.marks.area('vision', ([x, y]) => {
      const around = [-slack, slack].flatMap((dx) => [-slack, slack].map((dy) => isUnseen([x + dx, y + dy])));
      return around.includes(true) && around.includes(false);
    });
  });
}

export function visionEdge({ ink }: BoardColors): Stroke {
  return { color: ink, widthPx: 1, opacity: 0.45, dashed: true };
}

/** Whether the cell that holds `place` is within `distance` of the cell `at`. */
function isWithin([x, y]: Cell, at: Cell, distance: number): boolean {
  return Math.hypot(Math.round(x - at[0]), Math.round(y - at[1])) <= distance;
}

/** The cells that a unit can hit. The tint goes under its scores, whose shades it would muddy, and the outline over them. */
export function paintRange(pen: Pen, scene: Scene, id: number, progress: number, part: 'tint' | 'outline'): void {
  paintWithin(pen, scene, id, 'range', (slot, range) => {
    const at = placeOf(scene, slot, progress);
    pen.reach(at, range);
    if (part === 'tint') return pen.fill(pen.colors.accent, 0.1);
    pen.stroke({ color: pen.colors.accent, opacity: 0.85 });
    if (pen.view.shows(...at, range)) pen.marks.area('range', (place) => isWithin(place, at, range));
  });
}

/** Only for a unit that lives and has such a limit. */
function paintWithin(
  pen: Pen,
  { to: { units } }: Scene,
  id: number,
  limit: 'range' | 'vision',
  draw: (slot: number, distance: number) => void,
): void {
  const slot = slotOf(units, id);
  if (slot === NO_UNIT || units.hp[slot] === 0 || units[limit][slot] === Infinity) return;
  pen.withinMap(() => draw(slot, units[limit][slot]));
}

export function paintTarget(pen: Pen, from: Cell, to: Cell): void {
  pen.marks.line('target', [from, to]);
  pen.marks.cell('target', to, pen.atLeast(0.65, 7));
  drawTarget(pen, from, to);
}

export function drawTarget(pen: Pen, from: Cell, to: Cell): void {
  const radius = pen.atLeast(0.66, 6);
  pen.arrow(from, to, radius, pen.atLeast(0.2, 5)).stroke({ color: pen.colors.harm, dashed: true });
  pen.brackets(to, pen.atLeast(1.08, 12)).stroke({ color: pen.colors.harm, widthPx: 2, halo: true });
}

export function paintSelected(pen: Pen, at: Cell): void {
  if (pen.view.shows(...at, 0)) pen.marks.list({ name: 'selected' });
  pen
    .square(at, pen.atLeast(1.08, 14))
    .stroke({ color: pen.colors.accent, widthPx: pen.view.cellPx < 24 ? 2 : 2.5, halo: true });
}

export function paintHovered(pen: Pen, at: Cell): void {
  pen.square(at, pen.atLeast(1.06, 8)).stroke({ color: pen.colors.ink, opacity: 0.6 });
}

/** The unit whose turn it is. */
export function paintActor(pen: Pen, scene: Scene, progress: number): void {
  const [slot] = scene.actors;
  pen.arrow(placeOf(scene, slot, 0), placeOf(scene, slot, 1), 0.2).stroke({ color: pen.colors.ink, halo: true });
  const [at, radius] = [placeOf(scene, slot, progress), pen.atLeast(0.9, 11)];
  pen.marks.cell('actor', at, radius + 0.1);
  drawActor(pen, at, radius);
}

export function drawActor(pen: Pen, at: Cell, radius: number): void {
  pen.circle(at, radius).stroke({ color: pen.colors.boost, widthPx: 3, halo: true });
}

/** What a what-if is about to do: an arrow to a new place, a cross for a removal, and a dot for anything else. */
export function paintPlanned(pen: Pen, scene: Scene, planned: readonly PlannedChange[], progress: number): void {
  const color = pen.colors.difference;
  for (const { unit, to, removed } of planned) {
    const at = placeOfUnit(scene, unit, progress);
    if (!at) continue;
    pen.marks.line('planned', [at, to ?? at]);
    if (removed) pen.cross(at, pen.atLeast(0.42, 5));
    else if (to) pen.arrow(at, to, 0.5, pen.atLeast(0.25, 5)).square(to, pen.atLeast(0.84, 8));
    else pen.circle([at[0] - 0.42, at[1] - 0.42], pen.atLeast(0.2, 3.5)).fillWithHalo(color, 1);
    pen.stroke({ color, widthPx: 2.5, halo: true });
  }
}

/**
 * Marks the units that differ from the replay beside this one: with a ring while they are few, or else with a dot.
 * On small cells either would hide the teams, so there they stand out only because the other units are faded.
 */
export function paintDifferences(pen: Pen, scene: Scene, ids: readonly number[], progress: number): void {
  const { view, colors, marks } = pen;
  if (ids.length === 0) return;
  marks.list({ name: 'same' });
  const hasRoom = view.cellPx >= DIFFERENCES_FROM_CELL_PX;
  if (!hasRoom && ids.length > MOST_RINGS_AT_ANY_ZOOM) return;
  for (const id of ids) {
    const at = placeOfUnit(scene, id, progress);
    if (!at || !view.shows(...at)) continue;
    marks.cell('differs', at);
    if (ids.length <= MOST_RINGS) drawDifference(pen, at);
    else pen.circle([at[0] - 0.3, at[1] - 0.3], 0.16).fillWithHalo(colors.difference, 1);
  }
}

export function drawDifference(pen: Pen, at: Cell): void {
  const side = 1 + pen.atLeast(0.08, pen.view.cellPx < DIFFERENCES_FROM_CELL_PX ? 5 : 0);
  pen.square(at, pen.atLeast(side, 10)).stroke({ color: pen.colors.difference, widthPx: 2 });
}
