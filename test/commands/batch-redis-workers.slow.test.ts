import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue, Worker } from 'bullmq';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { QUEUE_VERSION } from '../../packages/batch/redis/messages.ts';
import { BatchRegistry, PREFIX } from '../../packages/batch/redis/registry.ts';
import { RULES_VERSION } from '../../packages/core/versions.ts';
import { DUEL, fighter, GATED, startedIn, until } from '../support/batches.ts';
import { folderWith, ROOT, start, startArena } from '../support/cli.ts';
import { skipRedisTests } from '../support/programs.ts';
import { LIBRARY, PASSWORD, redisTimers, startRedis, startWorker } from '../support/redis.ts';

const { batch } = await import(LIBRARY);

const POSTING = {
  queue: QUEUE_VERSION,
  rules: RULES_VERSION,
  interventions: [],
  strategies: [],
  trace: 'auto',
  rotate: false,
  hangSeconds: 5,
  keep: false,
  scenarios: [{ map: { width: 2, height: 1 }, units: [{ at: [0, 0] }] }],
};

/** Adds a byte to `started` for each match, which then lasts for as long as `gate` exists. */
const heldBot = (folder: string) =>
  fighter(`if (view.round === 1) appendFileSync(${JSON.stringify(join(folder, 'started'))}, '.');
    while (existsSync(${JSON.stringify(join(folder, 'gate'))})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);`);

describe.skipIf(skipRedisTests)('on a real Redis', () => {
  let redis, cwd, withBot;
  beforeEach(async () => {
    redis = await startRedis('--busy-reply-threshold', '10');
    cwd = folderWith({ 'duel.yaml': DUEL, gate: '' });
    writeFileSync(join(cwd, 'bot.js'), heldBot(cwd));
    withBot = { strategies: [join(cwd, 'bot.js')], use: ['0=bot'], hangTimeout: 0 };
  });

  const playHere = (options = {}) =>
    batch(join(cwd, 'duel.yaml'), { seeds: '1..6', jobs: 1, journal: join(cwd, randomUUID()), ...options });
  const queue = (options = {}) => playHere({ redis: redis.url, redisTimers, ...options });
  const openGate = () => rmSync(join(cwd, 'gate'));
  const batchId = () => until(() => redis.client.srandmember('arena:batches'));
  const keysAreCleared = () => until(async () => (await redis.client.dbsize()) === 0);

  /** Starts the command. Nothing that it prints may hold the password. */
  const run = (args: string) => {
    const running = startArena(`${args} --redis ${redis.url}`, { cwd });
    onTestFinished(async () => {
      running.child.kill('SIGKILL');
      expect(JSON.stringify(await running.finished)).not.toContain(PASSWORD);
    });
    return running;
  };

  test('two workers, one killed midway, give the results of one job', async () => {
    const [doomedFolder, sparedFolder] = [folderWith({ 'bot.js': GATED, gate: '' }), folderWith({ 'copy.js': GATED })];
    const [doomed, spared] = [
      [doomedFolder, 'bot.js'],
      [sparedFolder, 'copy.js'],
    ].map(([folder, file]) => () => {
      const options = JSON.stringify({ redis: redis.url, redisTimers, jobs: 1, strategies: [file] });
      const script = `import('${LIBRARY}').then(({ worker }) => worker({ ...${options}, onLog: console.log }))`;
      const running = start(process.execPath, ['-e', script], { cwd: folder });
      onTestFinished(() => void running.child.kill('SIGKILL'));
      return running;
    });
    const { child } = doomed();
    // The strategy counts its matches in the current folder.
    process.chdir(cwd);
    onTestFinished(() => process.chdir(ROOT));
    openGate();
    const options = { ...withBot, seeds: '1..60', strategies: [join(doomedFolder, 'bot.js')] };
    const results = queue(options);
    await until(() => startedIn(doomedFolder) > 20);
    await spared().printed(/Joined/);
    child.kill('SIGKILL');
    await results;
    expect(startedIn(cwd)).toBe(0);
    expect(await results).toEqual(await playHere(options));
    await keysAreCleared();
  });

  test('two batches share it, bring their replays home and clear their keys', async () => {
    const both = [
      { seeds: '1..9', keep: join(cwd, 'kept') },
      { sweep: ['units.0.hp=20,50'], use: ['0=chaos'], swap: true },
    ];
    const batches = Promise.all(both.map(queue));
    await until(async () => (await redis.client.scard('arena:batches')) === 2);
    const worker = run('worker --jobs 1');
    const results = await batches;
    const replay = readFileSync(join(cwd, 'kept/seed-9.rpl'));
    expect(results).toEqual([await playHere(both[0]), await playHere(both[1])]);
    expect(readFileSync(join(cwd, 'kept/seed-9.rpl'))).toEqual(replay);
    await keysAreCleared();
    if (process.platform === 'linux')
      expect(readFileSync(`/proc/${worker.child.pid}/cmdline`, 'utf8')).toContain('redis://:PASSWORD@127');
    worker.child.kill('SIGINT');
    expect((await worker.finished).status).toBe(130);
  });

  test.each(['tamper.ts', 'unawaited.ts'])('on a worker, %s spoils no later match', async (name) => {
    const strategies = [`bot=${join(ROOT, 'test/cases', name)}`];
    const options = { strategies, use: ['0=bot'], rounds: 4, jobs: 1 };
    const play = (seeds: string, more = {}) =>
      batch({ save: 9 }, { ...options, seeds, journal: join(cwd, randomUUID()), ...more });
    await startWorker(redis.url, { strategies });
    const { stopped } = await play('6,7', { redis: redis.url, redisTimers, keep: join(cwd, 'there') });
    expect(stopped).toBe(name === 'tamper.ts' ? 0 : 1);
    await play('7', { keep: join(cwd, 'here') });
    expect(readFileSync(join(cwd, 'there/seed-7.rpl'))).toEqual(readFileSync(join(cwd, 'here/seed-7.rpl')));
  });

  test('code never travels: a worker with another source refuses, and the batch says why', async () => {
    const warnings = [];
    const refused = expect(queue({ ...withBot, onWarning: (text) => warnings.push(text) })).rejects.toMatchObject({
      code: 'usage',
      message: 'Every worker refused the batch.',
    });
    // Until a worker refuses it, the batch waits for as long as it takes to read its posting.
    expect(await new BatchRegistry(redis.client).postingOf(await batchId())).not.toMatch(/decide|bot\.js/);
    const worker = await startWorker(redis.url, { strategies: [join(folderWith({ 'bot.js': fighter() }), 'bot.js')] });
    await refused;
    expect(worker.hasSaid(/Refused batch .*"bot" has another source/)).toBe(true);
    expect(warnings).toEqual([expect.stringContaining('another source')]);
    await keysAreCleared();
  });

  test('a worker refuses other rules and malformed work, and goes on', async () => {
    const worker = await startWorker(redis.url, { redisTimers: { ...redisTimers, lock: 60_000 } });
    const registry = new BatchRegistry(redis.client);
    const post = async (changes: object) => {
      const id = randomUUID();
      await registry.post(id, JSON.stringify({ ...POSTING, ...changes }));
      return { id, ...JSON.parse(await until(async () => Object.values(await registry.answersTo(id))[0])) };
    };
    expect((await post({ rules: 999 })).refusal).toContain('rules version 999');
    expect((await post({ scenarios: [{ map: { width: 1e9, height: 1 } }] })).refusal).toContain('4,096');
    expect((await post({ strategies: [{ name: '../bot.js', hash: '0' }] })).refusal).toContain('lacks the strategy');
    expect((await post({ interventions: 'none' })).refusal).toContain('malformed');

    const jobQueue = new Queue((await post({})).id, { connection: redis.client, prefix: PREFIX });
    const jobs = await jobQueue.addBulk(
      [[{ seed: 1, variant: 7 }], 'text', [{ seed: 1, variant: 0 }]].map((data) => ({ name: 'play', data })),
    );
    await until(async () => (await jobQueue.getJobCountByTypes('completed', 'failed')) === 3);
    expect(await Promise.all(jobs.map((job) => job.getState()))).toEqual(['failed', 'failed', 'completed']);
    await jobQueue.close();
    await expect(worker.stop()).resolves.toBeUndefined();
  });

  test('when Redis goes away, a batch ends with a message and a worker waits', async () => {
    const worker = await startWorker(redis.url);
    const command = run('batch duel.yaml --seeds 1..1000000');
    await until(() => worker.hasSaid(/Joined/));
    await redis.stop();
    expect(await command.finished).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/error: Redis at .* failed/),
    });
    await until(() => worker.hasSaid(/Lost Redis/));
    await expect(worker.stop()).resolves.toBeUndefined();
  });

  test.each([1, 2])('a lock that lapses while Redis is paused costs a worker of %i jobs nothing', async (jobs) => {
    await startWorker(redis.url, { ...withBot, jobs, redisTimers: { ...redisTimers, lock: 100 } });
    const results = queue({ ...withBot, seeds: '1' });
    const id = await batchId();
    await until(() => startedIn(cwd) > 0);
    // A worker with a free thread takes its own job back after each pause. A busy one cannot.
    const stalls = async () => Number(await redis.client.hget(`arena:${id}:job-1`, 'stc'));
    await until(async () => {
      await redis.client.client('PAUSE', 150);
      await redis.client.ping();
      return (await stalls()) >= (jobs === 1 ? 1 : 4);
    });
    openGate();
    expect([(await results).stopped, startedIn(cwd)]).toEqual([0, 1]);
  });

  test('a match is given up once three workers have died with it, and resuming tries it again', async () => {
    const options = { seeds: '1', journal: join(cwd, 'j') };
    const results = queue(options);
    const dying = new Worker(await batchId(), null, {
      connection: { port: redis.port, host: '127.0.0.1', password: PASSWORD },
      prefix: PREFIX,
      lockDuration: 1,
      stalledInterval: 10,
    });
    await dying.startStalledCheckTimer();
    for (const token of 'abc') await until(() => dying.getNextJob(token, { block: false }));
    await dying.close(true);
    await startWorker(redis.url);
    expect((await results).watch[0].note).toContain('Every worker that took it died.');
    expect((await queue(options)).stopped).toBe(0);
  });

  test('a worker drops the match of an interrupted batch, and takes no job that it has no thread for', async () => {
    const worker = await startWorker(redis.url, withBot);
    const controller = new AbortController();
    const long = queue({ ...withBot, signal: controller.signal });
    await until(() => startedIn(cwd) > 0);
    const first = await batchId();
    const next = queue();
    await until(() => worker.log.filter((line) => line.startsWith('Joined')).length === 2);
    const second = (await redis.client.smembers('arena:batches')).find((id) => id !== first);
    await until(async () => (await redis.client.llen(`arena:${second}:wait`)) === 4);
    expect(await redis.client.llen(`arena:${second}:active`)).toBe(0);
    controller.abort();
    await expect(long).rejects.toMatchObject({ name: 'AbortError' });
    expect(await next).toEqual(await playHere());
  });

  test('a worker and a batch outlast a script that keeps Redis busy', async () => {
    const worker = await startWorker(redis.url, withBot);
    const results = queue(withBot);
    await until(() => startedIn(cwd) > 0);
    const other = redis.client.duplicate();
    const script = other.eval('while true do end', 0).catch(() => other.disconnect());
    openGate();
    await until(() => worker.hasSaid(/refused a command: BUSY/));
    await redis.client.script('KILL');
    await script;
    expect(await results).toEqual(await playHere(withBot));
  });

  test.each(['wait', 'job-1', 'meta'])('a batch sends its jobs again when Redis has lost the key %s', async (key) => {
    const results = queue();
    const id = await batchId();
    await until(() => redis.client.exists(`arena:${id}:wait`));
    expect(await redis.client.del(`arena:${id}:${key}`, 'arena:batches')).toBe(2);
    await startWorker(redis.url);
    expect(await results).toEqual(await playHere());
  });
});
