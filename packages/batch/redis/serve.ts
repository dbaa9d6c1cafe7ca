import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import { ArenaError, messageOf } from '../../core/errors.ts';
import type { Pool } from '../pool.ts';
import type { LoadedPlan } from '../thread-messages.ts';
import { matchesText } from '../wording.ts';
import { Board, PREFIX } from './board.ts';
import type { Connection } from './connection.ts';
import { JOB, type Answer, type JobResult } from './messages.ts';
import { vetPosting, type Stock } from './vet.ts';

const LOOK_EVERY_MS = 250;
/** A killed worker's jobs go to another after about ten seconds. One that outlives three workers fails. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 2 };

export interface ServeOptions {
  readonly stock: Stock;
  readonly pool: Pool;
  /** Takes the place of each batch's own. */
  readonly hangSeconds?: number;
  readonly log: (line: string) => void;
}

/** Plays the jobs of every batch on one Redis that it has the strategies for. */
export class QueueWorker {
  readonly #id = randomUUID();
  readonly #board: Board;
  /** How to leave each batch that it has answered. */
  readonly #leavers = new Map<string, () => Promise<void>>();

  constructor(
    private readonly connection: Connection,
    private readonly options: ServeOptions,
  ) {
    this.#board = new Board(connection.redis);
  }

  /** Once the signal aborts, it finishes the jobs in hand. */
  async serve(signal: AbortSignal): Promise<void> {
    const { redis, address } = this.connection;
    const { log } = this.options;
    const onLoss = () => {
      log(`Lost Redis at ${address}. Trying again until it is back.`);
      redis.once('ready', () => {
        log('Redis is back.');
        redis.once('reconnecting', onLoss);
      });
    };
    redis.once('reconnecting', onLoss);
    const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
    await Promise.race([this.#keepLooking(signal), aborted]);
    if (redis.status === 'ready') await Promise.all([...this.#leavers.values()].map((leave) => leave()));
  }

  async #keepLooking(signal: AbortSignal): Promise<void> {
    for (; !signal.aborted; await sleep(LOOK_EVERY_MS)) {
      const running = await this.#board.running();
      for (const [batch, leave] of this.#leavers) {
        if (running.includes(batch)) continue;
        this.#leavers.delete(batch);
        // Its queue writes keys for as long as it is open.
        void leave()
          .then(() => this.#board.clear(batch))
          .catch((error: unknown) => this.options.log(messageOf(error)));
      }
      for (const batch of running) if (!this.#leavers.has(batch) && !signal.aborted) await this.#consider(batch);
    }
  }

  async #consider(batch: string): Promise<void> {
    const { stock, pool, hangSeconds, log } = this.options;
    const answer = (own: Omit<Answer, 'host'>) =>
      this.#board.answer(batch, this.#id, JSON.stringify({ host: hostname(), ...own }));
    const posting = await this.#board.planOf(batch);
    if (posting === null) return;
    try {
      const { plan, bundles } = vetPosting(posting, stock);
      this.#join(batch, { plan: { ...plan, hangSeconds: hangSeconds ?? plan.hangSeconds }, bundles });
    } catch (error) {
      if (!(error instanceof ArenaError)) throw error;
      this.#leavers.set(batch, async () => {});
      log(`Refused batch ${batch.slice(0, 8)}. ${error.message}`);
      return answer({ threads: 0, refusal: error.message });
    }
    await answer({ threads: pool.size });
  }

  #join(batch: string, loaded: LoadedPlan): void {
    const { pool, log } = this.options;
    const title = `batch ${batch.slice(0, 8)} (${loaded.plan.scenarios[0].name})`;
    const options = { ...RECOVERY, connection: this.connection.redis, prefix: PREFIX, concurrency: pool.size };
    let matches = 0;
    const worker = new Worker<unknown, JobResult>(batch, ({ data }) => playJob(pool, loaded, data), options)
      .on('completed', (_job, { played }) => (matches += played.length))
      // A lost connection is reported once, in `serve`, and a job that is lost with it is played again.
      .on('error', () => {});
    log(`Joined ${title}.`);
    this.#leavers.set(batch, async () => {
      await worker.close();
      log(`Left ${title} after ${matchesText(matches)}.`);
    });
  }
}

async function playJob(pool: Pool, loaded: LoadedPlan, data: unknown): Promise<JobResult> {
  const { data: matches } = JOB.safeParse(data);
  if (!matches?.every(({ variant }) => variant < loaded.plan.scenarios.length))
    throw new Error('The job is malformed.');
  const startedAtMs = performance.now();
  const played = await pool.play(loaded, matches);
  return {
    tookMs: performance.now() - startedAtMs,
    played: played.map(({ record, replay }) => ({ record, replay: replay && Buffer.from(replay).toString('base64') })),
  };
}
