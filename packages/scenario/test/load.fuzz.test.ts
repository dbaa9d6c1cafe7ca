import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ArenaError } from '../../core/errors.ts';
import { printable } from '../../core/text.ts';
import { checkScenario } from '../load.ts';
import { scenarioToYaml } from '../print.ts';
import { load, loaded, STRATEGIES } from './support.ts';

const TEXT = `name: Ambush
map: { rows: ["..f.", "#.+."] }
rules: { turns: simultaneous, moves: 4 }
crystals: { rate: 0.5 }
teams: [{ name: Red, color: "#d33" }, Blue]
abilities:
  fireball: { effect: damage, amount: 9, reach: 3 }
units:
  - &hero { at: [0, 0], team: Red, strategy: prophet, params: { depth: 2 }, abilities: [fireball] }
  - { <<: *hero, at: [1, 0] }
  - circle: { center: [3, 1], radius: 1 }
    team: each
spawners:
  - { at: [1, 1], unit: { team: 1 } }
`;

const SCRAPS = [
  ...'[]{}:,-#&*!|>?%"\'\n\t\r\0\x1b\ufeff09'.split(''),
  '<<',
  '*hero',
  '&hero ',
  '!!set ',
  '1e999',
  '-0',
  '~',
  '---\n',
  '__proto__',
  ': ',
  '? ',
  '- ',
];
const scrap = fc.constantFrom(...SCRAPS);
const anyText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.string({ unit: fc.oneof(scrap, fc.constantFrom(' ', 'a', 'Null', '\\')) }),
);
const edits = fc.array(fc.tuple(fc.nat(9999), fc.nat(6), fc.oneof(scrap, fc.constant(''))), {
  minLength: 1,
  maxLength: 3,
});

function edited(text, changes) {
  return changes.reduce(
    (now, [at, cut, put]) => now.slice(0, at % now.length) + put + now.slice((at % now.length) + cut),
    text,
  );
}

function pathsOf(value, path = []) {
  const inner =
    typeof value === 'object' ? Object.entries(value).flatMap(([key, item]) => pathsOf(item, [...path, key])) : [];
  return path.length > 0 ? [path, ...inner] : inner;
}

/** Any input gives one printable line, or a scenario that survives JSON and YAML unchanged. */
function expectSound(run) {
  let scenario;
  try {
    ({ scenario } = run());
  } catch (error) {
    if (!(error instanceof ArenaError)) throw error;
    expect(error.message).toBe(printable(error.message));
    return;
  }
  expect(JSON.stringify(load(scenario))).toBe(JSON.stringify(scenario));
  expect(load(scenarioToYaml(scenario))).toStrictEqual(scenario);
}

const path = fc.constantFrom(...pathsOf(load(TEXT)));

test('damaged YAML', () => {
  fc.assert(fc.property(edits, (changes) => expectSound(() => loaded(edited(TEXT, changes)))));
});

test('damaged JSON', () => {
  const json = JSON.stringify(load(TEXT));
  fc.assert(fc.property(edits, (changes) => expectSound(() => loaded(edited(json, changes), { file: 'a.json' }))));
});

test('any value at any path', () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withTypedArray: true,
    withSparseArray: true,
  });
  fc.assert(
    fc.property(path, fc.oneof(anything, anyText, fc.double()), (steps, value) => {
      const data = structuredClone(load(TEXT));
      steps.slice(0, -1).reduce((parent, step) => parent[step], data)[steps.at(-1)] = value;
      expectSound(() => checkScenario(data, { strategies: STRATEGIES }));
    }),
  );
});

test('any text as a name', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const unit = {
        at: [0, 0],
        name: text,
        icon: text,
        strategy: 'absent',
        params: { [text]: text },
        abilities: [text],
      };
      const abilities = { [text]: { effect: 'split' } };
      expectSound(() =>
        loaded({ name: text, description: text, map: { rows: ['.'] }, teams: [text], abilities, units: [unit] }),
      );
    }),
    { examples: [['<<']] },
  );
});

test('any flags', () => {
  const assignment = fc
    .tuple(path, fc.option(anyText), anyText)
    .map(([steps, more, value]) => `${[...steps, more ?? []].flat().join('.')}=${value}`);
  const use = fc
    .tuple(fc.oneof(fc.nat(5), anyText), fc.constantFrom('my-bot', 'wizard', ''))
    .map((parts) => parts.join('='));
  fc.assert(fc.property(assignment, (flag) => expectSound(() => loaded(TEXT, { set: [flag] }))));
  fc.assert(fc.property(use, (flag) => expectSound(() => loaded(TEXT, { use: [flag] }))));
});
