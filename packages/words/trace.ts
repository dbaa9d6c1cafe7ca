import type { Cell } from '../core/grid.ts';
import { printable } from '../core/text.ts';
import { compareScores, type Trace, type TraceCandidate, type TracePath } from '../core/trace.ts';
import { cellText, numberText, type Voice } from './voice.ts';

/** An option that was weighed, in words. */
export interface Option {
  readonly label: string;
  readonly score: string;
  /** As `nearness 4, crystal 2`; parts that are 0 are left out. */
  readonly terms: string;
  readonly chosen: boolean;
  readonly candidate: TraceCandidate;
}

const PATH_CELLS_SHOWN = 8;

/** Best first. Among equals the chosen one leads. */
export function optionsOf(voice: Voice, { candidates = [] }: Trace, here?: Cell): Option[] {
  return candidates
    .map((candidate, index) => ({
      label: labelOf(voice, candidate, here) || voice.say('option.unnamed', { number: index + 1 }),
      score: numberText(candidate.score),
      terms: Object.entries(candidate.terms ?? {})
        .filter(([, value]) => value !== 0)
        .map(([name, value]) => `${printable(name)} ${numberText(value)}`)
        .join(voice.say('list.separator')),
      chosen: candidate.chosen === true,
      candidate,
    }))
    .sort((a, b) => compareScores(b.candidate.score, a.candidate.score) || +b.chosen - +a.chosen);
}

/** The unit's own cell says nothing beside a label or a target: it is `wait`, not `wait [3, 4]`. */
function labelOf(voice: Voice, { label, unit, at }: TraceCandidate, here: Cell | undefined): string {
  const words = [label && printable(label), unit !== undefined && voice.unit(unit)].filter(Boolean);
  if (at && (words.length === 0 || at[0] !== here?.[0] || at[1] !== here[1])) words.push(cellText(at));
  return words.join(' ');
}

/** A line each, with the scores in a column and the chosen one marked. */
export function optionLines(options: readonly Option[]): string[] {
  const scoreWidth = Math.max(0, ...options.map(({ score }) => score.length));
  return options.map(
    ({ chosen, score, label, terms }) =>
      `${chosen ? '>' : ' '} ${score.padStart(scoreWidth)}  ${label}${terms && `  (${terms})`}`,
  );
}

/** How the chosen option stood against the best of the rest. */
export function choiceReasons(voice: Voice, options: readonly Option[]): string[] {
  const chosen = options.find((option) => option.chosen);
  if (!chosen) return [];
  const other = options.find((option) => option !== chosen);
  const own = { count: options.length, chosen: chosen.label, score: chosen.score };
  if (!other) return [voice.say('choice.only', own)];
  const values = { ...own, other: other.label, otherScore: other.score };
  const lead = compareScores(chosen.candidate.score, other.candidate.score);
  if (lead <= 0) return [voice.say(lead === 0 ? 'choice.tied' : 'choice.other', values)];
  return [voice.say('choice.best', values), ...decisiveTerm(voice, chosen.candidate, other.candidate)];
}

function decisiveTerm(voice: Voice, chosen: TraceCandidate, other: TraceCandidate): string[] {
  const [ours, theirs] = [chosen, other].map(({ terms = {} }) => new Map(Object.entries(terms)));
  const terms = [...new Set([...ours.keys(), ...theirs.keys()])]
    .map((term) => ({ term, score: ours.get(term) ?? 0, otherScore: theirs.get(term) ?? 0 }))
    .sort((a, b) => compareScores(b.score - b.otherScore, a.score - a.otherScore));
  return terms.length > 1 && terms[0].score > terms[0].otherScore ? [voice.say('choice.term', terms[0])] : [];
}

/** The trace's named values, paths and marks, a line each. */
export function detailsOf(voice: Voice, { values = {}, paths = [], marks = [], cut }: Trace): string[] {
  return [
    ...Object.entries(values).map(([name, value]) =>
      printable(`${name} = ${typeof value === 'number' ? numberText(value) : value}`),
    ),
    ...paths.map((path) => pathText(voice, path)),
    ...(marks.length > 0 ? [voice.say('trace.marks', { count: marks.length })] : []),
    ...(cut ? [voice.say('trace.cut')] : []),
  ];
}

function pathText(voice: Voice, { label, cells }: TracePath): string {
  const steps = cells.map(cellText);
  if (steps.length > PATH_CELLS_SHOWN) steps.splice(PATH_CELLS_SHOWN - 2, steps.length - PATH_CELLS_SHOWN + 1, '…');
  return voice.say('trace.path', {
    label: label ?? voice.say('trace.path.unnamed'),
    cells: steps.join(' → '),
    count: cells.length,
  });
}
