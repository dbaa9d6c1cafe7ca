import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveViewer } from '../../packages/server/serve.ts';
import { settled, useViewer, withPlayback } from '../../viewer/test/viewer.ts';
import { DUEL, readReplay } from '../programs/support.ts';
import { arena, folderWith, startArena } from '../support/cli.ts';
import { skipBrowserTests, skipPythonTests } from '../support/programs.ts';

const BOT = `import { why } from './lib/why';
export default { decide: () => ({ type: 'idle', why }) };`;
const whyFile = (why) => `export const why = '${why}';`;
const SCRIPTS = { 'bot.ts': BOT, 'lib/why.ts': whyFile('first') };

/** Starts a command with `--watch`. `save` and `after` return once the run that they cause has ended. */
async function watching(command, files, cwd = folderWith({ 'duel.yaml': DUEL, ...files })) {
  const running = startArena([...command, '--watch'], { cwd });
  onTestFinished(() => void running.child.kill('SIGKILL'));
  let runs = 0;
  const nextRun = async () => (await running.printed(new RegExp(`^(?:([^]*?)Press Ctrl-C to stop\\.){${++runs}}`)))[1];
  const write = (name, text) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  };
  const after = (change) => (change(), nextRun());
  const why = async () => (await readReplay(join(cwd, 'out.rpl'))).events.find(({ type }) => type === 'idle').why;
  return {
    ...running,
    cwd,
    write,
    after,
    why,
    save: (name, text) => after(() => write(name, text)),
    first: await nextRun(),
  };
}

const recording = (flags, files) => watching(['record', 'duel.yaml', '-o', 'out.rpl', ...flags], files);

describe('record --watch', { timeout: 120_000 }, () => {
  test.each([[[]], [['--sandbox']]])('follows a script, its imports and the scenario, with %j', async (flags) => {
    const { cwd, first, save, after, write, why, child, finished } = await recording(
      ['--strategy', 'bot.ts', ...flags],
      SCRIPTS,
    );
    expect(first).toContain('Watching bot.ts, lib/why.ts, duel.yaml.');

    // An editor that saves by renaming leaves a new file each time.
    for (const word of ['second', 'third']) {
      write('lib/.why.ts.tmp', whyFile(word));
      const said = await after(() => renameSync(join(cwd, 'lib/.why.ts.tmp'), join(cwd, 'lib/why.ts')));
      expect([said, await why()]).toEqual([expect.stringContaining('lib/why.ts changed'), word]);
    }

    const good = readFileSync(join(cwd, 'out.rpl'));
    expect(await save('lib/why.ts', 'export const why = ;')).toMatch(/error: lib.why.ts:1:[^]*out.rpl is as it was/);
    expect(await save('lib/why.ts', `export { why } from './new/reason';`)).toContain('Could not resolve');
    expect(readFileSync(join(cwd, 'out.rpl'))).toEqual(good);
    await save('lib/new/reason.ts', whyFile('fourth'));
    expect(await why()).toBe('fourth');

    expect(await save('duel.yaml', `${DUEL}\nunits: [`)).toContain('error: duel.yaml:');
    await save('duel.yaml', DUEL.replace('maxRounds: 40', 'maxRounds: 3'));
    expect((await readReplay(join(cwd, 'out.rpl'))).result.rounds).toBe(3);

    child.kill('SIGINT');
    expect((await finished).status).toBe(0);
  });

  test.skipIf(skipPythonTests)('follows a Python bot and its modules, also one that is yet to be written', async () => {
    const bot = 'from reason import WHY\ndef decide(view):\n    return {"type": "idle", "why": WHY}\n';
    const { first, save, why } = await recording(['--strategy', 'bot.py'], { 'bot.py': bot });
    expect(first).toContain("No module named 'reason'");
    await save('reason.py', 'WHY = "first"');
    expect(await save('reason.py', 'WHY = (')).toContain('SyntaxError');
    expect(await why()).toBe('first');
    await save('reason.py', 'WHY = "other"');
    expect(await why()).toBe('other');
  });

  test('follows a program that is removed and built again', async () => {
    const program = (why) => `require('readline').createInterface(process.stdin).on('line', (line) => {
      const answer = { start: { type: 'ready' }, decide: { type: 'action', action: { type: 'idle', why: '${why}' } } };
      if (answer[JSON.parse(line).type]) console.log(JSON.stringify(answer[JSON.parse(line).type]));
    });`;
    const flags = ['--program', `bot="${process.execPath}" bot.cjs`];
    const { cwd, after, save, why } = await recording(flags, { 'bot.cjs': program('first') });
    expect(await after(() => rmSync(join(cwd, 'bot.cjs')))).toContain('did not finish loading');
    expect(await save('bot.cjs', program('second'))).toMatch(/ {2}bot.cjs changed/);
    expect(await why()).toBe('second');
  });

  test('a save ends a run that would never end, which leaves nothing behind', async () => {
    const { cwd, write, save, why } = await recording(['--strategy', 'bot.ts', '--hang-timeout', '0'], SCRIPTS);
    write('bot.ts', 'export default { decide() { for (;;); } };');
    await expect.poll(() => existsSync(join(cwd, 'out.rpl.part')), { timeout: 60_000 }).toBe(true);
    expect(await save('bot.ts', 'export default {')).not.toContain('interrupted');
    expect([await why(), existsSync(join(cwd, 'out.rpl.part'))]).toEqual(['first', false]);
  });

  test('says so when no file takes part', async () => {
    expect(await arena('record --save 1 -o out.rpl --watch')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--watch: There is nothing to watch'),
    });
  });

  describe.skipIf(skipBrowserTests)('with an open viewer', () => {
    const viewer = useViewer();

    test('the viewer follows, and keeps its round and unit even past a shorter match', async () => {
      const { cwd, save } = await recording(['--strategy', 'bot.ts'], SCRIPTS);
      const server = await serveViewer({ path: join(cwd, 'out.rpl'), viewerFolder: 'dist/viewer', port: 0 });
      onTestFinished(() => server.close());
      const page = await viewer.visit(`${server.url}#round=5&unit=0`);
      await settled(page);
      await save('lib/why.ts', whyFile('second-thoughts'));
      await page.getByText('second-thoughts').first().waitFor();
      const place = () => withPlayback(page, ({ round, selectedUnit }) => [round, selectedUnit]);
      expect(await place()).toEqual([5, 0]);

      await save('duel.yaml', DUEL.replace('maxRounds: 40', 'maxRounds: 3'));
      await expect.poll(place, { timeout: 60_000 }).toEqual([3, 0]);
      await save('duel.yaml', DUEL);
      await expect.poll(place, { timeout: 60_000 }).toEqual([5, 0]);
    });
  });
});

test('ask --watch asks again on each save, and outlives a syntax error', { timeout: 120_000 }, async () => {
  const cwd = folderWith({ 'duel.yaml': DUEL, ...SCRIPTS });
  await arena('record duel.yaml --strategy bot.ts --rounds 3 -o out.rpl', { cwd });
  const { first, save, child, finished } = await watching(
    ['ask', 'out.rpl', '--strategy', 'bot.ts', '--json'],
    {},
    cwd,
  );
  expect(first).toContain('Watching bot.ts, lib/why.ts.');
  expect(await save('lib/why.ts', 'export const')).toContain('error: lib');
  await save('bot.ts', `export default { decide: () => ({ type: 'move', to: { x: 0, y: 0 } }) };`);
  child.kill('SIGINT');
  const { status, stdout } = await finished;
  expect([status, stdout.split(/(?<=^\})/m, 2).map((json) => JSON.parse(json).differing)]).toEqual([0, [0, 3]]);
});
