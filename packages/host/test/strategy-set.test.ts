import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/support/cli.ts';
import { loadScenario } from '../../scenario/load.ts';
import { createRunner } from '../runner.ts';
import { parseStrategySpec } from '../strategy-spec.ts';
import { pathRemover } from '../without-paths.ts';

/** With an object among the strategies, matches play on this thread, which is quicker to start. */
const IDLER = { name: 'idler', hash: '', strategy: { decide: () => ({ type: 'idle' as const }) } };

async function setOf(files: Record<string, string>, entry = 'bot.ts') {
  const set = await createRunner({ strategies: [join(folderWith(files), entry)], objects: [IDLER] });
  const text = 'map: { width: 9, height: 1 }\nunits: [{ at: [0, 0], strategy: bot }, { at: [8, 0], team: 1 }]';
  const { scenario } = loadScenario(text, { strategies: set.signatures, rounds: 2 });
  return async () => {
    const { steps } = await set.play({ scenario, seed: '1', interventions: [], trace: 'full' });
    const turns = [];
    for await (const { round } of steps) turns.push({ ...round!.details.get(0), ...round!.traces.get(0) });
    return turns.slice(1);
  };
}

test('neither a variable nor a global carries over to the next match', async () => {
  const play = await setOf({
    'bot.ts': `let calls = 0;
      export default { decide() { globalThis.seen = (globalThis.seen ?? 0) + 1; console.log(++calls, globalThis.seen); return { type: 'idle' }; } };`,
  });
  const expected = [{ logs: ['1 1'] }, { logs: ['2 2'] }];
  expect([await play(), await play()]).toEqual([expected, expected]);
});

test('a throw in an imported file names that file, and no folder above the strategy', async () => {
  const files = {
    'bots/bot.ts': `import { near } from './lib/near me.ts'; import { far } from '../secret/far.ts';
      export default { decide: (view) => (view.round === 1 ? near() : far()) };`,
    'bots/lib/near me.ts': '\nexport function near() { throw new Error("near"); }',
    'secret/far.ts': '\n\nexport function far() { throw new Error("far"); }',
  };
  const play = await setOf(files, 'bots/bot.ts');
  expect(await play()).toMatchObject([{ source: 'lib/near me.ts:2' }, { source: '../far.ts:3' }]);
});

/** The body stands on line 2. */
const botWith = (body: string) => `export default { decide(view) {\n${body}\nreturn { type: 'idle' }; } };`;

test.each([
  ['throws no Error', 'throw { odd: 1 };', '{ odd: 1 }'],
  ['throws a string', 'throw "oops";', 'oops'],
  ['is malformed', 'return 7;', 'decide returned 7'],
  ['returns nothing', 'return;', 'decide returned undefined'],
  ['reads the clock', 'Date.now();', 'view.dice'],
  ['makes a date', 'new Date();', 'new Date()'],
  ['times itself', 'globalThis.performance.now();', 'performance.now()'],
  ['imports a timer', "require('node:perf_hooks').performance.now();", 'performance.now()'],
  ['names a path', "require('node:fs').readFileSync(`${__dirname}/absent.json`);", "open 'absent.json'"],
])('a decision that %s fails at its line, and the next goes on', async (_, statement, message) => {
  const play = await setOf({ 'bot.ts': botWith(`if (view.round === 1) { ${statement} }`) });
  expect(await play()).toEqual([{ message: expect.stringContaining(message), source: 'bot.ts:2' }, {}]);
});

test.each([
  ['bot.js', "module.exports = { decide() { console.log('here'); return { type: 'idle' }; } };"],
  ['BOT.TS', botWith("const word: string = 'here'; console.log(word);")],
  ['我的 bots/bot.mts', botWith("console.log('here');")],
])('%s loads', async (file, source) => {
  const play = await setOf({ [file]: source }, file);
  expect((await play())[0]).toEqual({ logs: ['here'] });
});

test.each([
  ['Blinker.ts', 'blinker'],
  ['calm=Blinker.ts', 'calm'],
  ['My Bot.js', 'My Bot'],
])('--strategy %s is named %s', (spec, name) => {
  expect(parseStrategySpec(spec).name).toBe(name);
});

test.each([
  ["import helper from './absent.ts'; helper();", /bot\.ts:1:\d+: Could not resolve/],
  ["import { defineStrategy } from 'arena'; defineStrategy();", 'Import from "arena-replay".'],
  ['export default defineStrategy({ decide() {} });', "import { defineStrategy } from 'arena-replay';"],
  ['export const bot = 1;', 'no default export'],
  ['export const bot = { decide() {} };', 'export default bot;'],
  ['export default function decide() {}', 'A strategy is an object'],
  ['export default { decid() {} };', 'Is "decid" meant'],
  ['export default { async decide() {} };', 'cannot be async'],
  ['export default { params: { a: [] }, decide() {} };', '"params" must be'],
  ['export default { ability: ["blink"], decide() {} };', 'Did you mean "abilities"?'],
  ['export default { params: { depth: 1 }, ranges: { dept: {} }, decide() {} };', '"ranges" names "dept"'],
  ['export const luck = Math.random();', 'Use view.dice'],
])('%s is refused', async (source, message) => {
  const loading = setOf({ 'bot.ts': source });
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toMatchObject({ code: 'strategy' });
});

test('a decide that falls off its end is placed where it begins', async () => {
  const play = await setOf({
    'bot.ts':
      "\nconst think = (view) => {\n if (view.round === 1) return { type: 'idle' };\n};\nexport default { decide: think };",
  });
  expect(await play()).toEqual([{}, expect.objectContaining({ source: 'bot.ts:2' })]);
});

test.each([
  ["open '/home/ada/bots/data.json'", "open 'data.json'"],
  ['see file:///home/ada/bot.ts:3', 'see bot.ts:3'],
  [String.raw`read C:\Users\Ada\bot.ts`, 'read bot.ts'],
  ['in /home/Ada Lovelace/bots/lib/x.ts', 'in x.ts'],
  ['Error: no\n    at decide (/home/ada/bot.ts:1:1)', 'Error: no'],
  ...['hp 3/10, 1/2/3', 'a / b / c', 'https://example.com/a/b', 'lib/x/y.ts', '50 /2/ 3', '将/兵/马'].map((text) => [
    text,
    text,
  ]),
])('%j is recorded as %j', (text, recorded) => {
  expect(pathRemover('/home/Ada Lovelace/bots')(text)).toBe(recorded);
});
