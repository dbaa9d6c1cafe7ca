// A check never passes without having checked.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import { recordToBytes } from '../../tools/record.ts';
import { failing, walker } from '../../tools/test/support.ts';
import { clip, diff, find, fork, repair, shrink, verify } from '../index.ts';

const bot = (act) => ({ decide: (view) => act(view) ?? { type: 'idle' } });

/** Records a match into a folder of its own. */
async function recorded(scenario, options, change = (bytes) => bytes) {
  const match = await play(scenario, options);
  const cwd = folderWith({ 'a.rpl': change(match.bytes) });
  return { ...match, cwd, file: join(cwd, 'a.rpl'), path: (name) => join(cwd, name) };
}

async function listOf(matches) {
  const list = [];
  for await (const match of matches) list.push(match);
  return list;
}

const reportOn = async (file, options) => (await verify(file, options)).reports[0];
const cutOff = (bytes) => bytes.subarray(0, -100);

describe("an army's traced values", () => {
  const armies = (size) => ({
    map: { width: size, height: 3 },
    units: [
      { line: { from: [0, 0], to: [size - 1, 0] }, team: 0, strategy: 'bot' },
      { at: [0, 2], team: 1, strategy: 'bot' },
    ],
  });
  const strategies = {
    bot: bot(({ self, trace }) => {
      trace.value('switched', self.team === 0);
      trace.value('cost', 1 - self.team);
      if (self.team === 0) trace.value('armyOnly', 1);
    }),
  };
  const record = (size, trace) => recorded(armies(size), { rounds: 2, strategies, trace });

  test.each([
    [32, 'auto'],
    [33, 'auto'],
    [2, 'basic'],
  ])('are tested by verify and shrink, with %i units at the level %s', async (size, trace) => {
    const { file, path } = await record(size, trace);
    for (const never of ['switched == true', 'armyOnly > 0', 'cost > 0'])
      expect(await reportOn(file, { strategies, never })).toMatchObject({ ok: false, status: 'occurs', round: 1 });
    await expect(verify(file, { strategies, never: 'swithced' })).rejects.toThrow('Did you mean "switched"?');

    const where = 'switched == true';
    expect(await shrink(file, { strategies, where, budget: 0, output: path('small.rpl') })).toMatchObject({
      rounds: 1,
    });
    expect(await listOf(find(path('small.rpl'), { where }))).toHaveLength(size);
  });

  test.each([
    'switched == true',
    'not switched and type == "idle" and team == 0',
    'armyOnly',
    'cost > 0 and round == 2',
  ])('are not taken for absent by a search for %s', async (where) => {
    const { file } = await record(33);
    await expect(listOf(find(file, { where }))).rejects.toMatchObject({ code: 'incomplete' });
  });

  test('do not matter where the rest of the condition settles it', async () => {
    const { file } = await record(33);
    for (const where of ['switched == true and team == 1', 'reason == "blocked"', 'switched and type == "move"'])
      expect(await listOf(find(file, { where }))).toEqual([]);
  });

  test('are named by the command, which has a status for it', async () => {
    const { cwd } = await record(33);
    const { status, stderr } = await arena('find a.rpl --where switched==true', { cwd });
    expect(status).toBe(2);
    expect(stderr).toContain(`could not be tested on 66 turns of team 0's "bot" in rounds 1 to 2`);
    const found = await arena('find a.rpl --where switched==false', { cwd });
    expect(found).toMatchObject({ status: 0, stderr: expect.stringContaining('could not be tested') });
  });

  test('come with recorded actions, as far as they were recorded', async () => {
    const options = { recordedActions: true, never: 'trace.switched == true' };
    expect(await reportOn((await record(32)).file, options)).toMatchObject({ status: 'occurs' });
    expect(await reportOn((await record(33)).file, options)).toMatchObject({
      ok: false,
      status: 'untested',
      untested: [{ team: 0, strategy: 'bot', turns: 66 }],
    });
  });
});

const DUEL = {
  map: { width: 12, height: 3 },
  units: [
    { at: [0, 0], team: 0, strategy: 'mine' },
    { at: [11, 0], team: 1, strategy: 'rival' },
  ],
};
const never = 'reason == "out-of-range"';
const duel = (mine = walker(), change) => recorded(DUEL, { strategies: { mine, rival: walker() } }, change);
const withMine = (mine) => ({ never, strategies: { mine, rival: walker() } });

test('a value past the limit of a trace is not taken for absent', async () => {
  const mine = bot(({ trace }) => void Array.from({ length: 33 }, (_, index) => trace.value(`v${index}`, index)));
  expect(await reportOn((await duel(mine)).file, { ...withMine(mine), never: 'trace.v32 > 0' })).toMatchObject({
    status: 'untested',
    untested: [{ cause: 'trace-limit' }],
  });
});

test('a pass says which traced value never came up', async () => {
  const report = await reportOn((await duel()).file, { ...withMine(walker()), never: 'trace.lost' });
  expect(report).toMatchObject({ ok: true, description: { remarks: ['No turn traced "lost".'] } });
});

describe('recorded actions', () => {
  test('prove nothing once the world has diverged', async () => {
    const { file } = await duel();
    const check = (mine) => verify(file, { never, recordedActions: true, strategies: { mine } });
    expect(await check(walker())).toMatchObject({ ok: true, failures: [] });
    expect(await check(walker(3))).toMatchObject({
      ok: false,
      failures: [expect.stringContaining('from round 3 on')],
      reports: [{ status: 'diverged', round: 3, recordedActions: ['rival'] }],
    });
  });

  test('cannot show that a crash is gone', async () => {
    const { input, runner, file } = await duel();
    const crashing = failing(runner, 'crash', ({ number }) => number === 4);
    writeFileSync(file, (await recordToBytes(crashing, input)).bytes);
    expect(await reportOn(file, { recordedActions: true })).toMatchObject({ ok: false, status: 'untested', round: 4 });
  });
});

describe('a bot that fails in a new way', () => {
  const thrower = (when, message = 'Oops') => ({
    decide(view) {
      if (when(view.round)) throw new Error(`${message} in ${view.round}`);
      return walker().decide(view);
    },
  });
  const once = thrower((round) => round === 2);

  test.each([
    ['throws in every turn', walker(), thrower(() => true), 1],
    ['throws once', walker(), once, 2],
    ['throws another error', once, thrower((round) => round === 4, 'Other'), 4],
    ['throws its old error in every turn', once, thrower(() => true), 1],
    ['returns no action', walker(), { decide() {} }, 1],
  ])('fails when it %s', async (_, then, now, round) => {
    expect(await reportOn((await duel(then)).file, withMine(now))).toMatchObject({
      ok: false,
      status: 'throws',
      strategy: 'mine',
      round,
    });
  });

  test('is not one that throws as it did', async () => {
    expect((await verify((await duel(once)).file, withMine(thrower((round) => round === 3)))).ok).toBe(true);
  });
});

describe('rounds that are not there', () => {
  test('a file that was cut off passes no check', async () => {
    const { file } = await duel(walker(), cutOff);
    expect(await reportOn(file, withMine(walker()))).toMatchObject({ ok: false, status: 'damaged' });
    await expect(listOf(find(file, { where: never }))).rejects.toMatchObject({ code: 'incomplete' });
    expect(await diff(file, file)).toMatchObject({ same: false, difference: null });
  });

  test('a clip is not passed by a match that ends before it, nor searched outside its rounds', async () => {
    const { file, path } = await recorded(DUEL, {
      rounds: 40,
      strategies: { mine: bot(() => {}), rival: bot(() => {}) },
    });
    await clip(file, { from: 38, output: path('clip.rpl') });
    expect(await reportOn(path('clip.rpl'), withMine(walker()))).toMatchObject({ ok: false, status: 'untested' });
    await expect(listOf(find(path('clip.rpl'), { where: never, to: 9 }))).rejects.toThrow('No replay has');
  });

  test.each([[[]], [folderWith()]])('no files are an error', async (paths) => {
    await expect(verify(paths)).rejects.toThrow(/no replay/i);
    await expect(listOf(find(paths, { where: never }))).rejects.toThrow(/no replay/i);
  });
});

test('the link to a file whose name starts with a dash works as printed', async () => {
  const cwd = folderWith({ '-a.rpl': (await duel()).bytes });
  const [link] = (await arena('find . --where type=="death"', { cwd })).stdout.split(' ');
  expect(await arena(['explain', link], { cwd })).toMatchObject({ status: 0 });
});

test('each function reports progress, and an abort leaves the files as they were', async () => {
  const { file, path, bytes } = await duel();
  const [output, strategies] = [path('out.rpl'), { mine: walker(3), rival: walker() }];
  for (const run of [
    (task) => verify(file, { ...task, strategies, update: true }),
    (task) => listOf(find(file, { ...task, where: never })),
    (task) => diff(file, file, task),
    (task) => clip(file, { ...task, output }),
    (task) => repair(file, { ...task, output }),
  ]) {
    const controller = new AbortController();
    const onProgress = ({ round }) => round === 5 && controller.abort();
    await expect(run({ signal: controller.signal, onProgress })).rejects.toMatchObject({ name: 'AbortError' });
  }
  expect(readFileSync(file).equals(bytes)).toBe(true);
  expect(() => readFileSync(output)).toThrow('ENOENT');

  const controller = new AbortController();
  const task = { signal: controller.signal, onProgress: ({ round }) => round === 5 && controller.abort() };
  expect(await fork(file, { ...task, strategies, round: 1, output })).toMatchObject({
    rounds: 5,
    stop: { cause: 'interrupted' },
  });
});
