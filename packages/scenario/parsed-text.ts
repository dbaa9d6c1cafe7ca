import type { KeyPath, Position } from './mistake.ts';

/** Deeper than any scenario, and far short of what would overflow a parser's stack. */
export const MAX_DEPTH = 32;

export interface ParsedText {
  readonly data: unknown;
  /** Where a path's value or last key stands. For one that is missing, where the nearest thing that holds it does. */
  readonly locate: (path: KeyPath, inKey: boolean) => Position;
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}
