import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/support/cli.ts';
import { parseStrategySpec } from '../../host/strategy-spec.ts';
import { foldKey } from '../../scenario/spelling.ts';
import { findCandidates } from '../candidates.ts';

function find(files, specs = ['.'], programs = []) {
  const folder = folderWith(Object.fromEntries(files.map((name) => [name, ''])));
  const paths = specs.map((spec) =>
    spec.startsWith(':') ? spec.slice(1) : spec.replace(/[^=]*$/, (path) => join(folder, path)),
  );
  const { candidates, skipped } = findCandidates(paths, programs, [join(folder, 'site')]);
  return {
    candidates,
    names: candidates.map(({ name }) => name),
    skipped: skipped.map((path) => relative(folder, path)),
  };
}

test("a folder's entrants are its scripts and the subfolders that have a bot", () => {
  const clutter = ['.DS_Store', '__MACOSX/a.ts', 'node_modules/x/bot.js', 'types.d.ts', 'site/viewer.js'];
  const files = [
    'a.ts',
    'b.py',
    'c/bot.js',
    'c/util.js',
    'd/main.py',
    'e/bot.ts',
    'e/bot.py',
    'f/f/bot.ts',
    'notes.txt',
    'photos/1.png',
  ];
  const { candidates, skipped } = find([...files, ...clutter]);
  expect(candidates.map(({ name, origin }) => [name, origin.problem ?? origin.isSingleFile])).toEqual([
    ['a', true],
    ['b', true],
    ['c', false],
    ['d', 'Its folder has no bot.ts, bot.js or bot.py.'],
    ['e', 'Its folder has bot.py and bot.ts. Keep one of them.'],
    ['f', 'Its folder has no bot.ts, bot.js or bot.py.'],
  ]);
  expect(skipped).toEqual(['notes.txt', 'photos']);
});

test('any name works, and has a strategy of its own that the command line accepts', () => {
  const stems = [
    '张三 (1)',
    '张三 [1]',
    'हिन्दी',
    'Jose\u0301',
    "O'Neil",
    'a b',
    'a-b',
    'A_B',
    '=1+1',
    '🙂',
    'pawn',
    'tracker',
    'x'.repeat(99),
  ];
  const { candidates, names } = find(stems.map((stem) => `${stem}.ts`));
  expect(names.toSorted()).toEqual(stems.map((stem) => stem.normalize()).sort());
  expect(new Set(candidates.map(({ strategy }) => foldKey(strategy))).size).toBe(stems.length);
  for (const { strategy } of candidates) expect(parseStrategySpec(`${strategy}=bot.ts`).name).toBe(strategy);
  expect(candidates.find(({ name }) => name === 'tracker').strategy).toBe('tracker-2');
});

test('equal names are told apart by their ending, and then by their folder', () => {
  expect(find(['a.ts', 'a.py', 'a/bot.ts', 'b.ts']).names).toEqual(['a/', 'a.py', 'a.ts', 'b']);
  expect(find(['v1/bot.ts', 'v2/bot.ts'], ['v2/bot.ts', 'v1/bot.ts']).names).toEqual(['v2/bot.ts', 'v1/bot.ts']);
  expect(find(['tracker.ts'], ['.', ':Tracker']).names).toEqual(['tracker.ts', 'tracker']);
});

test('an entrant that is given twice counts once, unless it gets a name', () => {
  expect(find(['a.ts', 'c/bot.ts'], ['.', 'a.ts', 'again=a.ts', 'whole=c']).names).toEqual([
    'a',
    'c',
    'again',
    'whole',
  ]);
});

test('a clash that cannot be resolved and a slip are named', () => {
  expect(() => find(['x/v/a.ts', 'y/v/a.ts'], ['x/v', 'y/v'])).toThrow(
    /x.v.a\.ts and .*y.v.a\.ts are both named "v\/a\.ts"/,
  );
  expect(() => find([], [':traker'])).toThrow('Did you mean "tracker"?');
  expect(() => find(['duel.yaml'], ['duel.yaml'])).toThrow('An entrant is a .ts, .js or .py file');
});
