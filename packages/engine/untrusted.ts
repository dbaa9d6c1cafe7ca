// A strategy may hand over anything. These turn it into values that a replay can store unchanged.
import type { Cell } from '../core/grid.ts';

export function cellOfPoint(point: unknown): Cell | undefined {
  const { x, y } = (point ?? {}) as { x?: unknown; y?: unknown };
  // Adding 0 turns -0 into 0.
  return Number.isSafeInteger(x) && Number.isSafeInteger(y) ? [(x as number) + 0, (y as number) + 0] : undefined;
}

/** Half of a surrogate pair has no UTF-8 form, and the cut may leave one. */
export function clipped(text: string, length: number): string {
  return text.slice(0, length).toWellFormed();
}

/** Infinities become the largest numbers, and all else that is no number 0. */
export function finite(value: unknown): number {
  if (typeof value !== 'number' || Number.isNaN(value)) return 0;
  return Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE)) + 0;
}

export function textOf(value: unknown): string {
  try {
    return String(value);
  } catch {
    return 'an object';
  }
}
