import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { ArenaError, messageOf } from '../../core/errors.ts';
import type { MatchPool } from '../pool.ts';
import { matchesText } from '../wording.ts';
import { rightsError, type Connection } from './connection.ts';
import { JoinedBatch } from './joined-batch.ts';
import type { Answer } from './messages.ts';
import { BatchRegistry } from './registry.ts';
import { unpackBots } from './sent-bots.ts';
import type { LoadedBatch } from '../input.ts';
import { checkPosting, type WorkerStrategies } from './check-posting.ts';

export interface QueueWorkerOptions {
  readonly strategies: WorkerStrategies;
  readonly pool: MatchPool;
  /** Overrides the hang timeout of every batch. */
  readonly hangSeconds?: number;
  /** The most that a bot from the queue may use. */
  readonly programMemoryMb?: number;
  readonly log: (line: string) => void;
}

/** Plays the jobs of every batch on one Redis that it has the strategies for. */
export class QueueWorker {
  readonly #id = randomUUID();
  readonly #registry: BatchRegistry;
  /** The batches that it has answered. One that it refused has no value. The first is the next to be served. */
  readonly #batches = new Map<string, JoinedBatch | undefined>();
  readonly #playing = new Set<Promise<void>>();
  #isStopping = false;
  #lastComplaint = '';
  /** Ends the pause between two polls. */
  #wake = () => {};
  /** Ends `serve` with an error. */
  #fail: (error: unknown) => void = () => {};

  constructor(
    private readonly connection: Connection,
    private readonly options: QueueWorkerOptions,
  ) {
    this.#registry = new BatchRegistry(connection.redis);
  }

  /** Once the signal aborts, it finishes the jobs in hand, unless Redis is gone. */
  async serve(signal?: AbortSignal): Promise<void> {
    const { redis, timers } = this.connection;
    const failed = new Promise<never>((_, reject) => (this.#fail = reject));
    const aborted = new Promise((resolve) => signal?.addEventListener('abort', resolve, { once: true }));
    this.#logOutages();
    const polling = this.#keepPolling();
    try {
      if (!signal?.aborted) await Promise.race([failed, aborted]);
      this.#isStopping = true;
      this.#wake();
      if (redis.status !== 'ready') return;
      const lost = new Promise((resolve) => redis.once('close', resolve));
      const unanswered = new Promise((resolve) => setTimeout(resolve, timers.connect).unref());
      await Promise.race([failed, lost, unanswered, polling]);
      if (redis.status === 'ready') await Promise.race([failed, lost, Promise.all(this.#playing)]);
    } finally {
      this.#isStopping = true;
      for (const batch of this.#batches.keys()) this.#leave(batch).catch(() => {});
    }
  }

  #logOutages(): void {
    const { redis, address } = this.connection;
    redis.once('reconnecting', () => {
      this.options.log(`Lost Redis at ${address}. Trying again until it is back.`);
      redis.once('ready', () => {
        this.options.log('Redis is back.');
        this.#logOutages();
      });
    });
  }

  /** Only a missing right ends the worker. Other trouble may pass, and a job that is lost to it is played again. */
  readonly #onError = (error: unknown): void => {
    const { redis, address } = this.connection;
    const fatal = rightsError(error, address);
    if (fatal) return this.#fail(fatal);
    const complaint = messageOf(error).split(/\.(?: |$)/)[0];
    if (this.#isStopping || redis.status !== 'ready' || complaint === this.#lastComplaint) return;
    this.#lastComplaint = complaint;
    this.options.log(`Redis at ${address} refused a command: ${complaint}. Trying again.`);
  };

  async #keepPolling(): Promise<void> {
    const { discovery, poll, retry } = this.connection.timers;
    for (let discoverAtMs = 0; !this.#isStopping;) {
      let pauseMs;
      try {
        if (performance.now() >= discoverAtMs) {
          await this.#discover();
          discoverAtMs = performance.now() + discovery;
        }
        if (await this.#startJob()) continue;
        pauseMs = this.#batches.size > 0 ? poll : discovery;
      } catch (error) {
        this.#onError(error);
        pauseMs = retry;
      }
      if (!this.#isStopping) await this.#pause(pauseMs);
    }
  }

  #pause(durationMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, durationMs);
      this.#wake = () => resolve(clearTimeout(timer));
    });
  }

  /** Takes a job only when a thread is free for it, from each batch in turn. False if it started none. */
  async #startJob(): Promise<boolean> {
    const { pool } = this.options;
    for (const batch of Array.from(this.#batches.values())) {
      if (this.#playing.size >= pool.size || this.#isStopping) return false;
      const job = await batch?.take();
      if (!batch || !job) continue;
      this.#batches.delete(batch.id);
      this.#batches.set(batch.id, batch);
      const playing = batch
        .play(job, pool)
        .catch(this.#onError)
        .finally(() => {
          this.#playing.delete(playing);
          this.#wake();
        });
      this.#playing.add(playing);
      return true;
    }
    return false;
  }

  async #discover(): Promise<void> {
    const running = await this.#registry.running();
    for (const batch of this.#batches.keys()) {
      if (running.includes(batch)) continue;
      // An open queue writes keys, so some may have appeared since the batch removed its own.
      await this.#leave(batch);
      await this.#registry.clearIfEnded(batch);
    }
    for (const batch of running) if (!this.#batches.has(batch)) await this.#answer(batch);
  }

  async #answer(id: string): Promise<void> {
    const { strategies, pool, hangSeconds, log } = this.options;
    const answer = (own: Omit<Answer, 'host'>) =>
      this.#registry.answer(id, this.#id, JSON.stringify({ host: hostname(), ...own }));
    const posting = await this.#registry.postingOf(id);
    if (posting === null) return;
    const bots = strategies.rules.sandbox ? await this.#registry.botsOf(id) : null;
    let checked;
    try {
      checked = await this.#check(posting, bots);
    } catch (error) {
      if (!(error instanceof ArenaError)) return this.#fail(error);
      await answer({ threads: 0, refusal: error.message });
      this.#batches.set(id, undefined);
      return log(`Refused batch ${id.slice(0, 8)}. ${error.message}`);
    }
    await answer({ threads: pool.size });
    if (this.#isStopping) return;
    const loaded = { ...checked, input: { ...checked.input, hangSeconds: hangSeconds ?? checked.input.hangSeconds } };
    const batch = new JoinedBatch(id, loaded, this.connection, this.#onError, log);
    this.#batches.set(id, batch);
    log(`Joined ${batch.title}.`);
  }

  async #check(posting: string, bots: string | null): Promise<LoadedBatch> {
    const { strategies, pool } = this.options;
    const checked = checkPosting(posting, strategies, bots === null ? [] : unpackBots(bots, this.options));
    // One Python bot shows whether this machine has an interpreter and a sandbox for them all.
    const python = bots === null ? undefined : checked.bundles.find(({ kind }) => kind === 'python');
    const loaded = python && (await pool.load(checked.bundles, python));
    if (loaded && 'problem' in loaded) throw new ArenaError('strategy', loaded.problem);
    return checked;
  }

  async #leave(id: string): Promise<void> {
    const batch = this.#batches.get(id);
    this.#batches.delete(id);
    if (!batch) return;
    this.options.log(`Left ${batch.title} after ${matchesText(batch.matchesPlayed)}.`);
    await batch.leave();
  }
}
