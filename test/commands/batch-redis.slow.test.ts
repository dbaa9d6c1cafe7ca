import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DUEL } from '../support/batches.ts';
import { folderWith, startArena } from '../support/cli.ts';
import { skipRedisTests } from '../support/programs.ts';
import { LIBRARY, PASSWORD, redisTimers, startRedis, startWorker } from '../support/redis.ts';

test.skipIf(skipRedisTests)('a batch with no worker says how to start one, and clears its keys on Ctrl-C', async () => {
  const redis = await startRedis();
  const batch = startArena(`batch --save 5 --redis ${redis.url}`);
  onTestFinished(() => void batch.child.kill('SIGKILL'));
  await batch.printed(/arena worker --redis redis:\/\/:PASSWORD@127/);
  batch.child.kill('SIGINT');
  const { status, stderr } = await batch.finished;
  expect([status, stderr.includes(PASSWORD), await redis.client.dbsize()]).toEqual([130, false, 0]);
});

test.skipIf(skipRedisTests).each([
  ['fuel', 'for (;;);'],
  ['hang', 'Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);'],
])('a sandboxed worker tells of a forfeit for %s, and the batch has it as if played here', async (cause, deed) => {
  const { batch } = await import(LIBRARY);
  const redis = await startRedis();
  const cwd = folderWith({ 'duel.yaml': DUEL, 'bot.js': `export default { decide() { ${deed} } };` });
  const bots = { strategies: [join(cwd, 'bot.js')], sandbox: true, fuel: 10_000, hangTimeout: 0.5 };
  const play = (journal, options) =>
    batch(join(cwd, 'duel.yaml'), { ...bots, use: ['0=bot'], seeds: '1', journal: join(cwd, journal), ...options });
  const worker = await startWorker(redis.url, { ...bots, redisTimers: { ...redisTimers, lock: 30_000 } });
  const { forfeits } = await play('queued', { redis: redis.url, redisTimers });
  expect(forfeits).toMatchObject([{ team: 0, strategy: 'bot', cause }]);
  expect(forfeits).toEqual((await play('here')).forfeits);
  expect(worker.log.join('\n')).toContain('bot forfeited for team 0');
});
