import type { Redis } from 'ioredis';

/** Every key starts with this. BullMQ adds the queue's name, which is the batch's id. */
export const PREFIX = 'arena';
const BATCHES = `${PREFIX}:batches`;
const BATCH_ID = /^[\da-f-]{36}$/;
/** A batch that has not renewed its posting for this long was killed, and whoever notices clears its keys. */
const LEASE_SECONDS = 60;

/** The posting's key is `plan` in every release, so that a worker of another release can read it and say why it refuses. */
const keyOf = (batch: string, part: 'plan' | 'bots' | 'workers' | 'lapses' | 'late' | '*') =>
  `${PREFIX}:${batch}:${part}`;

/** The keys through which batches and workers find each other. Each batch also has a BullMQ queue of its own. */
export class BatchRegistry {
  constructor(private readonly redis: Redis) {}

  /** The bots have a key of their own, which only a sandboxed worker reads. */
  async post(batch: string, posting: string, bots?: string): Promise<void> {
    if (bots !== undefined) await this.redis.set(keyOf(batch, 'bots'), bots, 'EX', LEASE_SECONDS);
    await this.redis.set(keyOf(batch, 'plan'), posting, 'EX', LEASE_SECONDS);
    await this.redis.sadd(BATCHES, batch);
  }

  /** False if the lease had run out. */
  async renew(batch: string): Promise<boolean> {
    await this.redis.sadd(BATCHES, batch);
    await this.redis.expire(keyOf(batch, 'bots'), LEASE_SECONDS);
    return (await this.redis.expire(keyOf(batch, 'plan'), LEASE_SECONDS)) === 1;
  }

  /** Tells the workers to leave, and removes the batch's keys. */
  async withdraw(batch: string): Promise<void> {
    await this.redis.del(keyOf(batch, 'plan'));
    await this.clearIfEnded(batch);
  }

  /** Lists the running batches, and removes the keys of any others. */
  async running(): Promise<string[]> {
    const running: string[] = [];
    for (const batch of await this.redis.smembers(BATCHES)) {
      if (BATCH_ID.test(batch) && !(await this.clearIfEnded(batch))) running.push(batch);
    }
    return running;
  }

  /** False if the batch is still running. */
  async clearIfEnded(batch: string): Promise<boolean> {
    if (await this.redis.exists(keyOf(batch, 'plan'))) return false;
    let cursor = '0';
    do {
      const [next, keys] = await this.redis.scan(cursor, 'MATCH', keyOf(batch, '*'), 'COUNT', 1000);
      if (keys.length > 0) await this.redis.del(keys);
      cursor = next;
    } while (cursor !== '0');
    await this.redis.srem(BATCHES, batch);
    return true;
  }

  postingOf(batch: string): Promise<string | null> {
    return this.redis.get(keyOf(batch, 'plan'));
  }

  botsOf(batch: string): Promise<string | null> {
    return this.redis.get(keyOf(batch, 'bots'));
  }

  async answer(batch: string, worker: string, answer: string): Promise<void> {
    await this.redis.hset(keyOf(batch, 'workers'), worker, answer);
  }

  /** Keyed by the worker's id. */
  answersTo(batch: string): Promise<Record<string, string>> {
    return this.redis.hgetall(keyOf(batch, 'workers'));
  }

  /** A worker calls this to say that it lost a job's lock, but is alive. */
  async countLapse(batch: string, job: string): Promise<void> {
    await this.redis.hincrby(keyOf(batch, 'lapses'), job, 1);
  }

  async lapsesOf(batch: string, job: string): Promise<number> {
    return Number(await this.redis.hget(keyOf(batch, 'lapses'), job));
  }

  /** BullMQ takes no result from a worker whose lock has lapsed, so such a result goes this way. */
  async addLateResult(batch: string, job: string, result: string): Promise<void> {
    await this.redis.hset(keyOf(batch, 'late'), job, result);
  }

  /** Keyed by the job's id. */
  lateResults(batch: string): Promise<Record<string, string>> {
    return this.redis.hgetall(keyOf(batch, 'late'));
  }

  async removeLateResult(batch: string, job: string): Promise<void> {
    await this.redis.hdel(keyOf(batch, 'late'), job);
  }
}
