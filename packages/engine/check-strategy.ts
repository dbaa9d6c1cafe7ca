import { ArenaError } from '../core/errors.ts';
import { nearestName } from '../core/suggest.ts';
import { isTeamStrategy, type Strategy } from './strategy.ts';

const EXAMPLE = "defineStrategy({ decide(view) { return { type: 'idle' }; } })";
/** A strategy may have keys of its own, but these are likely typos that would otherwise be ignored. */
const SLIPS: Readonly<Partial<Record<string, readonly string[]>>> = {
  params: ['param', 'parameters'],
  abilities: ['ability', 'abilites', 'abilitys'],
  teamMemory: ['teammemory', 'team_memory'],
};

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isParam = (value: unknown) => typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

const isPlainFunction = (value: unknown) => Object.prototype.toString.call(value) === '[object Function]';

type Parts = Readonly<Record<string, [expected: string, holds: (value: unknown) => boolean]>>;

const OPTIONAL_PARTS: Parts = {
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

const TEAM_PARTS: Parts = {
  ...OPTIONAL_PARTS,
  teamMemory: ['a function, as in teamMemory: () => ({ orders: {} })', isPlainFunction],
  plan: ['a function that is neither async nor a generator', isPlainFunction],
};

/** The strategy among a module's exports. */
export function strategyIn(exports: unknown, file: string): Strategy {
  // A CommonJS file's `module.exports` is its default export.
  const isCommonJs = isRecord(exports) && !exports.__esModule && 'decide' in exports;
  const strategy = isCommonJs ? exports : isRecord(exports) ? exports.default : exports;
  if (strategy !== undefined) return checkStrategy(strategy, file);
  const named = Object.entries(exports ?? {}).find(([, value]) => isRecord(value) && 'decide' in value)?.[0];
  const fix = named
    ? `Add this line:\n  export default ${named};`
    : `A strategy looks like this:\n  export default ${EXAMPLE};`;
  throw new ArenaError('strategy', `${file}: It has no default export. ${fix}`, { file });
}

/** Nothing has checked a user's types, so the shape is checked here. `file` is the name for messages. */
export function checkStrategy(strategy: unknown, file: string): Strategy {
  const problem = isRecord(strategy) ? problemWith(strategy) : `A strategy is an object, like this:\n  ${EXAMPLE}`;
  if (problem) throw new ArenaError('strategy', `${file}: ${problem}`, { file });
  return strategy as Strategy;
}

function problemWith(strategy: Record<string, unknown>): string | undefined {
  if (typeof strategy.decide !== 'function') {
    const misspelt = Object.keys(strategy).find((key) => nearestName(key, ['decide']));
    const hint = misspelt ? `Is "${misspelt}" meant to be it?` : `One looks like this:\n  ${EXAMPLE}`;
    return `The strategy has no decide function. ${hint}`;
  }
  if (!isPlainFunction(strategy.decide)) {
    return 'decide must return its action at once, so it cannot be async or a generator.';
  }
  const parts = isTeamStrategy(strategy as object) ? TEAM_PARTS : OPTIONAL_PARTS;
  for (const [part, [expected, holds]] of Object.entries(parts)) {
    if (strategy[part] !== undefined && !holds(strategy[part])) return `"${part}" must be ${expected}.`;
  }
  for (const key of Object.keys(strategy)) {
    const meant = Object.keys(parts).find((part) => [part, ...(SLIPS[part] ?? [])].includes(key.toLowerCase()));
    if (meant && strategy[meant] === undefined && key !== meant)
      return `Unknown key "${key}". Did you mean "${meant}"?`;
  }
  const stray = Object.keys(strategy.ranges ?? {}).find((name) => !Object.hasOwn(strategy.params ?? {}, name));
  return stray && `"ranges" names "${stray}", which is not among "params".`;
}
