import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Queue } from 'bullmq';
import { ArenaError, messageOf } from '../../core/errors.ts';
import type { BotSource } from '../../host/bot-source.ts';
import { parseJson } from '../journal-file.ts';
import { stoppedRecord, type MatchRecord } from '../match-record.ts';
import { keyOf, type MatchKey, type BatchInput } from '../input.ts';
import type { MatchList } from '../schedule.ts';
import { connect, outlastBusy, rightsError } from './connection.ts';
import { DEADLY_JOB, JOB_RESULT, QUEUE_VERSION } from './messages.ts';
import { BatchRegistry, PREFIX } from './registry.ts';
import { WorkerRoster } from './roster.ts';
import { packBots } from './sent-bots.ts';
import type { RedisOptions } from './settings.ts';

const JOBS_PER_THREAD = 4;

export interface DispatchOptions extends RedisOptions {
  /** Whether a worker's record could have come from its match. */
  readonly isPossible: (record: MatchRecord) => boolean;
  /** Sandboxed bots whose code is offered to sandboxed workers. */
  readonly bots?: readonly BotSource[];
  readonly signal?: AbortSignal;
  readonly onWaiting: () => void;
  readonly onWarning: (message: string) => void;
}

/** Has workers play the lists, one after the other, until the signal aborts. */
export async function playOnRedis(
  lists: readonly MatchList[],
  input: BatchInput,
  options: DispatchOptions,
): Promise<void> {
  const { signal, onWaiting, onWarning } = options;
  const { redis, address, timers } = await connect(options, { reconnects: false, signal, onWarning });
  const batch = randomUUID();
  const registry = new BatchRegistry(redis);
  const roster = new WorkerRoster(timers, { onWaiting, onRefusal: onWarning });
  const queueOptions = { connection: redis, prefix: PREFIX, skipVersionCheck: true };
  const queue = new Queue(batch, { ...queueOptions, streams: { events: { maxLen: 1 } } }).on('error', () => {});
  const jobs = new OpenJobs(queue, registry, options.isPossible);
  const post = async () => {
    await registry.running();
    await registry.post(
      batch,
      JSON.stringify({ queue: QUEUE_VERSION, ...input }),
      options.bots && packBots(options.bots),
    );
  };
  const poll = async (list: MatchList) => {
    if (!(await registry.renew(batch))) throw new Error('it no longer holds the batch');
    roster.review(await registry.answersTo(batch));
    await jobs.collect();
    jobs.topUp(list, Math.max(1, roster.threads) * JOBS_PER_THREAD);
    await jobs.enqueueMissing();
  };
  try {
    await outlastBusy(timers, post, signal);
    for (const list of lists) {
      for (; !list.isComplete && !signal?.aborted; await sleep(timers.poll))
        await outlastBusy(timers, () => poll(list), signal);
    }
  } catch (error) {
    if (error instanceof ArenaError) throw error;
    if (signal?.aborted) return;
    const problem = `Redis at ${address} failed: ${messageOf(error).replace(/\.$/, '')}.`;
    throw rightsError(error, address) ?? new ArenaError('usage', problem);
  } finally {
    // If this fails, the lease runs out and the next batch or worker removes the keys.
    await queue
      .close()
      .then(() => registry.withdraw(batch))
      .catch(() => {});
    redis.disconnect();
  }
}

interface OpenJob {
  readonly list: MatchList;
  readonly group: readonly MatchKey[];
  isSent?: boolean;
}

/**
 * The jobs that have no result yet. There are only a few for each thread, so memory does not grow with the seeds.
 * This list is the truth: Redis may lose a job or deliver it twice, and any step here can safely be repeated.
 */
class OpenJobs {
  readonly #byId = new Map<string, OpenJob>();
  #lastId = 0;

  constructor(
    private readonly queue: Queue,
    private readonly registry: BatchRegistry,
    private readonly isPossible: DispatchOptions['isPossible'],
  ) {}

  topUp(list: MatchList, count: number): void {
    for (let group; this.#byId.size < count && (group = list.nextGroup()).length > 0;) this.#open({ list, group });
  }

  /** Sends the jobs that are in none of the queue's lists: new ones, and any that Redis has lost. */
  async enqueueMissing(): Promise<void> {
    const queued = new Set(await this.queue.getRanges(['waiting', 'active', 'completed', 'failed'], 0, -1));
    const missing = [...this.#byId].filter(([id]) => !queued.has(id));
    for (const [id, job] of missing) {
      // BullMQ ignores a job whose id it still knows.
      if (job.isSent) await this.queue.remove(id);
      job.isSent = true;
    }
    if (missing.length === 0) return;
    await this.queue.addBulk(missing.map(([jobId, { group }]) => ({ name: 'play', data: group, opts: { jobId } })));
  }

  async collect(): Promise<void> {
    const { queue, registry } = this;
    for (const [id, text] of Object.entries(await registry.lateResults(queue.name))) {
      await this.#save(id, parseJson(text));
      await queue.remove(id);
      await registry.removeLateResult(queue.name, id);
    }
    const ended = await queue.getRanges(['completed', 'failed'], 0, -1);
    const jobs = await Promise.all(ended.map((id) => queue.getJob(id)));
    for (const job of jobs) {
      if (job?.returnvalue) await this.#save(job.id!, job.returnvalue);
      else if (job) await this.#recover(job.id!, job.failedReason);
    }
    await Promise.all(ended.map((id) => queue.remove(id)));
  }

  #open(job: OpenJob): void {
    this.#byId.set(`job-${++this.#lastId}`, job);
  }

  /** Undefined if the job already has its result. */
  #close(id: string): OpenJob | undefined {
    const job = this.#byId.get(id);
    this.#byId.delete(id);
    return job;
  }

  async #save(id: string, data: unknown): Promise<void> {
    const { list, group } = this.#close(id) ?? {};
    if (!list || !group) return;
    const { data: result } = JOB_RESULT.safeParse(data);
    const answers = (match: MatchKey, index: number) => {
      const { record } = result!.played[index];
      return isDeepStrictEqual(keyOf(record), keyOf(match)) && this.isPossible(record);
    };
    if (result?.played.length !== group.length || !group.every(answers)) {
      throw new ArenaError('usage', `A worker sent a malformed result for seed ${group[0].seed}.`);
    }
    const played = result.played.map(({ record, replay }) => ({
      record,
      replay: replay === undefined ? replay : Buffer.from(replay, 'base64'),
    }));
    await list.save(played, result.tookMs);
  }

  /** A group whose workers all died is tried match by match, to find the seed that kills them. */
  async #recover(id: string, reason: string | undefined): Promise<void> {
    const { list, group } = this.#close(id) ?? {};
    if (!list || !group) return;
    if (reason !== DEADLY_JOB) throw new ArenaError('usage', `A worker failed a job: ${reason}`);
    if (group.length > 1) return group.forEach((match) => this.#open({ list, group: [match] }));
    const stop = { cause: 'crash', round: 0, message: 'Every worker that took it died.' } as const;
    await list.save([{ record: stoppedRecord(group[0], stop) }], Infinity);
  }
}
