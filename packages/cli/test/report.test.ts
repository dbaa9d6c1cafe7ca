import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import { ESCAPES, HOSTILE, MARKUP, STEERS_A_TERMINAL } from '../../exports/test/hostile.ts';

const BOT = 'alice/bots/bot.js';
const cwd = folderWith({
  'hostile.rpl': (await play(HOSTILE)).bytes,
  [BOT]: `import { why } from '../lib/why.js';\nexport default { decide: () => ({ type: 'idle', why }) };`,
  'alice/lib/why.js': `export const why = 'lazy'; // secret`,
});
const run = (words, env) => arena(words, { cwd, env });
const read = (name) => readFileSync(join(cwd, name));
const commandsIn = (markdown) => markdown.match(/(?<=^arena ).*/gm);

beforeAll(() => run(`record --save 9 --rounds 4 --seed abc --strategy ${BOT} --use 0=bot -o bot.rpl`));

test('a report holds the replay, the page, a picture and the text, and no source or path', async () => {
  const transition = ['--round', '3', '--unit', '1', '--note', 'It should run.'];
  const { status, stdout } = await run(['report', join(cwd, 'bot.rpl'), ...transition, '-o', join(cwd, 'bug.zip')]);
  const entries = unzipSync(read('bug.zip'));
  expect([status, Object.keys(entries)]).toEqual([
    0,
    ['replay.rpl', 'replay.html', 'moment.png', 'moment.txt', 'report.md'],
  ]);
  expect(read('bot.rpl').equals(entries['replay.rpl'])).toBe(true);
  expect(strFromU8(entries['replay.html'])).toContain(
    '"moment":{"round":3,"selection":{"kind":"unit","id":1}}}</script>',
  );
  const markdown = strFromU8(entries['report.md']);
  expect(stdout).toContain(markdown);
  expect(markdown).toMatch(/It should run\.[^]*`abc`[^]*rules 2, format 1[^]*Dynamic programming/);
  for (const bytes of Object.values(entries))
    expect(strFromU8(bytes, true)).not.toMatch(RegExp(`alice|${basename(cwd)}`));

  const receiver = folderWith({ 'bug.zip': read('bug.zip') });
  expect(commandsIn(markdown)).toEqual(['explain bug.zip --round 3 --unit 1', 'verify bug.zip --recorded-actions']);
  for (const command of commandsIn(markdown)) expect((await arena(command, { cwd: receiver })).status).toBe(0);
});

test('the same report has the same bytes in any time zone, also when made from a report', async () => {
  await run('report bot.rpl -o same.zip', { TZ: 'Pacific/Auckland' });
  const elsewhere = folderWith({ 'first.zip': read('same.zip') });
  await arena('report first.zip -o same.zip', { cwd: elsewhere, env: { TZ: 'America/Los_Angeles' } });
  expect(readFileSync(join(elsewhere, 'same.zip')).equals(read('same.zip'))).toBe(true);
});

test('--with-source adds the source with a warning, and the receiver can run it', async () => {
  const { stdout, stderr } = await run(`report bot.rpl --with-source --strategy ${BOT} -o source.zip --json`);
  expect(stderr).toMatch(/warning: --with-source put your code in the zip.*bot\.js.*why\.js/);
  const entries = unzipSync(read('source.zip'));
  expect(Object.keys(entries).slice(5)).toEqual([
    'strategies/bot.json',
    'strategies/bot/src/bot.js',
    'strategies/bot/lib/why.js',
  ]);
  const receiver = folderWith({ 'source.zip': read('source.zip'), ...entries });
  const [verify] = commandsIn(JSON.parse(stdout).markdown);
  expect(await arena(verify, { cwd: receiver })).toMatchObject({ status: 0, stderr: '' });
});

test('a clip cannot be verified from its recorded actions, so its report asks for the source', async () => {
  await run('clip bot.rpl --from 2 --to 3 -o clip.rpl');
  const { stdout } = await run('report clip.rpl -o clip.zip');
  expect(commandsIn(stdout)).toEqual(['verify clip.zip --strategy bot=FILE']);
  expect((await run(commandsIn(stdout)[0].replace('FILE', BOT))).status).toBe(0);
});

test('--strategy alone adds no source', async () => {
  await run(`report bot.rpl --strategy ${BOT} -o plain.zip`);
  expect(Object.keys(unzipSync(read('plain.zip')))).toHaveLength(5);
});

test.each([
  ['-o bug.rpl', 'must end in .zip'],
  ['-o no.zip --with-source', '--strategy bot=FILE'],
  [`-o no.zip --with-source --strategy other=${BOT}`, 'no strategy of yours named "other"'],
  ['-o no.zip --round 9', 'holds rounds 0 to 4'],
  ['-o no.zip --unit 9', 'has units 0 to 3'],
])('report %s is refused', async (words, message) => {
  expect(await run(`report bot.rpl ${words}`)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('hostile names and notes stay inside code marks', async () => {
  const note = `one\n\`\`\`\n${MARKUP}${ESCAPES}`;
  const { stdout } = await run(['report', 'hostile.rpl', '--round', '2', '--unit', '0', '--note', note, '-o', 'h.zip']);
  expect(stdout).toContain(MARKUP);
  expect(stdout).not.toMatch(STEERS_A_TERMINAL);
  const outsideCode = stdout.replace(/^(`{3,})\w*\n[^]*?^\1`*$/gm, '').replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  expect(outsideCode).not.toMatch(/[<`]|=1/);
});
