import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { describe, expect, test as baseTest } from 'vitest';
import { RULES_VERSION } from '../../packages/core/versions.ts';
import { Board, PREFIX } from '../../packages/batch/redis/board.ts';
import { batchJson, DUEL, fighter, GATED, startedIn, until } from '../support/batches.ts';
import { arena, folderWith, startArena, type Running } from '../support/cli.ts';
import { skipRedisTests } from '../support/programs.ts';
import { PASSWORD, silentServer, startRedis, type RedisServer } from '../support/redis.ts';

const BATCH = 'duel.yaml --seeds 1..200 --strategy bot.js --use 0=bot --hang-timeout 0';
const POSTING = {
  queue: 1,
  rules: RULES_VERSION,
  interventions: [],
  strategies: [],
  trace: 'auto',
  rotate: false,
  hangSeconds: 5,
  keep: false,
  scenarios: [{ map: { width: 2, height: 1 }, units: [{ at: [0, 0] }] }],
};

/** Each test has a Redis of its own, and `run` starts arena on it. Nothing that it prints may hold the password. */
const test = baseTest.extend<{ redis: RedisServer; run: (args: string, cwd?: string) => Running }>({
  redis: async ({ onTestFinished }, use) => {
    const redis = await startRedis();
    onTestFinished(redis.stop);
    await use(redis);
  },
  run: async ({ redis }, use) => {
    const started: Running[] = [];
    await use((args, cwd) => started[started.push(startArena(`${args} --redis ${redis.url}`, { cwd })) - 1]);
    for (const { child } of started) child.kill('SIGKILL');
    expect(JSON.stringify(await Promise.all(started.map(({ finished }) => finished)))).not.toContain(PASSWORD);
  },
});

const keysAreCleared = ({ client }: RedisServer) => until(async () => (await client.dbsize()) === 0);

// Most of their time goes on waiting for locks and periods of grace to run out, so they wait together.
describe.skipIf(skipRedisTests).concurrent('on a real Redis', () => {
  test('two workers, one killed midway, give the results of one job', async ({ redis, run }) => {
    const cwd = folderWith({ 'duel.yaml': DUEL, 'bot.js': GATED });
    const [doomedFolder, sparedFolder] = [folderWith({ 'bot.js': GATED, gate: '' }), folderWith({ 'copy.js': GATED })];
    const doomed = run('worker --jobs 1 --strategy bot.js', doomedFolder);
    const batch = run(`batch ${BATCH} --json`, cwd);
    await until(() => startedIn(doomedFolder) > 20);
    await run('worker --jobs 1 --strategy copy.js', sparedFolder).printed(/Joined/);
    doomed.child.kill('SIGKILL');
    const { status, stdout } = await batch.finished;
    expect([status, startedIn(cwd)]).toEqual([0, 0]);
    expect(JSON.parse(stdout)).toEqual(await batchJson(`${BATCH} --jobs 1`, cwd));
    await keysAreCleared(redis);
  });

  test('two batches share it, bring their replays home and clear their keys', async ({ redis, run }) => {
    const cwd = folderWith({ 'duel.yaml': DUEL });
    const flags = ['duel.yaml --seeds 1..9 --keep kept', 'duel.yaml --sweep units.0.hp=20,50'];
    const batches = flags.map((each) => run(`batch ${each} --json`, cwd));
    await until(async () => (await redis.client.scard('arena:batches')) === 2);
    const worker = run('worker');
    const results = await Promise.all(batches.map(async ({ finished }) => JSON.parse((await finished).stdout)));
    const replay = readFileSync(join(cwd, 'kept/seed-9.rpl'));
    expect(results).toEqual(await Promise.all(flags.map((each) => batchJson(each, cwd))));
    expect(readFileSync(join(cwd, 'kept/seed-9.rpl'))).toEqual(replay);
    await keysAreCleared(redis);
    worker.child.kill('SIGINT');
    expect((await worker.finished).status).toBe(130);
  });

  test('code never travels: a worker with another source refuses, and the batch says why', async ({ redis, run }) => {
    const batch = run(`batch ${BATCH}`, folderWith({ 'duel.yaml': DUEL, 'bot.js': GATED }));
    // Until a worker refuses it, the batch waits for as long as it takes to read its plan.
    const id = await until(() => redis.client.srandmember('arena:batches'));
    expect(await new Board(redis.client).planOf(id)).not.toMatch(/decide|bot\.js/);
    const worker = run('worker --strategy bot.js', folderWith({ 'bot.js': fighter() }));
    await worker.printed(/Refused batch .*"bot" has another source/);
    expect(await batch.finished).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/another source[^]*Every worker refused/),
    });
    await keysAreCleared(redis);
  });

  test('a worker refuses other rules and malformed work, and goes on', async ({ redis, run }) => {
    const worker = run('worker');
    const board = new Board(redis.client);
    const post = async (changes: object) => {
      const id = randomUUID();
      await board.post(id, JSON.stringify({ ...POSTING, ...changes }));
      return { id, ...JSON.parse(await until(async () => Object.values(await board.answersTo(id))[0])) };
    };
    expect((await post({ rules: 999 })).refusal).toContain('rules version 999');
    expect((await post({ scenarios: [{ map: { width: 1e9, height: 1 } }] })).refusal).toContain('4,096');
    expect((await post({ strategies: [{ name: '../bot.js', hash: '0' }] })).refusal).toContain('lacks the strategy');
    expect((await post({ interventions: 'none' })).refusal).toContain('malformed');

    const queue = new Queue((await post({})).id, { connection: redis.client, prefix: PREFIX });
    const jobs = await queue.addBulk(
      [[{ seed: 1, variant: 7 }], 'text', [{ seed: 1, variant: 0 }]].map((data) => ({ name: 'play', data })),
    );
    await until(async () => (await queue.getJobCountByTypes('completed', 'failed')) === 3);
    expect(await Promise.all(jobs.map((job) => job.getState()))).toEqual(['failed', 'failed', 'completed']);
    await queue.close();
    expect(worker.child.exitCode).toBeNull();
  });

  test('a batch with no worker says how to start one, and clears its keys on Ctrl-C', async ({ redis, run }) => {
    const batch = run('batch --save 5');
    await batch.printed(/arena worker --redis redis:\/\/:PASSWORD@127/);
    batch.child.kill('SIGINT');
    expect([(await batch.finished).status, await redis.client.dbsize()]).toEqual([130, 0]);
  });

  test('when Redis goes away, a batch ends with a message and a worker waits', async ({ redis, run }) => {
    const [worker, batch] = [run('worker --jobs 1'), run('batch --save 5 --seeds 1..100000')];
    await worker.printed(/Joined/);
    await redis.stop();
    expect(await batch.finished).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/error: Redis at .* failed/),
    });
    await worker.printed(/Lost Redis/);
    worker.child.kill('SIGINT');
    expect((await worker.finished).status).toBe(130);
  });

  test('a wrong password is named as the cause, and not printed', async ({ redis }) => {
    const { status, stderr } = await arena(`worker --redis redis://:hunter2@127.0.0.1:${redis.port}`);
    expect([status, stderr]).toEqual([
      2,
      `error: Cannot reach Redis at redis://127.0.0.1:${redis.port}: it refused the user or the password.\n`,
    ]);
  });
});

test.concurrent('a Redis that is silent, absent or misspelt gives one clear error without the password', async () => {
  const { port, close } = await silentServer();
  const errorFor = async (password: string) => {
    const cwd = folderWith();
    const { status, stderr } = await arena(`batch --save 5 --redis redis://:${password}@127.0.0.1:${port}`, { cwd });
    expect([status, stderr.includes('hunter')]).toEqual([2, false]);
    return stderr;
  };
  expect(await errorFor('hunter2')).toMatch(/^error: Cannot reach Redis at .*: it does not answer.\n$/);
  await close();
  expect(await errorFor('hunter2')).toMatch(/^error: Cannot reach Redis at .*: nothing listens there.\n$/);
  expect(await errorFor('hunter/2')).toMatch(/^error: --redis: Expected redis:/);
});
