import { describeProblem } from '../../cli/advice.ts';
import { ArenaError } from '../../core/errors.ts';
import { layOut } from '../layout.ts';
import { loadScenario } from '../load.ts';

export const STRATEGIES = [
  { name: 'pawn', params: {} },
  {
    name: 'prophet',
    params: { depth: 3, caution: 0.5, useCache: true, mood: 'calm' },
    ranges: { depth: { min: 1, max: 6, integer: true } },
  },
  { name: 'my-bot', params: { caution: 1 }, abilities: ['blink'] },
  { name: 'wizard', params: {}, abilities: ['fireball'] },
  { name: 'absent' },
];

export const MAP = 'map: { width: 9, height: 9 }\n';

export function loaded(source, options = {}) {
  const text = typeof source === 'string' ? source : JSON.stringify(source);
  return loadScenario(text, { file: 'a.yaml', strategies: STRATEGIES, ...options });
}

export function load(source, options) {
  return loaded(source, options).scenario;
}

export function refusal(source, options) {
  try {
    loaded(source, options);
  } catch (error) {
    if (error instanceof ArenaError) return error;
    throw error;
  }
  throw new Error('The scenario loaded.');
}

/** What the command would print, with its flags. */
export function commandRefusal(source, options) {
  return describeProblem(refusal(source, options));
}

/** `[team, x, y]` by unit id. */
export function placed(scenario) {
  const { team, x, y } = layOut(scenario).units;
  return Array.from(team, (number, id) => [number, x[id], y[id]]);
}
