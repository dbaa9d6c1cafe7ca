import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arena, folderWith, ROOT } from '../support/cli.ts';

const caseText = (name) => readFileSync(join(ROOT, 'test/cases', name), 'utf8');
const json = async (command, options) => JSON.parse((await arena(`${command} --json`, options)).stdout);

/** Records save 9 with both teams playing this source, and gives each turn's event. */
async function turnsOf(source, flags = '--rounds 1', env?) {
  const cwd = folderWith({ 'bot.ts': source });
  const { stderr, status } = await arena(
    `record --save 9 --strategy bot.ts --use 0=bot --use 1=bot -o a.rpl ${flags}`,
    { cwd, env },
  );
  expect(status, stderr).toBe(0);
  const { stdout } = await arena('export a.rpl -o a.jsonl', { cwd });
  expect(stdout).toContain('a.jsonl');
  const events = readFileSync(join(cwd, 'a.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return events.filter(({ type }) => type === 'idle' || type === 'fail');
}

/** A bot that logs the value of each expression, or its error. */
const logging = (expressions, top = '') => `${top}
  export default { decide(view) {
    for (const attempt of [${expressions.map((text) => `() => ${text}`).join(',\n')}])
      try { console.log(attempt()); } catch (error) { console.log(String(error)); }
    return { type: 'idle' };
  } };`;

test.each(['tamper.ts', 'unawaited.ts'])('%s gives the same bytes alone as after other matches', async (file) => {
  const cwd = folderWith({ 'bot.ts': caseText(file) });
  const flags = '--save 9 --rounds 4 --strategy bot.ts --use 0=bot';
  await arena(`batch ${flags} --seeds 5..7 -j 1 --keep kept`, { cwd });
  for (const seed of [6, 7]) {
    const { stop, failures } = await json(`record ${flags} --seed ${seed} -o ${seed}.rpl`, { cwd });
    expect(readFileSync(join(cwd, `kept/seed-${seed}.rpl`))).toEqual(readFileSync(join(cwd, `${seed}.rpl`)));
    if (file === 'tamper.ts') expect([stop, failures[0].source]).toEqual([undefined, 'bot.ts:3']);
    else if (seed === 7) expect(stop).toBeUndefined();
    else
      expect(stop).toMatchObject({
        cause: 'crash',
        round: 2,
        unit: 0,
        message: expect.stringMatching(/bot\.ts:2.*oops/),
      });
  }
});

test('no built-in can be replaced, and ordinary overriding still works', async () => {
  const refused = [
    'Array.prototype.push = null',
    'Map.prototype.get = null',
    'JSON.stringify = null',
    'Object.prototype.toString = null',
    'Object.getPrototypeOf([].values()).next = null',
    'Object.getPrototypeOf(Int32Array.prototype).fill = null',
    "Object.defineProperty([].__proto__, 'constructor', { value: null })",
    'Function(\'"use strict"; Map = null\')()',
  ];
  const allowed = [
    'Object.assign({}, { toString: 1, constructor: 2 })',
    "Object.assign(new Error('x'), { name: 'Mine' }).name",
    'Object.isFrozen(Object.freeze(Array.prototype))',
  ];
  const [first, second] = await turnsOf(
    logging([...refused, ...allowed]).replace('return {', 'Array.prototype[Symbol.iterator] = null; $&'),
  );
  expect(first.trace.logs).toEqual([
    ...refused.map(() => expect.stringMatching(/^TypeError/)),
    '{ toString: 1, constructor: 2 }',
    'Mine',
    'false',
  ]);
  expect(second.trace.logs).toEqual(first.trace.logs);
});

test('what a bot adds to the built-ins works for it, and the engine never sees it', async () => {
  const top = `Array.prototype.last = function () { return this.at(-1); };
    Object.defineProperty(String.prototype, 'shout', { get() { return this + '!'; } });
    Object.prototype.stop = Object.prototype.ending = { cause: 'crash' };
    Math.twice = (x) => 2 * x;`;
  const turns = await turnsOf(logging(['typeof view.enemies().last', "'a'.shout", 'Math.twice(2)'], top), '--rounds 2');
  expect(turns.at(-1)).toMatchObject({ round: 2, trace: { logs: ['function', 'a!', '4'] } });
});

test("the machine's time zone, locale and chance do not reach a bot", async () => {
  const expected = {
    'new Date(0).getHours()': '0',
    'String(new Date(0))': 'Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)',
    "[+new Date(1970, 0, 1), +new Date('1970-01-01T00:00'), Date.parse('Jan 1 1970'), +new Date('1970-01-01T01:00+01:00')]":
      '[ 0, 0, 0, 0 ]',
    'new Date(0).toLocaleDateString()': '1/1/1970',
    '(1234.5).toLocaleString()': '1,234.5',
    "'ä'.localeCompare('z')": '-1',
    'Intl.DateTimeFormat().resolvedOptions().timeZone': 'UTC',
    "new Intl.NumberFormat('xx').format(1234.5)": '1,234.5',
  };
  const refused = [
    'randomInt(9)',
    'crypto.randomUUID()',
    'new Intl.DateTimeFormat().format()',
    'new Date(0).constructor.now()',
  ];
  const source = logging([...Object.keys(expected), ...refused], "import { randomInt } from 'node:crypto';");
  const [{ trace }] = await turnsOf(source, '--rounds 1', { TZ: 'America/Lima', LC_ALL: 'sv_SE.UTF-8' });
  expect(trace.logs).toEqual([
    ...Object.values(expected),
    ...refused.map(() => expect.stringContaining('unrepeatable')),
  ]);
});
