import type { Cell } from '../../packages/core/grid.ts';
import type { Trace } from '../../packages/core/trace.ts';
import { rampAt } from './colors.ts';
import type { Pen } from './pen.ts';
import { placeOfUnit, type Scene } from './scene.ts';

const SCORES_FROM_CELL_PX = 21;
const shortNumber = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

/** By rising value, so that where several share a cell the best is painted last. */
export type Heat = readonly { readonly at: Cell; readonly value: number }[];

/** A decision's scored cells. Marks and candidates may be on different scales, so marks win where there are any. */
export function heatOf({ marks = [], candidates = [] }: Trace): Heat | undefined {
  const marked = marks.flatMap(({ at, value }) => (value === undefined ? [] : { at, value }));
  const scored = candidates.flatMap(({ at, score }) => (at ? { at, value: score } : []));

  const cells = (marked.length > 0 ? marked : scored).toSorted((a, b) => a.value - b.value);
  return cells.length > 0 ? cells : undefined;
}

/** Short enough for a cell. */
export function formatScore(score: number): string {
  return Math.abs(score) < 1000
    ? String(Number(score.toFixed(Math.abs(score) < 10 ? 1 : 0)))
    : shortNumber.format(score);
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
    pen
      .square(at, 1, 0)
      .fill(rampAt(colors.scores, values.length > 1 ? values.indexOf(value) / (values.length - 1) : 1));
    if (view.cellPx < SCORES_FROM_CELL_PX) continue;
    pen.text(formatScore(value), at, colors.ink, { sizePx: Math.min(12, view.cellPx / 2.8), halo: false });
  }
}

/** The paths, the option that was chosen, and the labels. */
export function paintPlans(pen: Pen, scene: Scene, { paths = [], candidates = [], marks = [] }: Trace): void {
  const { accent, harm, ink } = pen.colors;
  const labelled = pen.view.cellPx >= SCORES_FROM_CELL_PX;
  const label = (words: string | undefined, [x, y]: Cell, color: string) => {
    if (labelled && words) pen.text(words, [x, y + 0.5 + 7 / pen.view.cellPx], color, { sizePx: 10 });
  };
  // The first path is the unit's own plan, so it goes on top.
  for (const [index, { cells, label: words }] of [...paths.entries()].reverse()) {
    const end = cells.at(-1);
    if (!end) continue;
    const color = index === 0 ? accent : harm;
    pen.line(...cells).stroke({ color, widthPx: index === 0 ? 2.5 : 1.5, dashed: index > 0, halo: index === 0 });
    for (const cell of cells) pen.circle(cell, cell === end ? 0.15 : 0.08);
    pen.fill(color);
    label(words, end, color);
  }
  for (const { at, unit, chosen } of candidates) {
    const place = at ?? (unit === undefined ? undefined : placeOfUnit(scene, unit, 1));
    if (place && chosen) pen.square(place, 1.08).stroke({ color: accent, widthPx: 2, dashed: true });
  }
  const named = marks.filter((mark) => mark.label !== undefined);
  if (named.length <= 12) for (const mark of named) label(mark.label, mark.at, ink);
}
