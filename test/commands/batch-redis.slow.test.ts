import { expect, onTestFinished, test } from 'vitest';
import { startArena } from '../support/cli.ts';
import { skipRedisTests } from '../support/programs.ts';
import { PASSWORD, startRedis } from '../support/redis.ts';

test.skipIf(skipRedisTests)('a batch with no worker says how to start one, and clears its keys on Ctrl-C', async () => {
  const redis = await startRedis();
  const batch = startArena(`batch --save 5 --redis ${redis.url}`);
  onTestFinished(() => void batch.child.kill('SIGKILL'));
  await batch.printed(/arena worker --redis redis:\/\/:PASSWORD@127/);
  batch.child.kill('SIGINT');
  const { status, stderr } = await batch.finished;
  expect([status, stderr.includes(PASSWORD), await redis.client.dbsize()]).toEqual([130, false, 0]);
});
