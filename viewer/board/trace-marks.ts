import type { Cell } from '../../packages/core/grid.ts';
import { compareScores, type Trace } from '../../packages/core/trace.ts';
import { rampAt, type BoardColors } from './colors.ts';
import type { Pen, Stroke } from './pen.ts';
import { placeOfUnit, type Scene } from './scene.ts';

const SCORES_FROM_CELL_PX = 21;
const MOST_MARK_LABELS = 12;
const shortNumber = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

/** By rising value, so that where several share a cell the best is painted last. */
export type Heat = readonly { readonly at: Cell; readonly value: number }[];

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
  if (size < 1000) return String(Number(score.toFixed(size < 10 ? 1 : 0)));
  // The compact notation ends with trillions, and writes out any more digits. It also gives NaN and ∞.
  return size >= 1e15 && size < Infinity ? score.toExponential(0).replace('+', '') : shortNumber.format(score);
}

export function paintHeat(pen: Pen, trace: Trace): void {
  for (const { at, value } of trace.marks ?? []) if (value === undefined) pen.square(at, 1, 0);
  pen.fill(pen.colors.accent, 0.24);
  const heat = heatOf(trace);
  if (!heat) return;
  // Shades go by rank, or one outlier would leave all the rest alike.
  const values = [...new Set(heat.map(({ value }) => value))];
  const { view, colors } = pen;
  for (const { at, value } of heat) {
    if (!view.shows(...at)) continue;
    const rank = Number.isNaN(value) ? 0 : values.indexOf(value);
    pen.square(at, 1, 0).fill(rampAt(colors.scores, values.length > 1 ? rank / (values.length - 1) : 1));
    if (view.cellPx < SCORES_FROM_CELL_PX) continue;
    pen.text(formatScore(value), at, colors.ink, { sizePx: Math.min(12, view.cellPx / 2.8), halo: false });
  }
}

/** The first path is the unit's own plan. */
export function lookOfPath({ accent, harm }: BoardColors, index: number): Stroke {
  return index === 0 ? { color: accent, widthPx: 2.5, halo: true } : { color: harm, dashed: true };
}

/** The paths, which the legend names, the option that was chosen, and the marks' labels. */
export function paintPlans(pen: Pen, scene: Scene, { paths = [], candidates = [], marks = [] }: Trace): void {
  const { accent, ink } = pen.colors;
  const { cellPx } = pen.view;
  for (const [index, { cells }] of [...paths.entries()].reverse()) {
    const look = lookOfPath(pen.colors, index);
    pen.line(...cells).stroke(look);
    for (const cell of cells) pen.circle(cell, cell === cells.at(-1) ? 0.18 : 0.11);
    pen.fill(look.color);
  }
  for (const { at, unit, chosen } of candidates) {
    const place = at ?? (unit === undefined ? undefined : placeOfUnit(scene, unit, 1));
    if (place && chosen) pen.square(place, 1.08).stroke({ color: accent, widthPx: 2, dashed: true });
  }
  const named = marks.filter((mark) => mark.label !== undefined);
  if (cellPx < SCORES_FROM_CELL_PX || named.length > MOST_MARK_LABELS) return;
  for (const { label, at } of named) pen.text(label!, [at[0], at[1] + 0.5 + 7 / cellPx], ink, { sizePx: 10 });
}
