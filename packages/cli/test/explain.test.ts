import { beforeAll, expect, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import { HOSTILE, MARKUP, STEERS_A_TERMINAL } from '../../exports/test/hostile.ts';

const botThat = (decide) => `export default {
  memory: () => ({ seen: new Set() }),
  decide(view) {
    view.memory.seen.add(view.round);
    view.trace.value('turns', view.memory.seen.size);
    ${decide}
  },
};`;

const heroes = await play(9, { rounds: 5 });
const cwd = folderWith({
  'heroes.rpl': heroes.bytes,
  'hostile.rpl': (await play(HOSTILE)).bytes,
  'bot.js': botThat(`console.log('thinking'); return { type: 'idle', why: 'lazy' };`),
  'changed.js': botThat(`return { type: 'idle', why: view.round === 3 ? 'tired' : 'lazy' };`),
  'hangs.js': botThat(`while (view.round === 3); return { type: 'idle' };`),
});
const run = (words) => arena(words, { cwd });

beforeAll(() => run('record --save 9 --rounds 4 --trace basic --strategy bot.js --use 0=bot -o bot.rpl'));

test('a hero’s options, its choice and the result', async () => {
  const { status, stdout } = await run('explain heroes.rpl --round 2 --unit 1');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Round 2 · .*prophet[^]*\nWhy\n[^]*Dynamic programming[^]*\nOptions\n {2}> [^]*expected line/,
  );
  expect((await run('explain heroes.rpl --round 2 --unit 1 --lang zh')).stdout).toContain('动态规划');
});

test('--json has the turn as the export gives it', async () => {
  const told = JSON.parse((await run('explain heroes.rpl --round 2 --unit 1 --json')).stdout);
  expect(told).toMatchObject({ round: 2, unit: 1, status: 'acted', self: { id: 1, strategy: 'prophet' } });
  expect(told.event).toEqual(heroes.events.find(({ round, unit, why }) => round === 2 && unit === 1 && why));
});

test('a link stands for --round and --unit, and a flag overrides it', async () => {
  const told = await run('explain heroes.rpl#round=2&unit=1 --unit 3 --json');
  expect(JSON.parse(told.stdout)).toMatchObject({ round: 2, unit: 3 });
  expect((await run('report heroes.rpl#round=2&unit=1 -o link.zip')).stdout).toContain('round 2, unit 1');
});

test('hostile names stay text', async () => {
  for (const flag of ['', ' --json', ' --rerun']) {
    const { stdout } = await run(`explain hostile.rpl --round 2 --unit 0${flag}`);
    expect(stdout).toContain(MARKUP);
    expect(stdout).not.toMatch(STEERS_A_TERMINAL);
  }
});

test.each([
  ['heroes.rpl --round 6 --unit 0', 'holds rounds 0 to 5'],
  ['heroes.rpl --round 1 --unit 4', 'has units 0 to 3'],
  ['heroes.rpl --round 1', '--unit'],
  ['bot.rpl --round 1 --unit 0 --rerun', '--strategy bot=FILE'],
  ['bot.rpl --round 1 --unit 0 --strategy bot.js', 'add --rerun'],
])('explain %s is refused', async (words, message) => {
  expect(await run(`explain ${words}`)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('--rerun gives the view, the memory and the trace that the recording left out', async () => {
  expect((await run('explain bot.rpl --round 3 --unit 0')).stdout).toContain('--trace full');
  const { stdout, stderr } = await run('explain bot.rpl --round 3 --unit 0 --rerun --strategy bot.js');
  expect(stdout).toMatch(/turns = 3[^]*thinking[^]*Enemies in sight[^]*prophet[^]*Set\(2\) \{ 1, 2 \}/);
  expect(stderr).toBe('');
});

test('--rerun says when changed code decides otherwise', async () => {
  const { stdout, stderr } = await run('explain bot.rpl --round 3 --unit 0 --rerun --strategy bot=changed.js --json');
  expect(JSON.parse(stdout)).toMatchObject({
    same: false,
    event: { why: 'tired' },
    view: { memory: { seen: [1, 2] } },
  });
  expect(stderr).toContain('differs from the recorded one');
});

test('after a hang, --rerun shows what the strategy saw, and a report names the unit', async () => {
  const strategy = '--strategy hangs.js --hang-timeout 1';
  await run(`record --save 9 ${strategy} --use 0=hangs -o hung.rpl`);
  const { status, stdout, stderr } = await run(`explain hung.rpl --round 3 --unit 0 --rerun ${strategy}`);
  expect([status, stderr]).toEqual([1, expect.stringContaining('hung in round 3')]);
  expect(stdout).toContain('Set(2) { 1, 2 }');
  expect((await run('explain hung.rpl --round 3 --unit 0')).stderr).toContain('Add --rerun');
  const report = await run('report hung.rpl --round 3 -o hung.zip');
  expect(report.stdout).toMatch(/round 2, unit 0[^]*hung in round 3[^]*verify hung.zip --strategy hangs=FILE\n/);
});
