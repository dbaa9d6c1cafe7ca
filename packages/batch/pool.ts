import { ThreadPool, type WatchedThread } from '../host/thread-pool.ts';
import type { MatchKey, Plan } from './plan.ts';
import { stoppedRecord, type Played } from './played.ts';
import type { GroupRequest, LoadedPlan } from './thread-messages.ts';

const WORKER_FILE = './batch.worker.js';

type Thread = WatchedThread<GroupRequest, Played[]>;

/** Plays groups of matches on a fixed number of threads. A thread that hangs or dies costs only its current match. */
export class Pool {
  readonly #threads: ThreadPool<GroupRequest, Played[]>;
  /** A plan can be large, so a thread is sent each only once. */
  readonly #lastPlans = new WeakMap<Thread, Plan>();
  #closed = false;

  constructor(readonly size: number) {
    this.#threads = new ThreadPool(new URL(WORKER_FILE, import.meta.url), size);
  }

  /** Gives every match of the group, in its order. If the signal aborts or the pool closes, it gives fewer, at once. */
  async play(loaded: LoadedPlan, matches: readonly MatchKey[], signal?: AbortSignal): Promise<Played[]> {
    if (matches.length === 0) return [];
    const reply = await this.#ask(loaded, matches, signal);
    if (Array.isArray(reply)) return reply;
    const { stop, match } = reply;
    if (stop.cause === 'interrupted') return [];
    const { hangSeconds } = loaded.plan;
    const record = { ...stoppedRecord(matches[match], stop), ...(stop.cause === 'hang' && { hangSeconds }) };
    // The results before it died with the thread. Playing them apart from the rest keeps them from a second death.
    const before = await this.play(loaded, matches.slice(0, match), signal);
    return [...before, { record }, ...(await this.play(loaded, matches.slice(match + 1), signal))];
  }

  close(): void {
    this.#closed = true;
    this.#threads.stopAll();
  }

  async #ask({ plan, bundles }: LoadedPlan, matches: readonly MatchKey[], signal?: AbortSignal) {
    const isUnwanted = () => this.#closed || signal?.aborted;
    if (isUnwanted()) return [];
    const thread = await this.#threads.acquire(bundles, plan.hangSeconds);
    const interrupt = () => thread.stop();
    signal?.addEventListener('abort', interrupt);
    try {
      if (isUnwanted()) interrupt();
      thread.send({ plan: plan === this.#lastPlans.get(thread) ? undefined : plan, matches });
      this.#lastPlans.set(thread, plan);
      return await thread.receive();
    } finally {
      signal?.removeEventListener('abort', interrupt);
      this.#threads.release(thread);
    }
  }
}
