import { ArenaError, type ErrorDetails } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { printable } from '../core/text.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    /** `file` is the file that would probably provide the strategy. */
    'unknown-strategy': { readonly file: string };
    'unknown-save': object;
    'empty-scenario': object;
    'seed-in-scenario': object;
    'not-utf-8': { readonly file: string };
  }
}

export type KeyPath = readonly (string | number)[];

interface MistakeOptions {
  readonly code?: 'scenario' | 'limit';
  /** Whether the fault is in the path's last key, rather than in its value. */
  readonly inKey?: boolean;
  readonly details?: ErrorDetails;
}

/** A fault at a path in a scenario's data. The loader adds where that stands in the text, or which option set it. */
export class Mistake extends ArenaError {
  readonly path: KeyPath;
  readonly inKey: boolean;

  constructor(path: KeyPath, problem: string, { code = 'scenario', inKey = false, details }: MistakeOptions = {}) {
    super(code, path.length > 0 ? `${formatPath(path)}: ${problem}` : problem, { path: formatPath(path) }, details);
    this.path = path;
    this.problem = problem;
    this.inKey = inKey;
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

export const MISSING_SPACE = ' Put a space after the colon.';

const WIDE_PUNCTUATION = /[，、；：]/;

/** A hint about the Chinese punctuation in `typed`, with a leading space. It is empty if there is none. */
export function punctuationHint(typed: string): string {
  const mark = WIDE_PUNCTUATION.exec(typed)?.[0];
  if (mark === undefined) return '';
  return mark === '：' ? ' Use a plain colon and a space, not "：".' : ` Use a plain comma, not "${mark}".`;
}

/** The sentence that follows an unknown name, with a leading space. It gives the nearest known name, or lists them all. */
export function suggest(typed: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  return punctuationHint(typed) || nearestHint(typed, known) || ` Expected one of: ${listOf(known)}`;
}

/** Like `didYouMean`, but safe for text that is very long or holds control characters. */
export function nearestHint(typed: string, known: readonly string[]): string {
  return printable(didYouMean(typed.slice(0, SHOWN_LENGTH * 2), known));
}

/** Lists names to end a sentence. A long list is cut short. */
export function listOf(names: readonly string[]): string {
  const listed = names.slice(0, MOST_LISTED).map(shorten).join(', ');
  return `${listed || 'none'}${names.length > MOST_LISTED ? ' …' : '.'}`;
}
