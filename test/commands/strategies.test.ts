import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openReplay, type MatchEvent } from '../../packages/library/index.ts';
import { arena, folderWith, startArena } from '../support/cli.ts';

const DUEL = 'map: { width: 30, height: 3 }\nunits: [{ at: [0, 1] }, { at: [29, 1], team: 1 }]';
const RECORD = 'record duel.yaml --strategy bot.ts --use 0=bot --rounds 5 -o a.rpl';

/** The body starts on line 4. */
const botWith = (body: string, top = '') => `import { defineStrategy } from 'arena-replay'; ${top}
export default defineStrategy({
  decide(view) {
${body}
    return { type: 'idle' };
  },
});`;

async function recordWith(files: Record<string, string>, flags = '', ownProcess = false) {
  const cwd = folderWith({ 'duel.yaml': DUEL, ...files });
  const finished = await arena(`${RECORD} ${flags}`.trim(), { cwd, ownProcess });
  return { cwd, ...finished, bytes: () => readFileSync(join(cwd, 'a.rpl')) };
}

async function turnsOf(bytes: Uint8Array): Promise<MatchEvent[]> {
  const turns: MatchEvent[] = [];
  for await (const event of (await openReplay(bytes)).events())
    if ('why' in event && event.unit === 0) turns.push(event);
  return turns;
}

describe('loading', () => {
  test.each(['my-bot.ts', 'my-bot.js'])(
    'the starter plays without a mistake, by the command that it prints: %s',
    async (file) => {
      const cwd = folderWith();
      const { stdout } = await arena(`new-strategy ${file}`, { cwd });
      expect(await arena(/arena (record .*)/.exec(stdout)![1], { cwd })).toMatchObject({ status: 0, stderr: '' });
      writeFileSync(join(cwd, file), 'my work');
      expect((await arena(`new-strategy ${file}`, { cwd })).status).toBe(2);
      expect(readFileSync(join(cwd, file), 'utf8')).toBe('my work');
    },
  );

  test('the bytes follow the imports, and neither the folder nor the line endings', async () => {
    const bot = botWith('view.trace.note(WORD);\nthrow new Error("no");', "import { WORD } from './lib/word.ts';");
    const word = 'export const WORD: string = "a";\n';
    const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const [plain, saved, changed] = await Promise.all([
      recordWith({ 'bot.ts': bot, 'lib/word.ts': word }, '--json'),
      recordWith({ 'bot.ts': windows(bot), 'lib/word.ts': windows(word) }),
      recordWith({ 'bot.ts': bot, 'lib/word.ts': `${word}// changed\n` }, '--json'),
    ]);
    expect(saved.bytes()).toEqual(plain.bytes());
    expect(JSON.parse(changed.stdout).strategies[0].hash).not.toBe(JSON.parse(plain.stdout).strategies[0].hash);
  });

  test.each([
    ['a syntax error', botWith('const = 1;'), /bot\.ts:4:7: Expected identifier/],
    ['a throw', botWith('', 'throw new Error("early");'), 'as it loaded at bot.ts:1: Error: early'],
    ['an exit', botWith('', 'process.exit(3);'), 'bot.ts did not finish loading. It called process.exit(3).'],
  ])('%s in the file is refused', async (_, source, message) => {
    const { status, stderr } = await recordWith({ 'bot.ts': source });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n +at /);
    expect(status).toBe(2);
  });

  test.each([
    [
      'record duel.yaml --strategy bot.ts -o b.rpl',
      'No unit uses the strategy "bot". Give it to a team with --use 0=bot',
    ],
    ['record duel.yaml --strategy absent.ts -o b.rpl', 'Cannot read absent.ts: there is no such file.'],
    ['record duel.yaml --strategy prophet -o b.rpl', 'write --use TEAM=NAME'],
    ['record duel.yaml --strategy bot.ts --strategy old/bot.ts -o b.rpl', 'are both named "bot"'],
    ['record duel.yaml --strategy bot --use 0=bot -o b.rpl', 'Did you mean "bot.ts"?'],
    ['record a.rpl -o b.rpl', 'Load it with --strategy bot=FILE.'],
  ])('%s shows the fix', async (args, message) => {
    const files = { 'duel.yaml': DUEL, 'bot.ts': botWith('') };
    const cwd = args.includes('a.rpl') ? (await recordWith(files)).cwd : folderWith(files);
    expect(await arena(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe('a decision that misbehaves', () => {
  test.each([
    ['throws', 'view.unit(99)!.hp;', 'error', /^TypeError: /],
    ['is illegal', "return { type: 'move', to: { x: 9, y: 1 } };", 'illegal', /one step/],
  ])('and %s is a recorded failure with its line', async (_, statement, reason, message) => {
    const source = 'bot.ts:4';
    const { status, stderr, bytes } = await recordWith({
      'bot.ts': botWith(`if (view.round % 2 === 0) { ${statement} }`),
    });
    const turns = await turnsOf(bytes());
    expect(turns.map(({ type }) => type)).toEqual(['idle', 'fail', 'idle', 'fail', 'idle']);
    expect(turns[1]).toMatchObject({ reason, source });
    expect((turns[1] as { message: string }).message).toMatch(message);
    expect(stderr).toContain(`at ${source} in 2 turns, first in round 2 as unit 0`);
    expect(status).toBe(0);
  });

  test.each([
    ['hang', 'for (;;);', 'It ran for more than 1 s.'],
    ['crash', 'process.exit(7);', 'It called process.exit(7).'],
  ])('and ends in a %s leaves the replay up to there', async (cause, statement, message) => {
    const bot = botWith(`if (view.round === 4) ${statement}`);
    const { cwd, status, stderr } = await recordWith({ 'bot.ts': bot }, '--hang-timeout 1');
    expect(stderr).toMatch(/round 4.*unit 0.*bot/);
    expect(stderr).toContain('arena report a.rpl -o a-report.zip');
    expect(status).toBe(1);
    const stop = { cause, round: 4, unit: 0, strategy: 'bot', message };
    expect(JSON.parse((await arena('info a.rpl --json', { cwd })).stdout)).toMatchObject({
      rounds: 3,
      complete: true,
      stop,
    });
  });

  test('a file that hangs as it loads is stopped too', async () => {
    const { status, stderr } = await recordWith({ 'bot.ts': botWith('', 'for (;;);') }, '--hang-timeout 0.2');
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('bot.ts did not finish loading') });
  });

  test.skipIf(process.platform === 'win32')('Ctrl-C ends a hang that no timer watches', async () => {
    const bot = botWith(
      "if (view.round === 4) { writeSync(2, 'stuck'); for (;;); }",
      "import { writeSync } from 'node:fs';",
    );
    const cwd = folderWith({ 'duel.yaml': DUEL, 'bot.ts': bot });
    const recorder = startArena(`${RECORD} --hang-timeout 0 --json`, { cwd });
    await recorder.printed(/stuck/);
    recorder.child.kill('SIGINT');
    const { status, stdout } = await recorder.finished;
    expect({ status, cause: JSON.parse(stdout).stop.cause }).toEqual({ status: 130, cause: 'interrupted' });
  });

  test('writing to the view changes nothing', async () => {
    const vandal = 'view.self.hp = 9e8; view.enemies()[0].hp = 0; view.rules.width = 1;';
    const results = await Promise.all([vandal, ''].map((body) => recordWith({ 'bot.ts': botWith(body) }, '--json')));
    const [changed, plain] = results.map(({ stdout }) => JSON.parse(stdout));
    expect(changed).toMatchObject({ hash: plain.hash, failures: [] });
  });
});

test('console.log goes into the trace, and Math.random follows the seed', async () => {
  const files = { 'bot.ts': botWith("console.log('roll', { of: Math.random() });", "console.log('loaded');") };
  const runs = await Promise.all(['--json', '--json', '--seed 2'].map((flags) => recordWith(files, flags, true)));
  const [first, again, other] = await Promise.all(runs.map(({ bytes }) => turnsOf(bytes())));
  expect(first[0]).toMatchObject({ trace: { logs: [expect.stringMatching(/^roll \{ of: 0\.\d+ \}$/)] } });
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect([runs[0].stderr, JSON.parse(runs[0].stdout).rounds]).toEqual(['loaded\n', 5]);
});

test('--profile counts the decisions of each strategy and changes no byte', async () => {
  const files = { 'bot.ts': botWith('') };
  const [profiled, plain] = await Promise.all(
    ['--profile --json', ''].map((flags) => recordWith(files, `--use 1=chaos ${flags}`)),
  );
  const { strategies } = JSON.parse(profiled.stdout).profile as {
    strategies: { strategy: string; decisions: number }[];
  };
  expect(strategies.map(({ strategy, decisions }) => `${strategy} ${decisions}`).sort()).toEqual(['bot 5', 'chaos 5']);
  expect(profiled.bytes()).toEqual(plain.bytes());
});

test('under --inspect, a debugger stops in the .ts source and no timer runs', async () => {
  // The strategy is its own debugger: it stays at its breakpoint for longer than the timeout.
  const top = `import { Session } from 'node:inspector'; import { SourceMap } from 'node:module'; const session = new Session(), maps = {};`;
  const body = `if (view.round === 1) {
    session.connect();
    session.on('Debugger.scriptParsed', ({ params }) => (maps[params.scriptId] = params.sourceMapURL));
    session.on('Debugger.paused', ({ params: { callFrames: [{ location }] } }) => {
      const map = JSON.parse(Buffer.from(maps[location.scriptId].split(',')[1], 'base64').toString());
      const found = new SourceMap(map).findEntry(location.lineNumber, location.columnNumber);
      view.trace.note(found.originalSource + ':' + (found.originalLine + 1));
    });
    session.post('Debugger.enable');
    debugger;
    session.disconnect();
  }`;
  const cwd = folderWith({ 'duel.yaml': DUEL, 'bot.ts': botWith(body, top) });
  const env = { NODE_OPTIONS: '--inspect=127.0.0.1:0' };
  expect((await arena(`${RECORD} --hang-timeout 0.001`, { cwd, env })).status).toBe(0);
  expect((await turnsOf(readFileSync(join(cwd, 'a.rpl'))))[0]).toMatchObject({ trace: { notes: ['bot.ts:13'] } });
});
