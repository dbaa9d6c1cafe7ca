// What the YAML and the JSON reader have in common: their result, and the words for mistakes in the text itself.
import { ArenaError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import type { KeyPath } from './mistake.ts';

/** Deeper than any scenario, and far short of what would overflow a parser's stack. */
export const MAX_DEPTH = 32;

export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface ParsedText {
  readonly format: 'yaml' | 'json';
  readonly data: unknown;
  /** Finds a path's value, or its last key. If the path is missing, finds the deepest part of it that exists. */
  readonly locate: (path: KeyPath, inKey: boolean) => Position;
}

/** A mistake in the text itself, found before it becomes data. */
export class TextMistake extends ArenaError {
  constructor(problem: string, position?: Position, code: 'scenario' | 'limit' = 'scenario') {
    super(code, printable(problem), position);
  }
}

export interface SyntaxProblem {
  readonly problem: string;
  readonly offset: number;
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

export const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}', '"': '"', "'": "'" };

/** For the bracket or quote at `offset`. */
export function neverClosed(text: string, offset: number): SyntaxProblem {
  return { problem: `This ${text[offset]} is never closed. Add the missing ${CLOSERS[text[offset]]}.`, offset };
}

/** True if the text has more brackets like the one at `offset` than it has closing ones for them. */
export function lacksCloser(text: string, offset: number): boolean {
  return text.split(text[offset]).length > text.split(CLOSERS[text[offset]]).length;
}

/** For a closing bracket that does not match the innermost open one: one is missing, or else this is one too many. */
export function mismatched(text: string, offset: number, openOffset: number | undefined): SyntaxProblem {
  if (openOffset !== undefined && lacksCloser(text, openOffset)) return neverClosed(text, openOffset);
  return { problem: `This ${text[offset]} closes nothing. Remove it, or add the bracket that opens it.`, offset };
}

export function missingComma(offset: number): SyntaxProblem {
  return { problem: 'A comma is missing here.', offset };
}
