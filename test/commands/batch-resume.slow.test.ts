import { appendFileSync, chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batchJson, DUEL, fighter, GATED, readText, recordByCommand, startedIn, until } from '../support/batches.ts';
import { arena, folderWith, startArena } from '../support/cli.ts';

const BATCH = 'duel.yaml --seeds 1..60 --strategy bot.js --use 0=bot';
const folderFor = (bot: string, files = {}) => folderWith({ 'duel.yaml': DUEL, 'bot.js': bot, ...files });
const journalsIn = (cwd: string) => readdirSync(cwd).filter((name) => name.endsWith('.journal'));

test.each(['SIGINT', 'SIGKILL'] as const)(
  'after %s the same command plays one match again and then only the rest, to the same results',
  async (signal) => {
    const cwd = folderFor(GATED, { gate: '' });
    const running = startArena(`batch ${BATCH} --jobs 1 --hang-timeout 0`, { cwd });
    await until(() => startedIn(cwd) > 20);
    running.child.kill(signal);
    expect((await running.finished).status).toBe(signal === 'SIGINT' ? 130 : null);
    const [journal] = journalsIn(cwd);
    const saved = readText(cwd, journal).match(/^\{"seed"/gm)!.length;
    appendFileSync(join(cwd, journal), '{"seed":59,"variant":0,"outcome":"wi');
    for (const name of ['gate', 'started']) rmSync(join(cwd, name));

    const resumed = await batchJson(`${BATCH} --hang-timeout 0`, cwd);
    expect(startedIn(cwd)).toBe(60 - saved + 1);
    expect(journalsIn(cwd)).toEqual([]);
    expect(resumed).toEqual(await batchJson(`${BATCH} --hang-timeout 0`, cwd));
  },
);

test('the order of a journal, and repeats in it, change nothing', async () => {
  const cwd = folderFor(GATED);
  const expected = await batchJson(`${BATCH} --journal j`, cwd);
  const [header, ...lines] = readText(cwd, 'j').split('\n');
  writeFileSync(join(cwd, 'j'), [header, ...lines.toReversed(), ...lines.slice(0, 9), ''].join('\n'));
  expect(await batchJson(`${BATCH} --journal j`, cwd)).toEqual(expected);
  expect(startedIn(cwd)).toBe(61);
  expect((await batchJson(`${BATCH} --journal j --seeds 51..70`, cwd)).matches).toBe(20);
  expect(startedIn(cwd)).toBe(72);
});

test('resuming with another scenario or strategy is refused, and the file is left alone', async () => {
  const cwd = folderFor(fighter());
  await batchJson(`${BATCH} --journal j`, cwd);
  const journal = readText(cwd, 'j');
  const expectRefusal = async (flags: string, message: string) =>
    expect(await arena(`batch ${BATCH} ${flags}`, { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  await expectRefusal('--journal j --set units.0.hp=50', 'another scenario');
  await expectRefusal('--journal duel.yaml', "not a batch's journal");
  writeFileSync(join(cwd, 'bot.js'), fighter('view.dice.random();'));
  await expectRefusal('--journal j', 'another strategy');
  expect([readText(cwd, 'j'), readText(cwd, 'duel.yaml')]).toEqual([journal, DUEL]);
});

test.each([
  ['hung', 'for (;;);'],
  ['crashed', 'process.exit(3);'],
])('a match that %s is reported with its seed, and the rest go on', async (verb, fault) => {
  const sometimes = (action: string) => fighter(`if (view.round === 2 && view.dice.random() < 0.1) { ${action} }`);
  const marked = folderFor(sometimes('throw new Error();'));
  await batchJson(`${BATCH} -o r.csv`, marked);
  const faultySeeds = readText(marked, 'r.csv').match(/^\d+(?=.*failed in round 2)/gm) ?? [];
  expect(faultySeeds.length, 'the dice must pick several seeds').toBeGreaterThan(1);

  const cwd = folderFor(sometimes(fault));
  const { status, stdout, stderr } = await arena(`batch ${BATCH} --hang-timeout 1 --jobs 2 --json`, { cwd });
  const { matches, stopped, teams, watch } = JSON.parse(stdout);
  const errors = watch.filter(({ reason }) => reason === 'error');
  expect([status, matches, stopped + teams[0].wins + teams[1].wins]).toEqual([1, 60, 60]);
  expect(errors.map(({ seed }) => seed)).toEqual(faultySeeds);
  expect(stderr).toContain(faultySeeds.join(', '));
  expect(errors[0].note).toContain(`bot ${verb} in round 2 as unit 0`);
  expect((await recordByCommand(errors[0].command, cwd)).stop).toMatchObject({ round: 2, unit: 0 });
});

test('a longer --hang-timeout gives hung matches another try', async () => {
  const cwd = folderFor(fighter(`while (existsSync('gate'));`), { gate: '' });
  const batch = `${BATCH} --seeds 1 --journal j --hang-timeout`;
  expect((await batchJson(`${batch} 0.5`, cwd, 1)).stopped).toBe(1);
  rmSync(join(cwd, 'gate'));
  expect((await batchJson(`${batch} 0.5`, cwd, 1)).stopped).toBe(1);
  expect((await batchJson(`${batch} 30`, cwd)).stopped).toBe(0);
});

test('a journal is not trusted once a file that a compared strategy reads has changed', async () => {
  const reader = fighter(`if (existsSync('truce')) return { type: 'idle' };`);
  const cwd = folderFor(reader);
  const batch = 'duel.yaml --seeds 1..5 --compare pawn,bot.js --team 0 --jobs 1';
  const before = await batchJson(`${batch} --journal j`, cwd);
  writeFileSync(join(cwd, 'truce'), '');
  const { stdout, stderr } = await arena(`batch ${batch} --journal j --seeds 1..3 --json`, { cwd });
  expect(stderr).toMatch(/warning: Seed \d no longer plays as j has it.* All matches are played again/);
  expect(JSON.parse(stdout).variants[1].teams[0].wins).toBe(0);
  const after = await batchJson(`${batch} --journal j`, cwd);
  expect(after).toEqual(await batchJson(batch, cwd));
  expect(after).not.toEqual(before);
});

test('resuming plays again a match that crashed, and one whose kept replay is gone', async () => {
  const cwd = folderFor(fighter(`if (existsSync('gate')) process.exit(3);`), { gate: '' });
  const batch = `${BATCH} --seeds 1..2 --journal j --keep kept --jobs 1`;
  expect((await batchJson(batch, cwd, 1)).stopped).toBe(2);
  rmSync(join(cwd, 'gate'));
  expect((await batchJson(batch, cwd)).stopped).toBe(0);
  rmSync(join(cwd, 'kept'), { recursive: true });
  await batchJson(batch, cwd);
  expect(readdirSync(join(cwd, 'kept'))).toEqual(['seed-1.rpl', 'seed-2.rpl']);
});

test('a journal of a save that has since changed is played again, and one of another save is refused', async () => {
  const cwd = folderWith();
  await batchJson('--save 9 --seeds 1 --journal j', cwd);
  const older = readText(cwd, 'j').replace(/"scenarios":"\w+"/, '"scenarios":"older"');
  writeFileSync(join(cwd, 'j'), older);
  const resume = (flags: string) => arena(`batch ${flags} --seeds 1 --journal j`, { cwd });
  for (const other of ['--save 5', '--save 9 --rounds 3'])
    expect(await resume(other)).toMatchObject({ status: 2, stderr: expect.stringContaining('another scenario') });
  expect(await resume('--save 9')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('older version of save 9'),
  });
  expect((await resume('--save 9')).stderr).toMatch(/^Resuming from j: 1 of 1 .*\n$/);
});

test('a batch with no output runs in a folder where no journal can be written', async () => {
  const cwd = folderWith();
  chmodSync(cwd, 0o555);
  // The superuser may write to any folder, but nobody may write to /proc.
  const readOnly = process.getuid?.() === 0 ? '/proc' : cwd;
  const temporary = folderWith();
  const { status, stderr } = await arena('batch --save 9 --seeds 1..2', { cwd: readOnly, env: { TMPDIR: temporary } });
  expect([status, stderr]).toEqual([0, '']);
  expect(readdirSync(temporary, { recursive: true })).toEqual([expect.stringMatching(/^arena-/)]);
});
