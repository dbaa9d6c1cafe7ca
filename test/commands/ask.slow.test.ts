import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { arena, folderWith, ROOT } from '../support/cli.ts';

const library = await import(join(ROOT, 'dist/node/index.js'));

const DUEL = `
map: { width: 9, height: 1 }
rules: { order: id }
units:
  - { at: [0, 0], team: 0, strategy: mine }
  - { at: [8, 0], team: 1, strategy: rival, hp: 120 }
`;

/** Both units move in rounds 1 to 3. With a reach of 2, unit 0 misses in round 4. It falls in round 13. */
const script = (reach, first = '') => `export default {
  memory: () => ({ turns: 0 }),
  decide(view) {
    ${first}
    view.trace.value('turns', ++view.memory.turns);
    const enemy = view.nearestEnemy();
    if (view.distance(enemy) <= ${reach}) return { type: 'attack', target: enemy, why: 'hit' };
    return { type: 'move', to: { x: view.self.x + Math.sign(enemy.x - view.self.x), y: 0 }, why: 'walk' };
  },
};`;
const PYTHON = `def decide(view):
    enemy = view.nearest_enemy()
    if view.distance(enemy) <= 1:
        return {"type": "attack", "target": enemy, "why": "hit"}
    return {"type": "move", "to": (view.self.x + 1, 0), "why": "walk"}
`;
const MISS = 'reason=="out-of-range"';

let cwd;
const run = (args) => arena(args, { cwd });
async function json(args) {
  const { status, stdout, stderr } = await run(`${args} --json`);
  expect(stdout, stderr).not.toBe('');
  return { status, stderr, ...JSON.parse(stdout) };
}
const bytesOf = (file) => readFileSync(join(cwd, file));

beforeAll(async () => {
  cwd = folderWith({
    'duel.yaml': DUEL,
    'mine.js': script(2),
    'rival.js': script(1),
    'fixed.js': script(1),
    'fixed.py': PYTHON,
    'throws.js': script(1, `if (view.round === 2) throw new Error('Oops.');`),
    'throws-otherwise.js': script(1, `if (view.round === 2) throw new Error('Another.');`),
    'no-action.js': script(1, 'return;'),
    'hangs.js': script(2, 'while (view.round === 2);'),
    'early.js': script(1, `if (view.round === 1) return { type: 'idle' };`),
    'all/broken.rpl': 'not a replay',
  });
  await run('record duel.yaml --strategy mine.js --strategy rival.js -o loss.rpl');
  await run('record --save 9 --rounds 2 -o all/heroes.rpl');
  writeFileSync(join(cwd, 'all/loss.rpl'), bytesOf('loss.rpl'));
  await run('report loss.rpl --round 4 --unit 0 --with-source --strategy mine.js -o bug.zip');
}, 60_000);

describe('ask', { timeout: 60_000 }, () => {
  test.each(['', ' --sandbox'])('an unchanged bot differs nowhere%s', async (flag) => {
    expect(await json(`ask loss.rpl --strategy mine.js${flag}`)).toMatchObject({
      status: 0,
      differences: [],
      asked: 13,
    });
  });

  test.each(['mine=fixed.js', 'mine=fixed.js --sandbox', 'mine=fixed.py', 'fixed.js --use 0=fixed'])(
    'lists the changed answer of %s',
    async (bot) => {
      expect(await json(`ask loss.rpl --strategy ${bot}`)).toMatchObject({
        status: 1,
        differing: 1,
        differences: [
          {
            file: 'loss.rpl',
            round: 4,
            unit: 0,
            recorded: { type: 'attack', why: 'hit', reason: 'out-of-range' },
            answer: { type: 'move', why: 'walk', to: { x: 4, y: 0 }, trace: {} },
          },
        ],
      });
    },
  );

  test('prints a link and both decisions', async () => {
    const { stdout } = await run('ask loss.rpl --strategy mine=fixed.js');
    expect(stdout).toMatch(/^loss\.rpl#round=4&unit=0\n[^]*could not attack.*│.*stepped from \[3, 0\] to \[4, 0\]/);
  });

  test('narrows by round, unit and condition, and refuses to ask about nothing', async () => {
    const narrowed = (flags) => json(`ask loss.rpl --strategy mine=early.js ${flags}`);
    expect(await narrowed('--limit 1')).toMatchObject({ differing: 2, differences: [{ round: 1 }] });
    expect(await narrowed('--round 4')).toMatchObject({ asked: 1, differences: [{ round: 4 }] });
    expect(await narrowed('--where why=="walk"')).toMatchObject({ asked: 3, differences: [{ round: 1 }] });
    expect(await run('ask loss.rpl --strategy mine.js --unit 1')).toMatchObject({ status: 2 });
    expect((await run('ask loss.rpl --strategy fixed.js')).stderr).toContain('--strategy mine=fixed.js');
    expect((await run('ask loss.rpl')).stderr).toContain('Name the bot to ask');
  });

  test('--never fails on the mistake and on a new throw, and refuses a condition that cannot match', async () => {
    const never = (flags) => json(`ask bug.zip --never ${MISS} ${flags}`);
    expect(await never('--sandbox')).toMatchObject({ status: 1, differences: [{ round: 4 }] });
    expect(await never('--strategy mine=early.js')).toMatchObject({ status: 0, differing: 0 });
    const thrown = { round: 2, answer: { reason: 'error', source: 'throws.js:4' } };
    expect(await never('--strategy mine=throws.js')).toMatchObject({ status: 1, differences: [thrown] });
    expect(await json('ask loss.rpl --strategy mine.js --never turns==3')).toMatchObject({
      differences: [{ round: 3 }],
    });
    for (const condition of ['type=="death"', 'tunrs==3'])
      expect(await run(`ask loss.rpl --strategy mine.js --never ${condition}`)).toMatchObject({ status: 2 });
  });

  test('--never fails a bot that no longer gives any action', async () => {
    const { status, ok, stderr } = await json(`ask loss.rpl --strategy mine=no-action.js --never ${MISS}`);
    expect([status, ok, stderr]).toEqual([1, false, expect.stringContaining('No answer of "mine" is a legal action')]);
  });

  test('--never passes over a recorded error, but not over another in its place', async () => {
    await run('record duel.yaml --strategy mine=throws.js --strategy rival.js -o threw.rpl');
    const never = (bot) => json(`ask threw.rpl --strategy mine=${bot} --never ${MISS}`);
    expect(await never('throws.js')).toMatchObject({ status: 0 });
    expect(await never('throws-otherwise.js')).toMatchObject({ status: 1, differences: [{ round: 2 }] });
  });

  test('a hang fails the check', async () => {
    const { status, stops } = await json('ask loss.rpl --strategy mine=hangs.js --hang-timeout 1');
    expect([status, stops]).toMatchObject([1, [{ file: 'loss.rpl', cause: 'hang', round: 2, unit: 0 }]]);
  });

  test('in a folder, it names what it leaves out and goes on', async () => {
    const { status, stderr, ok, replays } = await json('ask all --strategy mine.js');
    expect({ status, ok, replays }).toEqual({ status: 2, ok: false, replays: 1 });
    expect(stderr).toMatch(/broken\.rpl[^]*heroes\.rpl is left out/);
  });

  test('the library rejects when its signal aborts', async () => {
    const controller = new AbortController();
    const options = {
      strategies: [join(cwd, 'mine.js')],
      signal: controller.signal,
      onProgress: () => controller.abort(),
    };
    await expect(library.ask(join(cwd, 'loss.rpl'), options)).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('playing on from the recorded past', { timeout: 60_000 }, () => {
  const BOTS = '--strategy mine=early.js --strategy rival.js';

  test('a fork keeps it, and is played again from its own actions', async () => {
    expect((await run(`fork loss.rpl --round 3 ${BOTS}`)).stderr).toContain('--recorded-actions');
    const forked = await json(`fork loss.rpl --round 3 --recorded-actions ${BOTS} -o fork.rpl`);
    expect(forked).toMatchObject({ recordedThrough: 3, source: { winner: 1 } });
    expect(await json('diff loss.rpl fork.rpl')).toMatchObject({ round: 4 });
    expect((await run(`verify fork.rpl ${BOTS}`)).stdout).toMatch(/verified[^]*through round 3/);
    await run(`record fork.rpl ${BOTS} -o again.rpl`);
    expect(bytesOf('again.rpl')).toEqual(bytesOf('fork.rpl'));
    for (const command of [
      'record fork.rpl --seed 2 -o x.rpl',
      'batch fork.rpl --seeds 1',
      `shrink fork.rpl --where ${MISS} -o x.rpl`,
    ])
      expect(await run(`${command} ${BOTS}`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('through round 3'),
      });
  });

  test('a fork names the errors that come after it, and no earlier ones', async () => {
    const fork = (round) =>
      run(`fork loss.rpl --round ${round} --recorded-actions --strategy mine=throws.js --strategy rival.js`);
    expect((await fork(1)).stderr).toContain(
      'mine threw an error at throws.js:4 in 1 turn, first in round 2 as unit 0',
    );
    expect((await fork(2)).stderr).toBe('');
  });

  test('--seeds counts the matches that single forks play', async () => {
    const fork = 'fork all/heroes.rpl --round 1 --rounds 200 --strategy fixed.js --use 0=fixed --recorded-actions';
    const { matches, teams } = await json(`${fork} --seeds 1..4`);
    for (const { seed, rounds, winner } of matches)
      expect(await json(`${fork} --seed ${seed}`)).toMatchObject({ rounds, winner });
    expect(new Set(matches.map(({ rounds }) => rounds)).size).toBeGreaterThan(1);
    for (const { team, wins, bots } of teams)
      expect([wins, bots]).toEqual([
        matches.filter(({ winner }) => winner === team).length,
        team === 0 ? ['fixed'] : [],
      ]);
  });

  test("explain --rerun needs only the unit's own bot", async () => {
    const rerun = 'explain loss.rpl --round 4 --unit 0 --rerun --strategy';
    expect(await json(`${rerun} mine.js`)).toMatchObject({ same: true, view: { memory: { turns: 3 } } });
    const answered = { same: false, event: { type: 'move' }, view: { self: { x: 3 } } };
    expect(await json(`${rerun} mine=early.js`)).toMatchObject(answered);
    expect(await json(`${rerun} mine=early.js --strategy rival.js --recorded-actions`)).toMatchObject(answered);
    expect((await run(`${rerun} rival.js`)).stderr).toContain('--strategy mine=FILE');
  });
});

describe('decide', { timeout: 60_000 }, () => {
  const facing = (x) => ({
    map: { width: 5, height: 1 },
    units: [
      { at: [0, 0], team: 0 },
      { at: [x, 0], team: 1 },
    ],
  });

  test.each(['fixed.js', 'fixed.py'])('asks %s in a scenario and in a replay', async (file) => {
    const bot = join(cwd, file);
    expect((await library.decide(bot, facing(1))).action).toEqual({ type: 'attack', target: 1, why: 'hit' });
    const step = { type: 'move', to: { x: 4, y: 0 }, why: 'walk' };
    expect((await library.decide(bot, join(cwd, 'bug.zip'))).action).toEqual(step);
  });

  test('unit 0 sees the board as written, with any seed', async () => {
    const bot = { decide: (view) => (view.trace.value('x', view.nearestEnemy().x), { type: 'idle' }) };
    for (let seed = 1; seed <= 6; seed++)
      expect((await library.decide(bot, facing(2), { seed })).trace).toEqual({ values: { x: 2 } });
    expect((await library.decide(bot, join(cwd, 'all/heroes.rpl'), { round: 2, unit: 1 })).action.type).toBe('idle');
  });

  test('rejects a throw, and a position that does not exist', async () => {
    const bot = join(cwd, 'throws.js');
    await expect(library.decide(bot, `${join(cwd, 'loss.rpl')}#round=2&unit=0`)).rejects.toThrow(/throws\.js:4.*Oops/);
    await expect(library.decide(bot, facing(1), { unit: 7 })).rejects.toThrow('no such unit');
    await expect(library.decide(bot, join(cwd, 'loss.rpl'))).rejects.toThrow('which position');
  });

  test('new-strategy --test writes a test beside a bot that exists, and replaces neither', async () => {
    expect((await run('new-strategy fixed.js --test')).status).toBe(0);
    expect(String(bytesOf('fixed.js'))).toBe(script(1));
    expect(String(bytesOf('fixed.test.js'))).toContain("from './fixed.js'");
    expect((await run('new-strategy fixed.js --test')).status).toBe(2);
  });
});
