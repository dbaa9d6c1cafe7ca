import { fillIn } from '../core/text.ts';
import type { Explanation } from './decision.ts';
import { optionLines } from './trace.ts';
import { PHRASES, type Language } from './voice.ts';

type Words = Omit<Explanation, 'status'>;

export interface Section {
  readonly name: 'reasons' | 'options' | 'details' | 'logs' | 'plan' | 'results' | 'later';
  readonly heading: string;
  readonly lines: readonly string[];
}

const SECTION_NAMES = ['reasons', 'options', 'details', 'logs', 'plan', 'results', 'later'] as const;

/** The parts of an explanation that have something to say, in reading order, each under its heading. */
export function sectionsOf(explanation: Words, language: Language = 'en'): Section[] {
  return SECTION_NAMES.map((name) => ({
    name,
    heading: PHRASES[language][`heading.${name}`],
    lines: name === 'options' ? optionLines(explanation.options) : explanation[name],
  })).filter(({ lines }) => lines.length > 0);
}

/** An explanation as plain text. `emphasise` styles its headings. */
export function explanationLines(
  explanation: Words,
  language: Language = 'en',
  emphasise = (heading: string) => heading,
): string[] {
  const { round, who, summary } = explanation;
  const title = fillIn(PHRASES[language]['heading.round'], { round });
  return [
    ...(who === undefined ? [] : [emphasise(`${title} · ${who}`)]),
    summary,
    ...sectionsOf(explanation, language).flatMap(({ heading, lines }) => [
      '',
      emphasise(heading),
      ...lines.map((line) => `  ${line}`),
    ]),
  ];
}
