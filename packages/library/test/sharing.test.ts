import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import infinite from '../../../test/cases/infinite.ts';
import { seedInComment, withRecordComment } from '../../scenario/record-comment.ts';
import { clip, explain, export as exportReplay, info, record } from '../index.ts';

const DUEL = { map: { rows: ['.....'] }, units: [{ at: [0, 0] }, { at: [4, 0], team: 1 }] };
const { bytes, events } = await play(5, { rounds: 40 });
const cwd = folderWith({ 'fight.rpl': bytes, 'cut.rpl': bytes.subarray(0, -40) });
const path = (name) => join(cwd, name);
const read = (name) => readFileSync(path(name));
const run = (args) => arena(args, { cwd });
const embeddedIn = (html) => JSON.parse(/id="arena-embedded">(\{.*?)<\/script>/.exec(html)[1]);

describe('a moment', () => {
  test.each([
    ['round=38&turn=12&unit=0', '--round 38 --turn 12 --unit 0', 'round 38, turn 12, unit 0'],
    ['round=3&cell=4,5', '--round 3 --cell 4,5', 'round 3, cell [4, 5]'],
  ])('%s reaches the picture, the page and the report', async (hash, flags, title) => {
    await run(`export fight.rpl#${hash} -o link.png`);
    await run(`export fight.rpl#${hash.split('&')[0]} -o plain.png`);
    await run(`export fight.rpl#${hash} -o link.html`);
    await run(`report fight.rpl ${flags} -o bug.zip`);
    await run('export bug.zip -o again.png');
    const entries = unzipSync(read('bug.zip'));
    const isLinks = (picture) => read('link.png').equals(picture);
    expect([entries['moment.png'], read('again.png'), read('plain.png')].map(isLinks)).toEqual([true, true, false]);
    expect(strFromU8(entries['moment.txt'])).toBe(`replay.rpl#${hash}\n`);
    expect(strFromU8(entries['report.md'])).toContain(`## Bug report: ${title}\n`);
    expect(embeddedIn(strFromU8(entries['replay.html'])).moment).toEqual(embeddedIn(String(read('link.html'))).moment);
  });

  test('names a decision by its turn', async () => {
    const turns = events.filter((event) => event.round === 38 && 'why' in event);
    expect((await explain(`${path('fight.rpl')}#round=38&turn=12`)).event).toEqual(turns[11]);
    expect((await run('report fight.rpl#round=38&turn=12 -o turn.zip')).stdout).toContain(`--unit ${turns[11].unit}\n`);
  });

  test.each([
    ['export fight.rpl#round=3&turn=9999 -o no.png', 'There is no turn 9999'],
    ['export fight.rpl --spawner 99 -o no.html', 'There is no spawner 99'],
    ['report fight.rpl --cell 99,0 -o no.zip', 'There is no cell [99, 0]'],
    ['play fight.rpl#round=41', 'There is no round 41'],
  ])('%s is refused', async (command, message) => {
    expect(await run(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test('is where `play` starts in a pipe', async () => {
    expect((await run('play fight.rpl#round=39')).stdout.match(/^Round \d+$/gm)).toEqual(['Round 39', 'Round 40']);
  });
});

test.each(['csv', 'jsonl', 'gif --to 1'])('a cut-off replay exported as %s ends with status 1', async (ending) => {
  expect(await run(`export cut.rpl -o cut.${ending}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Wrote'),
  });
});

test('an aborted export writes nothing', async () => {
  const controller = new AbortController();
  const options = { output: path('no.csv'), signal: controller.signal, onProgress: () => controller.abort() };
  await expect(exportReplay(path('fight.rpl'), options)).rejects.toMatchObject({ name: 'AbortError' });
  expect(existsSync(path('no.csv'))).toBe(false);
});

test('the units of a clip are counted over its rounds alone', async () => {
  await clip(path('fight.rpl'), { from: 30, to: 34, output: path('part.rpl') });
  const units = [...(await info(path('part.rpl'), { units: true })).units];
  const hits = events.filter(({ type, round }) => type === 'attack' && round >= 30 && round <= 34);
  const sum = (numbers) => numbers.reduce((total, each) => total + each);
  expect(sum(units.map(({ damageDealt }) => damageDealt))).toBe(sum(hits.map(({ damage }) => damage)));
  expect(Math.max(...units.map(({ roundsSurvived }) => roundsSurvived))).toBe(5);
  expect(JSON.parse((await run('info part.rpl --units --json')).stdout).units).toEqual(units);
});

test('the commands above an exported scenario record the same match, forks included', async () => {
  await run('record --save 9 --seed -7 --rounds 12 -o seeded.rpl');
  await run('fork seeded.rpl --round 4 --set unit.0.hp=7 --seed other -o forked.rpl');
  await run('export forked.rpl -o match.yaml');
  const commands = [...String(read('match.yaml')).matchAll(/^# +arena (.*)$/gm)].map(([, words]) => words);
  expect(commands).toHaveLength(2);
  for (const command of commands) await run(command);
  expect(read('match.rpl').equals(read('forked.rpl'))).toBe(true);
});

test.each(['7', "it's a seed", '种子'])('the seed %s is read back from its comment, which is never doubled', (seed) => {
  for (const name of ['a.yaml', 'a.json']) {
    const text = withRecordComment(withRecordComment('{}', name, { seed: 'old' }), name, { seed });
    expect([seedInComment(text), text.split('\n').length]).toEqual([seed, 3]);
  }
});

test('NaN and infinities are shown as what they are', async () => {
  const match = await play(DUEL, { strategies: { infinite }, use: ['0=infinite'], rounds: 1 });
  const folder = { cwd: folderWith({ 'a.rpl': match.bytes }) };
  const { stdout } = await arena('explain a.rpl#round=1&unit=0', folder);
  for (const text of ['ratio NaN', '-Infinity  wall', 'dist = Infinity']) expect(stdout).toContain(text);
  for (const command of ['explain a.rpl#round=1&unit=0 --json', 'export a.rpl -o -']) {
    expect((await arena(command, folder)).stdout).toMatch(/"score": ?"NaN"[^]*"-Infinity"[^]*"dist": ?"Infinity"/);
  }
});

describe('record', () => {
  const wild = {
    decide: (view) => (view.round % 20 === 0 ? { type: 'idle' } : { type: 'attack', target: view.enemies()[0] }),
  };
  const walled = (enemies) => ({
    map: { rows: Array(9).fill('..#..') },
    units: [{ at: [0, 0], strategy: 'wild' }, ...Array.from({ length: enemies }, (_, y) => ({ at: [4, y], team: 1 }))],
  });

  test.each([1, 9])('names the failures of a bot that is out of range, against %i enemies', async (enemies) => {
    const { failures, stalemate } = await record(walled(enemies), { strategies: { wild }, rounds: 40 });
    expect(failures).toMatchObject([{ strategy: 'wild', reason: 'out-of-range', turns: 38, round: 1, unit: 0 }]);
    expect(stalemate).toMatchObject({ cause: 'failed-actions', failed: { 'out-of-range': 19 } });
  });

  test('keeps the home folder out of a note', async () => {
    const noting = { decide: (view) => (view.trace.note(join(homedir(), 'bots/data.json')), { type: 'idle' }) };
    const { bytes } = await record(DUEL, { strategies: { noting }, use: ['0=noting'], rounds: 1 });
    const { event } = await explain(join(folderWith({ 'a.rpl': bytes }), 'a.rpl'), { round: 1, unit: 0 });
    expect(event.trace.notes).toEqual(['data.json']);
  });
});
