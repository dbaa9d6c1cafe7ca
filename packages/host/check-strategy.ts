import { ArenaError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import type { Strategy } from '../engine/strategy.ts';

const EXAMPLE = "export default defineStrategy({ decide(view) { return { type: 'idle' }; } });";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isParam = (value: unknown) => typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

const OPTIONAL_PARTS: Readonly<Record<string, [expected: string, holds: (value: unknown) => boolean]>> = {
  icon: ['a short text', (value) => typeof value === 'string' && value.length > 0 && value.length <= 16],
  params: [
    'an object of numbers, texts and booleans',
    (value) => isRecord(value) && Object.values(value).every(isParam),
  ],
  ranges: [
    'an object such as { depth: { min: 1, max: 5 } }',
    (value) =>
      isRecord(value) && Object.values(value).every((range) => isRecord(range) && Object.values(range).every(isParam)),
  ],
  abilities: ['a list of names', (value) => Array.isArray(value) && value.every((name) => typeof name === 'string')],
  memory: ['a function, as in memory: () => ({ seen: 0 })', (value) => typeof value === 'function'],
};

/** The strategy among a module's exports. Nothing has checked the module's types, so its shape is checked here. */
export function strategyIn(exports: unknown, file: string): Strategy {
  const refuse = (problem: string) => new ArenaError('strategy', `${file}: ${problem}`, { file });
  // A CommonJS file's `module.exports` is its default export.
  const isCommonJs = isRecord(exports) && !exports.__esModule && 'decide' in exports;
  const strategy = isCommonJs ? exports : isRecord(exports) ? exports.default : exports;
  if (strategy === undefined) throw refuse(`It has no default export. A strategy looks like this:\n  ${EXAMPLE}`);
  if (!isRecord(strategy) || typeof strategy.decide !== 'function') {
    const misspelt = isRecord(strategy) && Object.keys(strategy).find((key) => didYouMean(key, ['decide']));
    const hint = misspelt ? `Is "${misspelt}" meant to be it?` : `A strategy looks like this:\n  ${EXAMPLE}`;
    throw refuse(`Its default export has no decide function. ${hint}`);
  }
  if (Object.prototype.toString.call(strategy.decide) !== '[object Function]') {
    throw refuse('decide must return its action at once, so it cannot be async or a generator.');
  }
  for (const [part, [expected, holds]] of Object.entries(OPTIONAL_PARTS)) {
    if (strategy[part] !== undefined && !holds(strategy[part])) throw refuse(`"${part}" must be ${expected}.`);
  }
  return strategy as unknown as Strategy;
}
