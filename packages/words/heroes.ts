import type { TurnEvent } from '../core/events.ts';
import type { UnitState } from '../core/figures.ts';
import type { TraceValue } from '../core/trace.ts';
import { ENGLISH, type Phrase } from './english.ts';
import type { Values, Voice } from './voice.ts';

type Traced = Readonly<Record<string, TraceValue>>;

/** For each built-in strategy, the sentences that may fit a trace. The first whose values were all traced is said. */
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
    return typeof value === 'number' ? value : String(value);
  };
  const values: Values = Object.fromEntries(Object.entries(traced).map(([name, value]) => [name, worded(name, value)]));
  // An attack goes on to give the distance and the range.
  const motives = type === 'attack' && why === 'in-range' ? [] : [voice.say(motive, { hp: self.hp })];
  return [...motives, ...(method ? [voice.say(method, values)] : [])];
}
