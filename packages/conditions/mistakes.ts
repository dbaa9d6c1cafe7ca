import { ArenaError } from '../core/errors.ts';
import { nearestName } from '../core/suggest.ts';
import { fillIn, printable } from '../core/text.ts';

/** Every sentence that a mistake in a condition is told in, with `{name}` where a value goes. */
export const MISTAKES = {
  'too-long': 'This is past the limit of {limit} characters.',
  'too-deep': 'This is nested past the limit of {limit} levels.',
  'open-quote': 'This quote is never closed.',
  'bad-number': 'Expected a number such as 12 or 1.5.',
  unexpected: 'Unexpected "{mark}".',
  'expected-end': 'Expected "and", "or" or the end, found "{found}".',
  'expected-bracket': 'Expected "and", "or" or ")", found "{found}".',
  'ends-before-bracket': 'Expected "and", "or" or ")", found the end.',
  'expected-value': 'Expected a name, a number or quoted text, found "{found}".',
  'ends-before-value': 'Expected a name, a number or quoted text, found the end.',
  chained: 'Comparisons do not chain. Join them with "and".',
  'value-alone': 'A value alone is no condition. Compare a name with it, as in team == 1.',
  'name-alone': "{name} alone holds for every turn. Compare it, and in a shell quote the whole condition: '{example}'.",
  'unknown-name': 'Unknown name "{name}".',
  'unseen-name': 'Unknown name "{name}": no event, unit or recorded trace has it.',
  'unknown-value': 'No {name} is "{value}".',
  'unknown-team': 'No team is named "{value}".',
  'unknown-strategy': 'No strategy is named "{value}".',
  unquoted: 'Text needs quotes: {name} == "{value}".',
  'not-a-number': '{name} is a number, and "{value}" is not.',

  'hint.meant': 'Did you mean "{name}"?',
  'hint.one-of': 'It is one of: {values}.',
  'hint.trace': "For a trace's value, write trace.{name}.",
  'hint.quotes': 'If it is text, write "{name}" in quotes.',
  'hint.unit-name': 'For a unit\'s name, write name == "{value}".',
  'hint.arithmetic': 'There is no arithmetic, and text needs quotes.',
  'hint.id': 'An id is a plain number, as in unit == 7.',
  'hint.cell': 'Compare a cell by its parts, as in x == 3 and y == 4.',
};

export type Mistake = keyof typeof MISTAKES;
export type Sentence = readonly [mistake: Mistake, values?: Readonly<Record<string, string | number>>];

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'condition-mistake': { readonly column: number; readonly sentences: readonly Sentence[] };
  }
}

export function conditionError(column: number, mistake: Sentence, ...hints: (Sentence | undefined)[]): ArenaError {
  const sentences = [mistake, ...hints.filter((hint) => hint !== undefined)];
  const problem = printable(sentences.map(([name, values]) => fillIn(MISTAKES[name], values)).join(' '));
  const details = { kind: 'condition-mistake', column, sentences } as const;
  return new ArenaError('condition', `In the condition, column ${column}: ${problem}`, { line: 1, column }, details);
}

/** Undefined if none of the known names is close. */
export function spellingHint(typed: string, known: Iterable<string>): Sentence | undefined {
  const name = nearestName(typed, known);
  return name === undefined ? undefined : ['hint.meant', { name }];
}
