import type { Cell } from '../../packages/core/grid.ts';
import type { Trace } from '../../packages/core/trace.ts';
import { inkOn, rampAt, SCORE_RAMP } from './colors.ts';
import type { Pen } from './pen.ts';
import { placeOfUnit, type Scene } from './scene.ts';

const SCORES_FROM_CELL_PX = 26;
const shortNumber = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

export interface Heat {
  readonly cells: readonly { readonly at: Cell; readonly value: number }[];
  readonly lowest: number;
  readonly highest: number;
}

/** A decision's scored cells. Marks and candidates may be on different scales, so marks win where there are any. */
export function heatOf({ marks = [], candidates = [] }: Trace): Heat | undefined {
  const marked = marks.flatMap(({ at, value }) => (value === undefined ? [] : { at, value }));
  const scored = candidates.flatMap(({ at, score }) => (at ? { at, value: score } : []));
  // Where several options share a cell, the best is painted last.
  const cells = (marked.length > 0 ? marked : scored).toSorted((a, b) => a.value - b.value);
  return cells.length > 0 ? { cells, lowest: cells[0].value, highest: cells.at(-1)!.value } : undefined;
}

export function formatScore(score: number): string {
  return Math.abs(score) >= 10 && Math.abs(score) < 1000 ? String(Math.round(score)) : shortNumber.format(score);
}

/** Goes under the units. */
export function paintHeat(pen: Pen, trace: Trace): void {
  for (const { at, value } of trace.marks ?? []) if (value === undefined) pen.square(at, 0.9, 0.14);
  pen.fill(pen.colors.accent, 0.24);
  const heat = heatOf(trace);
  if (!heat) return;
  const { cells, lowest, highest } = heat;
  for (const { at, value } of cells) {
    if (!pen.view.shows(...at)) continue;
    const color = rampAt(SCORE_RAMP, highest > lowest ? (value - lowest) / (highest - lowest) : 1);
    pen.square(at, 0.94, 0.14).fill(color, 0.85);
    if (pen.view.cellPx < SCORES_FROM_CELL_PX) continue;
    pen.text(formatScore(value), at, inkOn(color), { sizePx: Math.min(13, pen.view.cellPx / 3), halo: false });
  }
}

/** Goes over the units: the paths, the option that was chosen, and the labels. */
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
    if (place && chosen) pen.square(place, 1, 0.14).stroke({ color: ink, widthPx: 2, halo: true });
  }
  const named = marks.filter((mark) => mark.label !== undefined);
  if (named.length <= 12) for (const mark of named) label(mark.label, mark.at, ink);
}
