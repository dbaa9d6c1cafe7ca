import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, type Job } from 'bullmq';
import { ArenaError, messageOf } from '../../core/errors.ts';
import type { MatchKey, Plan } from '../plan.ts';
import { stoppedRecord } from '../played.ts';
import type { Schedule } from '../schedule.ts';
import { Board, PREFIX } from './board.ts';
import type { Connection } from './connection.ts';
import type { Crew } from './crew.ts';
import { JOB_RESULT, QUEUE_VERSION } from './messages.ts';

const LOOK_EVERY_MS = 50;
const JOBS_PER_THREAD = 4;

/** Plays all that is left through a queue, until the signal aborts. */
export async function playOnRedis(
  schedule: Schedule,
  plan: Plan,
  { connection, crew, signal }: { connection: Connection; crew: Crew; signal: AbortSignal },
): Promise<void> {
  const batch = randomUUID();
  const board = new Board(connection.redis);
  const queue = new Queue(batch, { connection: connection.redis, prefix: PREFIX, streams: { events: { maxLen: 1 } } });
  const jobs = new Jobs(
    queue.on('error', () => {}),
    schedule,
  );
  try {
    await board.running();
    await board.post(batch, JSON.stringify({ queue: QUEUE_VERSION, ...plan }));
    for (; !schedule.isComplete && !signal.aborted; await sleep(LOOK_EVERY_MS)) {
      if (!(await board.renew(batch))) throw new Error('it no longer holds the batch');
      crew.review(await board.answersTo(batch));
      await jobs.collect();
      await jobs.topUp(Math.max(1, crew.threads) * JOBS_PER_THREAD);
    }
  } catch (error) {
    if (error instanceof ArenaError) throw error;
    throw new ArenaError('usage', `Redis at ${connection.address} failed: ${messageOf(error).replace(/\.$/, '')}.`);
  } finally {
    // If Redis is gone, the lease sees to the keys.
    await queue
      .close()
      .then(() => board.withdraw(batch))
      .then(() => board.clear(batch))
      .catch(() => {});
  }
}

/** Only a few jobs a thread are in the queue at once, so neither Redis nor the batch grows with the seeds. */
class Jobs {
  /** By job id. What Redis says a job was is never trusted. */
  readonly #open = new Map<string, readonly MatchKey[]>();
  #lastId = 0;

  constructor(
    private readonly queue: Queue,
    private readonly schedule: Schedule,
  ) {}

  async topUp(count: number): Promise<void> {
    const groups = Array.from({ length: Math.max(0, count - this.#open.size) }, () => this.schedule.nextGroup());
    await this.#add(groups.filter((group) => group.length > 0));
  }

  async collect(): Promise<void> {
    const ended = await this.queue.getJobs(['completed', 'failed']);
    for (const job of ended) {
      const group = this.#open.get(job.id!);
      this.#open.delete(job.id!);
      if (group) await (job.returnvalue ? this.#save(group, job) : this.#recover(group, job));
    }
    await Promise.all(ended.map((job) => job.remove()));
  }

  async #add(groups: readonly (readonly MatchKey[])[]): Promise<void> {
    const jobs = groups.map((data) => ({ name: 'play', data, opts: { jobId: `job-${++this.#lastId}` } }));
    for (const { data, opts } of jobs) this.#open.set(opts.jobId, data);
    if (jobs.length > 0) await this.queue.addBulk(jobs);
  }

  async #save(group: readonly MatchKey[], job: Job): Promise<void> {
    const { data: result } = JOB_RESULT.safeParse(job.returnvalue);
    const answers = ({ seed, variant }: MatchKey, index: number) => {
      const { record } = result!.played[index];
      return record.seed === seed && record.variant === variant && this.schedule.isPossible(record);
    };
    if (result?.played.length !== group.length || !group.every(answers)) {
      throw new ArenaError('usage', `A worker sent a malformed result for seed ${group[0].seed}.`);
    }
    const played = result.played.map(({ record, replay }) => ({
      record,
      replay: replay === undefined ? replay : Buffer.from(replay, 'base64'),
    }));
    await this.schedule.save(played, result.tookMs);
  }

  /** A group that took its workers down with it is tried match by match, to find the seed that does it. */
  async #recover(group: readonly MatchKey[], { failedReason }: Job): Promise<void> {
    if (!failedReason.includes('stalled')) throw new ArenaError('usage', `A worker failed a job: ${failedReason}`);
    if (group.length > 1) return this.#add(group.map((match) => [match]));
    const stop = { cause: 'crash', round: 0, message: 'Every worker that took it died.' } as const;
    await this.schedule.save([{ record: stoppedRecord(group[0], stop) }], Infinity);
  }
}
