import { availableParallelism } from 'node:os';
import { optionError } from '../core/errors.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { BotSource } from '../host/bot-source.ts';
import { forfeitsAfter, ThreadPool, type ThreadDeath, type WatchedThread } from '../host/thread-pool.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { LoadedBatch, MatchKey, BatchInput } from './input.ts';
import { stoppedRecord, type PlayedMatch } from './match-record.ts';

const WORKER_FILE = './batch.worker.js';

/** What a thread is sent. It answers with the played matches. */
export interface GroupRequest {
  /** Left out when it is that of the thread's last group. */
  readonly input?: BatchInput;
  readonly matches: readonly MatchKey[];
  /** For a single match that is played again because a bot took the thread with it. */
  readonly knownForfeits?: readonly Forfeit[];
}

/** The other request names a bot to load, and is answered with a `LoadReply`. */
export type PoolRequest = GroupRequest | { readonly load: string };

export type LoadReply = { readonly signature: StrategySignature } | { readonly problem: string };

type Thread = WatchedThread<PoolRequest, PlayedMatch[] | LoadReply>;

export function poolFor(jobs = availableParallelism()): MatchPool {
  if (Number.isInteger(jobs) && jobs >= 1) return new MatchPool(jobs);
  throw optionError('jobs', String(jobs), 'Expected a whole number of 1 or more.');
}

/** Plays groups of matches on a fixed number of threads. A thread that hangs or dies costs only its current match. */
export class MatchPool {
  readonly #threads: ThreadPool<PoolRequest, PlayedMatch[] | LoadReply>;
  /** A batch's input can be large, so each thread gets it only once. */
  readonly #lastInputs = new WeakMap<Thread, BatchInput>();
  #closed = false;

  constructor(readonly size: number) {
    this.#threads = new ThreadPool(new URL(WORKER_FILE, import.meta.url), size);
  }

  /** Gives every match of the group, in its order. If the signal aborts or the pool closes, it gives fewer, at once. */
  async play(loaded: LoadedBatch, matches: readonly MatchKey[], signal?: AbortSignal): Promise<PlayedMatch[]> {
    return this.#play(loaded, { matches }, signal);
  }

  async #play(loaded: LoadedBatch, request: GroupRequest, signal?: AbortSignal): Promise<PlayedMatch[]> {
    const { matches } = request;
    if (matches.length === 0) return [];
    const reply = await this.#ask(loaded, request, signal);
    if (Array.isArray(reply)) return reply;
    const { stop, match } = reply;
    if (stop.cause === 'interrupted') return [];
    const { hangSeconds } = loaded.input;
    const record = { ...stoppedRecord(matches[match], stop), ...(stop.cause === 'hang' && { hangSeconds }) };
    // The earlier results were lost with the thread. They are played again separately, so that they are not lost twice.
    const before = await this.play(loaded, matches.slice(0, match), signal);
    const knownForfeits = forfeitsAfter(reply, request.knownForfeits ?? matches[match].seating?.replayWith);
    const own = knownForfeits
      ? await this.#play(loaded, { matches: [matches[match]], knownForfeits }, signal)
      : [{ record }];
    return [...before, ...own, ...(await this.play(loaded, matches.slice(match + 1), signal))];
  }

  /** Loads one of the bots alone, on a thread that can go on to play matches with them all. */
  async load(bundles: readonly BotSource[], { name, file, settings }: BotSource): Promise<LoadReply> {
    const thread = await this.#threads.acquire(bundles, settings.hangSeconds);
    try {
      if (this.#closed) thread.stop();
      thread.send({ load: name });
      const reply = (await thread.receive()) as LoadReply | ThreadDeath;
      return 'stop' in reply
        ? { problem: `${file} did not finish loading. ${reply.stop.message ?? 'It was interrupted.'}` }
        : reply;
    } finally {
      this.#threads.release(thread);
    }
  }

  close(): void {
    this.#closed = true;
    this.#threads.stopAll();
  }

  async #ask({ input, bundles }: LoadedBatch, request: GroupRequest, signal?: AbortSignal) {
    const isUnwanted = () => this.#closed || signal?.aborted;
    if (isUnwanted()) return [];
    const thread = await this.#threads.acquire(bundles, input.hangSeconds);
    const interrupt = () => thread.stop();
    signal?.addEventListener('abort', interrupt);
    try {
      if (isUnwanted()) interrupt();
      thread.send({ input: input === this.#lastInputs.get(thread) ? undefined : input, ...request });
      this.#lastInputs.set(thread, input);
      return (await thread.receive()) as PlayedMatch[] | ThreadDeath;
    } finally {
      signal?.removeEventListener('abort', interrupt);
      this.#threads.release(thread);
    }
  }
}
