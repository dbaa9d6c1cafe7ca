import type { Redis } from 'ioredis';

/** Of every key. BullMQ adds the queue's name, which is the batch's id. */
export const PREFIX = 'arena';
const BATCHES = `${PREFIX}:batches`;
const BATCH_ID = /^[\da-f-]{36}$/;
/** A batch that has not been heard from for this long was killed, and whoever notices clears its keys. */
const LEASE_SECONDS = 60;

const keyOf = (batch: string, part: 'plan' | 'workers' | '*') => `${PREFIX}:${batch}:${part}`;

/** Where batches and workers find each other. Each batch has a queue of its own, which only fit workers join. */
export class Board {
  constructor(private readonly redis: Redis) {}

  async post(batch: string, plan: string): Promise<void> {
    await this.redis.set(keyOf(batch, 'plan'), plan, 'EX', LEASE_SECONDS);
    await this.redis.sadd(BATCHES, batch);
  }

  /** False if the lease had run out. */
  async renew(batch: string): Promise<boolean> {
    return (await this.redis.expire(keyOf(batch, 'plan'), LEASE_SECONDS)) === 1;
  }

  /** Tells the workers to leave. The keys stay until `clear`. */
  async withdraw(batch: string): Promise<void> {
    await this.redis.del(keyOf(batch, 'plan'));
  }

  /** The batches that are running. It clears up after any that are not. */
  async running(): Promise<string[]> {
    const running: string[] = [];
    for (const batch of await this.redis.smembers(BATCHES)) {
      if (!BATCH_ID.test(batch)) continue;
      if (await this.redis.exists(keyOf(batch, 'plan'))) running.push(batch);
      else await this.clear(batch);
    }
    return running;
  }

  planOf(batch: string): Promise<string | null> {
    return this.redis.get(keyOf(batch, 'plan'));
  }

  async answer(batch: string, worker: string, answer: string): Promise<void> {
    await this.redis.hset(keyOf(batch, 'workers'), worker, answer);
  }

  /** By worker. */
  answersTo(batch: string): Promise<Record<string, string>> {
    return this.redis.hgetall(keyOf(batch, 'workers'));
  }

  async clear(batch: string): Promise<void> {
    let cursor = '0';
    do {
      const [next, keys] = await this.redis.scan(cursor, 'MATCH', keyOf(batch, '*'), 'COUNT', 1000);
      if (keys.length > 0) await this.redis.del(keys);
      cursor = next;
    } while (cursor !== '0');
    await this.redis.srem(BATCHES, batch);
  }
}
