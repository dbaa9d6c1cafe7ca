import { ArenaError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { printable } from '../core/text.ts';

export type KeyPath = readonly (string | number)[];

export interface Position {
  readonly line: number;
  readonly column: number;
}

interface MistakeOptions {
  readonly code?: 'scenario' | 'limit';
  /** Whether the fault is in the path's last key, rather than in its value. */
  readonly inKey?: boolean;
}

/** A fault at a path in a scenario's data. The loader adds where that stands in the text, or which flag set it. */
export class Mistake extends ArenaError {
  readonly path: KeyPath;
  readonly inKey: boolean;

  constructor(path: KeyPath, problem: string, { code = 'scenario', inKey = false }: MistakeOptions = {}) {
    super(code, path.length > 0 ? `${formatPath(path)}: ${problem}` : problem, { path: formatPath(path) });
    this.path = path;
    this.problem = problem;
    this.inKey = inKey;
  }
}

/** A fault in the text itself, before it is data. */
export class TextMistake extends ArenaError {
  constructor(problem: string, position?: Position, code: 'scenario' | 'limit' = 'scenario') {
    super(code, printable(problem), position);
  }
}

const SHOWN_LENGTH = 40;
const MOST_LISTED = 24;

export function shorten(text: string): string {
  return printable(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text);
}

export function quote(text: string): string {
  return `"${shorten(text)}"`;
}

export function formatPath(path: KeyPath): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${shorten(step)}`));
  return steps.join('').replace(/^\./, '');
}

/** The sentence that follows an unknown name, with its leading space: the nearest known name, or else all of them. */
export function suggest(typed: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  return nearestHint(typed, known) || ` Expected one of: ${listOf(known)}`;
}

/** As `didYouMean`, for text of any length from anyone. */
export function nearestHint(typed: string, known: readonly string[]): string {
  return printable(didYouMean(typed.slice(0, SHOWN_LENGTH * 2), known));
}

/** Ends a sentence with these names, or the first of them. */
export function listOf(names: readonly string[]): string {
  const listed = names.slice(0, MOST_LISTED).map(shorten).join(', ');
  return `${listed || 'none'}${names.length > MOST_LISTED ? ' …' : '.'}`;
}
