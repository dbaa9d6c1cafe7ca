import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CALLS_BY_NAME } from '../../engine/checked-calls.ts';
import { decode, encode } from '../guest/data.ts';
import { botThat, DUEL, load, playSandboxed } from './support.ts';

describe('fuel', () => {
  test('a team gets the fuel, and a twentieth of it for each unit, anew in each round', async () => {
    const { logs } = await playSandboxed(botThat('console.log(view.fuel());'), DUEL, { fuel: 100_000, rounds: 3 });
    const [first, second, , , nextFirst] = logs.map(Number);
    expect(first).toBeGreaterThan(109_900);
    expect(first).toBeLessThan(110_000);
    expect(second).toBeLessThan(first);
    expect(nextFirst).toBeGreaterThan(109_900);
  });

  test('the count is exact, and the same on every runtime', async () => {
    const body = `const before = view.fuel(); for (let i = 0; i < 30000; i++); console.log(before - view.fuel());`;
    const { logs, result } = await playSandboxed(botThat(body), DUEL, { rounds: 2 });
    expect(new Set(logs)).toEqual(new Set(['60014']));
    expect(result.fuel).toEqual([{ team: 0, used: 240_360, peak: 3 }]);
  });

  test('a call costs its price from the table', async () => {
    const cost = (call) => `{ const before = view.fuel(); ${call}; console.log(before - view.fuel()); }`;
    const body = cost('view.pathTo({ x: 1, y: 1 })') + cost('view.pathTo({ x: 199, y: 2 })');
    const { logs } = await playSandboxed(botThat(body), DUEL.replace('width: 8', 'width: 200'), { rounds: 1 });
    expect(logs[1] - logs[0]).toBeGreaterThan(190 * 6);
  });

  test('traces cost the same at every level', async () => {
    const body = `view.trace.candidate({ at: view.self, terms: { a: 1 } }); view.trace.path([view.self]);
      view.trace.mark(); view.trace.value('a', {}); console.log(view.self);`;
    const used = [];
    for (const trace of ['basic', 'full']) used.push((await playSandboxed(botThat(body), DUEL, { trace })).result.fuel);
    expect(used[0]).toEqual(used[1]);
  });

  test("running out costs the team's remaining decisions of that round only", async () => {
    const { own, result } = await playSandboxed(botThat('while (view.round === 2);'), DUEL, {
      fuel: 50_000,
      rounds: 3,
    });
    expect(own.map(({ round, message }) => [round, message])).toEqual([
      [1, undefined],
      [1, undefined],
      [2, 'out of fuel'],
      [2, 'out of fuel'],
      [3, undefined],
      [3, undefined],
    ]);
    expect(result.forfeits).toBeUndefined();
    expect(result.fuel[0].peak).toBe(100);
  });
});

describe('a misbehaving bot forfeits, and its rival wins', () => {
  test.each([
    ['loops', 'for (;;);', 'fuel', /rounds 1, 2 and 3/],
    ['catches the interrupt', 'for (;;) try { for (;;); } catch {}', 'fuel', /out of fuel/],
    ['hides the interrupt in promises', 'for (;;) new Promise(() => { for (;;); });', 'fuel', /out of fuel/],
    ['backtracks in a pattern', `/(a+)+b/.test('a'.repeat(60));`, 'fuel', /out of fuel/],
    ['prints without end', `for (;;) console.log('x'.repeat(1000));`, 'fuel', /out of fuel/],
    [
      'chains promises without end',
      'const again = () => Promise.resolve().then(again); again();',
      'fuel',
      /out of fuel/,
    ],
    ['eats memory', 'for (const all = []; ; ) all.push(new Uint8Array(1e6));', 'memory', /64 MB/],
    ['hides that it ran out', 'try { new Uint8Array(1e8); } catch {}', 'memory', /64 MB/],
    ['remembers too much', `view.memory.all = 'x'.repeat(9e6);`, 'memory', /16 MB/],
    ['recurses in a built-in', `eval('('.repeat(1e5));`, 'crash', /stack/],
  ])('it %s', async (_, body, cause, message) => {
    const { result } = await playSandboxed(botThat(body), DUEL, { fuel: 20_000 });
    expect(result).toMatchObject({ outcome: 'win', winner: 1, forfeits: [{ team: 0, strategy: 'bot' }] });
    expect(result.forfeits[0].cause).toBe(cause);
    expect(result.forfeits[0].message).toMatch(message);
  });
});

describe('a mistake costs only the turn, and is recorded with its line', () => {
  test.each([
    ['const down = () => down() + 1; down();', /stack overflow/],
    [`JSON.parse('['.repeat(1e6));`, /stack overflow/],
    [`throw 'text';`, /^text$/],
    ['throw { code: 7 };', /^{ code: 7 }$/],
    ['process.exit(1);', /'process' is not defined/],
    [`require('node:' + 'fs');`, /no module "node:fs"/],
    [`fetch('');`, /'fetch' is not defined/],
    ['Date.now();', /unrepeatable/],
    ['new Date();', /unrepeatable/],
    ['view.inRange();', /inRange needs a cell/],
    ['return 7;', /decide returned 7/],
    ['return Promise.resolve();', /must not be async/],
    [`return { type: 'attack', target: { id: {} } };`, /must be a unit/],
    [`return { type: 'move', to: { x: 1e300, y: NaN } };`, /in whole numbers/],
    [`return { type: Symbol() };`, /type is a symbol/],
  ])('%s', async (body, message) => {
    const { own, result } = await playSandboxed(botThat(body), DUEL, { rounds: 2 });
    expect(result.forfeits).toBeUndefined();
    expect(own).toHaveLength(4);
    expect(own[3]).toMatchObject({ type: 'fail', message: expect.stringMatching(message), source: 'bot.ts:3' });
  });

  test('a memory that is not plain data starts anew, and a kept view is refused', async () => {
    const body = `if (view.round === 1) (kept = view).memory.act = () => {}; else if (view.round === 2) kept.enemies();
      else console.log(view.memory);`;
    const { own, logs } = await playSandboxed(botThat(body, 'let kept;'), DUEL, { rounds: 3 });
    expect(own[0].message).toMatch(/Memory holds a function/);
    expect(own[2].message).toMatch(/its own decision only/);
    expect(logs).toEqual(['{}', '{}']);
  });
});

test('the view has every call of the table, and the globals lead nowhere', async () => {
  const names = JSON.stringify([...CALLS_BY_NAME.keys()]);
  const body = `console.log(${names}.filter((name) => typeof name.split('.').reduce((at, key) => at[key], view) !== 'function'));
    console.log(view.enemies.constructor('return typeof process')(), view.self.constructor === Object);
    console.log(new (Date.prototype.constructor)().getTime(), new Date(0).getTimezoneOffset());`;
  const { logs } = await playSandboxed(botThat(body), DUEL, { rounds: 1 });
  expect(logs.slice(0, 3)).toEqual(['[]', 'undefined true', '0 0']);
});

test("a bot that forges its memory's copy forfeits, and the match goes on", async () => {
  const forged = `'["numbers",' + '['.repeat(1e5) + ']'.repeat(1e5) + ']'`;
  const body = `const real = JSON.stringify;
    JSON.stringify = (data) => (real(data).includes('split') ? real(data) : ${forged});
    return { type: 'ability', name: 'split' };`;
  const set = ['units.0.abilities=[split]', 'abilities.split.cost=0', 'abilities.split.level=1'];
  const { result } = await playSandboxed(botThat(body), DUEL, { set });
  expect(result).toMatchObject({
    winner: 1,
    forfeits: [{ cause: 'crash', message: expect.stringContaining('copied') }],
  });
});

test('large garbage in cycles is collected before it fills the instance', async () => {
  const body = 'for (let i = 0; i < 20; i++) { const ring = { data: new Uint8Array(2e5) }; ring.self = ring; }';
  const { result } = await playSandboxed(
    botThat(body),
    DUEL.replace('maxRounds: 6', 'maxRounds: 20').replace('team: 1', 'team: 1, atk: 0'),
  );
  expect(result).toMatchObject({ rounds: 20 });
  expect(result.forfeits).toBeUndefined();
});

test('a list longer than one call can carry arrives whole', async () => {
  const crowd = `{ map: { width: 60, height: 50 }, units: [{ at: [0, 0], team: 0, strategy: bot }, { rect: { from: [10, 0], to: [59, 49] }, team: 1 }] }`;
  const body = 'console.log(new Set(view.enemies().map(({ id }) => id)).size);';
  expect((await playSandboxed(botThat(body), crowd, { rounds: 1 })).logs).toEqual(['2500']);
});

test.each([
  ['for (;;);', /did not finish loading. It took more than 20,000,000 steps/],
  [`\nthrow new Error('no');`, /threw an error as it loaded at bot.ts:2: Error: no/],
  ['new Uint8Array(1e8);', /64 MB/],
  ['Math.random();', /outside decide/],
  ['export const bot = { decide() {} };', /export default bot;/],
  ['export default { async decide() {} };', /cannot be async/],
  ['export default { params: { a: [] }, decide() {} };', /"params" must be/],
  ['\n\nconst a = ;', /^bot.ts:3: Unexpected token/],
  ['await 1;', /await at the top level/],
  [`import { a } from './other.ts'; a();`, /^bot.ts:1: .* must be a single file/],
])('%j is refused as it loads', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

test('any plain data survives being sent as text', () => {
  const settings = { withMap: true, withSet: true, withBigInt: true, withTypedArray: false };
  fc.assert(
    fc.property(fc.anything(settings), (data) => {
      expect(decode(encode(data))).toEqual(data);
    }),
  );
  const shared = {
    zeros: [0, -0],
    cells: new Int16Array([1, -2]),
    wide: new BigInt64Array([3n]),
    odd: new Float64Array([NaN, Infinity]),
  };
  const ring = { a: shared, b: shared, self: undefined };
  ring.self = ring;
  const copy = decode(encode(ring));
  expect(copy).toEqual(ring);
  expect([copy.a === copy.b, copy.self === copy]).toEqual([true, true]);
});
