import type { Cell } from '../../packages/core/grid.ts';
import { compareScores, type Trace } from '../../packages/core/trace.ts';
import { rampAt } from './colors.ts';
import type { Pen, Stroke } from './pen.ts';
import { placeOfUnit, type Scene } from './scene.ts';

const SCORES_FROM_CELL_PX = 21;
const MOST_MARK_LABELS = 12;
const shortNumber = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

/** By rising value, so that where several share a cell the best comes last. */
type Heat = readonly { readonly at: Cell; readonly value: number }[];

/** A decision's scored cells. Marks and candidates may be on different scales, so marks win where there are any. */
export function heatOf({ marks = [], candidates = [] }: Trace): Heat | undefined {
  const marked = marks.flatMap(({ at, value }) => (value === undefined ? [] : { at, value }));
  const scored = candidates.flatMap(({ at, score }) => (at ? { at, value: score } : []));

  const cells = (marked.length > 0 ? marked : scored).toSorted((a, b) => compareScores(a.value, b.value));
  return cells.length > 0 ? cells : undefined;
}

/** Short enough for a cell. */
export function formatScore(score: number): string {
  const size = Math.abs(score);
  if (size < 0.1) return String(Number(score.toPrecision(1)));
  if (size < 1000) return String(Number(score.toFixed(size < 10 ? 1 : 0)));
  // The compact notation ends with trillions, and writes out any more digits. It also gives NaN and ∞.
  return size >= 1e15 && size < Infinity ? score.toExponential(0).replace('+', '') : shortNumber.format(score);
}

/** A scored cell on screen. */
export interface ScoredCell {
  readonly at: Cell;
  readonly words: string;
  readonly shade: string;
}

/** Shades a trace's cells. Returns those that have room for their score, for `paintScores` to write over all else. */
export function paintHeat(pen: Pen, trace: Trace): ScoredCell[] {
  const { view, colors, marks } = pen;
  for (const { at, value } of trace.marks ?? []) {
    if (value !== undefined) continue;
    pen.square(at, 1, 0);
    marks.cell('marked', at, 0.5);
  }
  pen.fill(colors.accent, 0.24);
  const heat = heatOf(trace) ?? [];
  // Shades go by rank, or one outlier would leave all the rest alike.
  const values = [...new Set(heat.map(({ value }) => value))];
  const best = new Map(heat.filter(({ at }) => view.shows(...at)).map((scored) => [String(scored.at), scored]));
  const cells = [...best.values()].map(({ at, value }) => {
    const rank = Number.isNaN(value) ? 0 : values.indexOf(value);
    const shade = rampAt(colors.scores, values.length > 1 ? rank / (values.length - 1) : 1);
    return { at, words: formatScore(value), shade };
  });
  for (const { at, words, shade } of cells) {
    pen.square(at, 1, 0).fill(shade);
    marks.score(at, words);
  }
  const [lowest = NaN, ...higher] = values.filter((value) => !Number.isNaN(value));
  const scale = [formatScore(lowest), formatScore(higher.at(-1) ?? lowest)] as const;
  if (cells.length > 0) marks.list({ name: 'score', scale });
  return view.cellPx < SCORES_FROM_CELL_PX ? [] : cells;
}

/** Leaves out the cells on which a unit or a spawner stands. The pointer names their scores. */
export function paintScores(pen: Pen, { stage, to }: Scene, cells: readonly ScoredCell[]): void {
  if (cells.length === 0) return;
  const { x, y, hp, count } = to.units;
  const taken = new Set(stage.spawners.flatMap(({ at }, id) => (to.spawners.active[id] ? String(at) : [])));
  for (let slot = 0; slot < count; slot++) {
    if (hp[slot] > 0 && pen.view.shows(x[slot], y[slot])) taken.add(String([x[slot], y[slot]]));
  }
  const look = { color: pen.colors.ink, sizePx: Math.min(12, pen.view.cellPx / 2.6), weight: 400, widestCells: 1 };
  for (const { at, words, shade } of cells) {
    if (!taken.has(String(at))) pen.plate(words, at, { ...look, background: shade });
  }
}

/** The paths, the option that was chosen, and the marks' labels. The first path is the unit's own plan. */
export function paintPlans(pen: Pen, scene: Scene, { paths = [], candidates = [], marks = [] }: Trace): void {
  const { cellPx } = pen.view;
  for (const [index, { cells, label }] of [...paths.entries()].reverse()) {
    pen.marks.line(index === 0 ? 'plan' : 'otherPath', cells, label);
    drawPath(pen, cells, index === 0);
  }
  for (const { at, unit, chosen } of candidates) {
    const place = at ?? (unit === undefined ? undefined : placeOfUnit(scene, unit, 1));
    if (!place || !chosen) continue;
    pen.marks.cell('chosen', place);
    drawChosen(pen, place);
  }
  const named = marks.filter((mark) => mark.label !== undefined);
  if (cellPx < SCORES_FROM_CELL_PX || named.length > MOST_MARK_LABELS) return;
  for (const { label, at } of named) pen.text(label!, [at[0], at[1] + 0.5 + 7 / cellPx], pen.colors.ink, 10);
}

export function drawPath(pen: Pen, cells: readonly Cell[], isPlan: boolean): void {
  const { accent, harm } = pen.colors;
  const look: Stroke = isPlan ? { color: accent, widthPx: 2.5, halo: true } : { color: harm, dashed: true };
  pen.line(...cells).stroke(look);
  for (const cell of cells) pen.circle(cell, cell === cells.at(-1) ? 0.18 : 0.11);
  pen.fill(look.color);
}

export function drawChosen(pen: Pen, at: Cell): void {
  pen.square(at, 1.08).stroke({ color: pen.colors.accent, widthPx: 2, dashed: true });
}
