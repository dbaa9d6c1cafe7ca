import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UnrecoverableError, Worker, type Job } from 'bullmq';
import { printable } from '../../core/text.ts';
import type { MatchPool } from '../pool.ts';
import { nameOf, scenarioOf, type LoadedBatch } from '../input.ts';
import { describeTrouble } from '../wording.ts';
import type { Connection } from './connection.ts';
import { DEADLY_JOB, JOB, type JobResult } from './messages.ts';
import { BatchRegistry, PREFIX } from './registry.ts';

/** A job is given up once this many workers have died while playing it. */
const MOST_DEATHS = 3;
const RENEWALS_PER_LOCK = 4;

interface JobInHand {
  readonly job: Job<unknown, JobResult>;
  /** The token of its lock. Undefined once the lock has lapsed. */
  token: string | undefined;
}

/**
 * A worker's side of one batch's queue. It fetches jobs by hand, since BullMQ's own loop would take them while the
 * threads are busy with another batch, and would count a lock that lapsed while Redis was slow as a dead worker.
 */
export class JoinedBatch {
  matchesPlayed = 0;
  readonly #worker: Worker<unknown, JobResult>;
  readonly #registry: BatchRegistry;
  readonly #inHand = new Map<string, JobInHand>();
  /** The ids of jobs that went back to the queue, and whose results have been delivered all the same. */
  readonly #deliveredLate = new Set<string>();
  readonly #left = new AbortController();

  constructor(
    readonly id: string,
    private readonly loaded: LoadedBatch,
    private readonly connection: Connection,
    private readonly onError: (error: unknown) => void,
    private readonly log: (line: string) => void,
  ) {
    const { redis, timers } = connection;
    this.#registry = new BatchRegistry(redis);
    this.#worker = new Worker<unknown, JobResult>(id, null, {
      connection: redis,
      prefix: PREFIX,
      skipVersionCheck: true,
      lockDuration: timers.lock,
      stalledInterval: timers.stallCheck,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    }).on('error', onError);
    this.#worker.startStalledCheckTimer().catch(onError);
  }

  get title(): string {
    return `batch ${this.id.slice(0, 8)} (${nameOf(this.loaded.input)})`;
  }

  /** Takes the next job, if there is one to play. */
  async take(): Promise<JobInHand | undefined> {
    const token = randomUUID();
    const job = await this.#worker.getNextJob(token, { block: false });
    if (!job?.id) return undefined;
    const held = this.#inHand.get(job.id);
    if (!held) return { job, token };
    // Its lock lapsed and it went back to the queue, but it is still being played here.
    await this.#reportLapse(held, held.token);
    held.token = token;
    return undefined;
  }

  async play(held: JobInHand, pool: MatchPool): Promise<void> {
    const { job } = held;
    const played = new AbortController();
    this.#inHand.set(job.id!, held);
    void this.#keepLocked(held, played.signal);
    try {
      const { data: matches } = JOB.safeParse(job.data);
      const deaths = job.stalledCounter && job.stalledCounter - (await this.#registry.lapsesOf(this.id, job.id!));
      const fail = async (reason: string) => {
        await job.moveToFailed(new UnrecoverableError(reason), held.token!, false);
      };
      // A job without a name has lost its data in Redis. The batch sends a discarded job again if it still needs it.
      if (!job.name || this.#deliveredLate.delete(job.id!)) return await this.#discard(held);
      if (deaths >= MOST_DEATHS) return await fail(DEADLY_JOB);
      if (!matches?.every((match) => scenarioOf(this.loaded.input, match))) return await fail('The job is malformed.');

      const startedAtMs = performance.now();
      const results = await pool.play(this.loaded, matches, this.#left.signal);
      if (this.#left.signal.aborted) return;
      this.matchesPlayed += results.length;
      for (const { record } of results) {
        if (record.forfeits) this.log(printable(`Seed ${record.seed} of ${this.title}: ${describeTrouble(record)}`));
      }
      await this.#deliver(held, {
        tookMs: performance.now() - startedAtMs,
        played: results.map(({ record, replay }) => ({
          record,
          replay: replay && Buffer.from(replay).toString('base64'),
        })),
      });
    } finally {
      played.abort();
      this.#inHand.delete(job.id!);
    }
  }

  /** Abandons the running matches at once. */
  async leave(): Promise<void> {
    this.#left.abort();
    await this.#worker.close(true);
  }

  /** A locked job cannot be removed, so its lock is made to lapse first. */
  async #discard({ job, token }: JobInHand): Promise<void> {
    await job.extendLock(token!, 1);
    await sleep(this.connection.timers.poll);
    await job.remove();
  }

  async #keepLocked(held: JobInHand, played: AbortSignal): Promise<void> {
    const { lock } = this.connection.timers;
    const signal = AbortSignal.any([played, this.#left.signal]);
    while (!signal.aborted) {
      try {
        await sleep(lock / RENEWALS_PER_LOCK, undefined, { signal });
        const { token } = held;
        if (token && !(await held.job.extendLock(token, lock)) && !signal.aborted) await this.#reportLapse(held, token);
      } catch (error) {
        if (!signal.aborted) this.onError(error);
      }
    }
  }

  /** Reports each lost lock once. */
  async #reportLapse(held: JobInHand, token: string | undefined): Promise<void> {
    if (token === undefined || held.token !== token) return;
    held.token = undefined;
    await this.#registry.countLapse(this.id, held.job.id!);
  }

  async #deliver({ job, token }: JobInHand, result: JobResult): Promise<void> {
    try {
      if (token) {
        await job.moveToCompleted(result, token, false);
        return;
      }
    } catch {
      // The lock has lapsed, or Redis is busy. The result is still good.
    }
    this.#deliveredLate.add(job.id!);
    for (; !this.#left.signal.aborted; await sleep(this.connection.timers.retry)) {
      try {
        return await this.#registry.addLateResult(this.id, job.id!, JSON.stringify(result));
      } catch (error) {
        this.onError(error);
      }
    }
  }
}
