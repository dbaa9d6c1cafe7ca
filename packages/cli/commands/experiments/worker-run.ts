import { availableParallelism } from 'node:os';
import { Pool } from '../../../batch/pool.ts';
import { connect } from '../../../batch/redis/connection.ts';
import { QueueWorker } from '../../../batch/redis/serve.ts';
import { ArenaError, messageOf } from '../../../core/errors.ts';
import { countOf } from '../../../core/text.ts';
import { interruptSignal } from '../../interrupt.ts';
import { note } from '../../output.ts';
import { runnerFor } from '../../source.ts';
import type { WorkerFlags } from './worker.ts';

export async function worker(flags: WorkerFlags): Promise<void> {
  const stock = await runnerFor(flags);
  stock.close();
  const connection = await connect(flags.redis, { lasting: true });
  const pool = new Pool(flags.jobs ?? availableParallelism());
  const signal = interruptSignal();
  for (const { name, hash } of stock.stamps) note(`Loaded ${name} (hash ${hash}).`);
  note(`Waiting for batches on ${connection.address} with ${countOf(pool.size, 'thread')}. Ctrl-C stops.`);
  try {
    await new QueueWorker(connection, { stock, pool, hangSeconds: flags.hangTimeout, log: note }).serve(signal);
  } catch (error) {
    if ((error as Error).name !== 'ReplyError') throw error;
    throw new ArenaError('usage', `Redis at ${connection.address} failed: ${messageOf(error)}`);
  } finally {
    // A queue that is still open would try to reconnect for ever.
    setImmediate(() => process.exit());
  }
}
