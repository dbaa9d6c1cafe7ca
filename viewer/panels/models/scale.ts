import type { RoundRange } from '../../../packages/replay/replay.ts';
import { clamp } from '../../ui/clamp.ts';

const NARROWEST_VIEW_ROUNDS = 10;

export function contains({ from, to }: RoundRange, round: number): boolean {
  return round >= from && round <= to;
}

/** Where a round stands in a view, from 0 at its left edge to 100 at its right. */
export function percentOf({ from, to }: RoundRange, round: number): number {
  return (100 * (round - from)) / Math.max(1, to - from);
}

export function roundAt({ from, to }: RoundRange, fraction: number): number {
  return Math.round(from + clamp(fraction, 0, 1) * (to - from));
}

/** The least of 1, 2, 5, 10, 20 … that is at least `least`. */
export function niceStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least)!;
}

/** Round numbers to label, at most `most` steps across the view. */
export function ticksOf({ from, to }: RoundRange, most: number): number[] {
  const step = niceStep((to - from) / most);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** A view of `span` rounds that starts as near to `from` as the match allows. */
export function viewFrom(from: number, span: number, whole: RoundRange): RoundRange {
  const width = Math.min(span, whole.to - whole.from);
  const start = clamp(Math.round(from), whole.from, whole.to - width);
  return { from: start, to: start + width };
}

/** Narrows the view by `factor`, or widens it below 1, keeping `anchor` where it stands. */
export function zoomed(view: RoundRange, factor: number, anchor: number, whole: RoundRange): RoundRange {
  const exact = (view.to - view.from) / factor;
  const span = Math.max(NARROWEST_VIEW_ROUNDS, factor > 1 ? Math.floor(exact) : Math.ceil(exact));
  return viewFrom(anchor - (span * percentOf(view, anchor)) / 100, span, whole);
}

/** The view itself while it shows `round`, and otherwise one as wide that is centred on it. */
export function following(view: RoundRange, round: number, whole: RoundRange): RoundRange {
  const span = view.to - view.from;
  return contains(view, round) ? view : viewFrom(round - span / 2, span, whole);
}
