import type { TurnEvent } from '../core/events.ts';
import type { UnitState } from '../core/figures.ts';
import { planOf, type Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { fillIn } from '../core/text.ts';
import type { Trace, TraceValue } from '../core/trace.ts';
import { slotOf } from '../core/units.ts';
import type { Header } from '../replay/replay.ts';
import { ABILITY_NAMES, HERO_PATTERNS, HERO_WORDS } from './chinese-heroes.ts';
import { ENGLISH, type Phrase } from './english.ts';
import type { Language, Values, Voice } from './voice.ts';

type Traced = Readonly<Record<string, TraceValue>>;

/** For each built-in strategy, the sentences that may fit a trace. The first one whose values were all traced is used. */
const METHODS = new Map<string, (values: Traced) => Phrase[]>([
  ['soldier', () => []],
  ['blinker', () => ['method.greedy']],
  ['prophet', () => ['method.lookahead']],
  ['tracker', ({ reused }) => [reused ? 'method.reuse' : 'method.search']],
  ['chaos', () => ['method.roll']],
  ['splitter', () => ['method.divide', 'method.share']],
  ['thief', () => ['method.backtrack', 'method.ruled-out']],
  [
    'annealer',
    ({ change, accepted }) => [
      Number(change) >= 0 ? 'method.no-worse' : accepted ? 'method.accepted' : 'method.refused',
    ],
  ],
]);

/** The splitter traces these as `3, 5`. */
const ID_LISTS = new Set(['takes', 'firstTakes', 'secondTakes']);

function isPhrase(name: string): name is Phrase {
  return name in ENGLISH;
}

function isTraced(phrase: Phrase, values: Traced): boolean {
  return [...ENGLISH[phrase].matchAll(/\{(\w+)\}/g)].every(([, name]) => name in values);
}

/** A built-in strategy's motive, and what its algorithm did. Nothing for any other strategy or an unknown why. */
export function heroReasons(voice: Voice, { type, why, trace }: TurnEvent, self: UnitState): string[] | undefined {
  const methods = METHODS.get(self.strategy);
  const motive = `motive.${why}`;
  if (!methods || !isPhrase(motive)) return undefined;
  const traced = trace?.values ?? {};
  const method = methods(traced).find((phrase) => isTraced(phrase, traced));
  const worded = (name: string, value: TraceValue) => {
    if (ID_LISTS.has(name)) return String(value).replace(/\d+/g, (id) => voice.unit(Number(id)));
    if (typeof value === 'number') return value;
    return voice.language === 'zh' ? inChinese(voice.stage, String(value)) : String(value);
  };
  const values: Values = Object.fromEntries(Object.entries(traced).map(([name, value]) => [name, worded(name, value)]));
  // An attack goes on to give the distance and the range.
  const motives = type === 'attack' && why === 'in-range' ? [] : [voice.say(motive, { hp: self.hp })];
  return [...motives, ...(method ? [voice.say(method, values)] : [])];
}

/** False for a user's strategy, even one that has taken a built-in strategy's name. */
export function isBuiltIn({ strategies }: Pick<Header, 'strategies'>, strategy: string): boolean {
  return METHODS.has(strategy) && !strategies.some(({ name }) => name === strategy);
}

/** The trace of a unit's turn, to show. A built-in strategy's is translated, and a user's stays as written. */
export function shownTrace(
  { stage, before, round }: Pick<Transition, 'before' | 'round'> & { readonly stage: Stage },
  header: Pick<Header, 'strategies'>,
  unit: number,
  language: Language,
): Trace | undefined {
  const slot = slotOf(before.units, unit);
  const trace = round.traces.get(slot);
  if (!trace || language === 'en') return trace;
  const forked = round.opening.filter((change) => change.type === 'strategy').findLast((it) => it.unit === unit);
  const { name } = stage.strategies[forked?.strategy ?? before.units.strategy[slot]];
  return isBuiltIn(header, name) ? translateTrace(trace, (text) => inChinese(stage, text)) : trace;
}

/** What the board draws for a unit: its own trace, with the paths and marks of its team's plan. */
export function drawnTrace(...[transition, header, unit, language]: Parameters<typeof shownTrace>): Trace | undefined {
  const own = shownTrace(transition, header, unit, language);
  const plan = planOf(transition, slotOf(transition.before.units, unit))?.trace;
  if (!plan) return own;
  return {
    ...own,
    paths: [...(own?.paths ?? []), ...(plan.paths ?? [])],
    marks: [...(plan.marks ?? []), ...(own?.marks ?? [])],
  };
}

function translateTrace(trace: Trace, translate: (text: string) => string): Trace {
  const { candidates, paths, marks, values, notes } = trace;
  const relabel = <Part extends { readonly label?: string }>(part: Part) =>
    part.label === undefined ? part : { ...part, label: translate(part.label) };
  const rename = <Value>(named: Readonly<Record<string, Value>>) =>
    Object.fromEntries(Object.entries(named).map(([name, value]) => [translate(name), value]));
  const reword = ([name, value]: [string, TraceValue]) =>
    [translate(name), typeof value === 'number' ? value : translate(String(value))] as const;
  return {
    ...trace,
    candidates: candidates?.map((option) => ({ ...relabel(option), terms: option.terms && rename(option.terms) })),
    paths: paths?.map(relabel),
    marks: marks?.map(relabel),
    values: values && Object.fromEntries(Object.entries(values).map(reword)),
    notes: notes?.map(translate),
  };
}

/** The name of an ability that the scenario defines is the user's own text, so it stays. So does any unknown text. */
function inChinese(stage: Stage, text: string): string {
  const isAbility = stage.abilities.some(({ name }) => name === text);
  const word = ABILITY_NAMES.get(text) ?? (isAbility ? text : HERO_WORDS.get(text));
  if (word !== undefined) return word;
  for (const [pattern, template] of HERO_PATTERNS) {
    const groups = pattern.exec(text);
    if (groups) return fillIn(template, Object.fromEntries(groups.entries()), (part) => inChinese(stage, part));
  }
  return text;
}
