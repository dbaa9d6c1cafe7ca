// A strategy may hand over anything. These turn it into values that a replay can store unchanged.
import type { Cell } from '../core/grid.ts';

export type Fields = Readonly<Record<string, unknown>>;

export function formatCell([x, y]: Cell): string {
  return `[${x}, ${y}]`;
}

export function cellOfPoint(point: unknown): Cell | undefined {
  const { x, y } = (point ?? {}) as { x?: unknown; y?: unknown };
  // Adding 0 turns -0 into 0.
  return Number.isSafeInteger(x) && Number.isSafeInteger(y) ? [(x as number) + 0, (y as number) + 0] : undefined;
}

/** Half of a surrogate pair has no UTF-8 form, and the cut may leave one. */
export function clipped(text: string, length: number): string {
  return text.slice(0, length).toWellFormed();
}

/** A value of another type becomes 0, and so does -0. */
export function numberOf(value: unknown): number {
  return typeof value === 'number' ? value + 0 : 0;
}

export function textOf(value: unknown): string {
  try {
    return String(value);
  } catch {
    return 'an object';
  }
}
