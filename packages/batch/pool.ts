import { WatchedThread, type Death } from '../host/watched-thread.ts';
import type { MatchKey } from './plan.ts';
import { stoppedRecord, type Played } from './played.ts';
import { Position, type GroupRequest, type LoadedPlan } from './thread-messages.ts';

const WORKER_FILE = './batch.worker.js';

/** Plays groups of matches on a fixed number of threads. A thread that hangs or dies costs only the match in hand. */
export class Pool {
  readonly #seats: readonly Seat[];
  readonly #free: Seat[];
  readonly #waiting: ((seat: Seat) => void)[] = [];

  constructor(readonly size: number) {
    this.#seats = Array.from({ length: size }, () => new Seat());
    this.#free = [...this.#seats];
  }

  /** Gives every match of the group, in its order. Once the pool is closed, it gives fewer. */
  async play(loaded: LoadedPlan, matches: readonly MatchKey[]): Promise<Played[]> {
    const seat = this.#free.pop() ?? (await new Promise<Seat>((take) => this.#waiting.push(take)));
    try {
      return await seat.play(loaded, matches);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(seat);
      else this.#free.push(seat);
    }
  }

  close(): void {
    for (const seat of this.#seats) seat.close();
  }
}

/** One thread at a time, started when it is first needed and again after each death. */
class Seat {
  readonly #position = new Position();
  #thread: WatchedThread<GroupRequest, Played[]> | undefined;
  #loaded: LoadedPlan | undefined;
  #closed = false;

  async play(loaded: LoadedPlan, matches: readonly MatchKey[]): Promise<Played[]> {
    if (this.#closed || matches.length === 0) return [];
    const reply = await this.#send(loaded, matches);
    if (Array.isArray(reply)) return reply;
    if (reply.cause === 'interrupted') return [];
    const fatal = this.#position.match;
    const stopped = { record: this.#recordOf(reply, loaded, matches[fatal]) };
    // The matches before it died unreported with the thread. Played apart, they are not lost to a second death.
    const before = await this.play(loaded, matches.slice(0, fatal));
    return [...before, stopped, ...(await this.play(loaded, matches.slice(fatal + 1)))];
  }

  close(): void {
    this.#closed = true;
    this.#thread?.stop();
  }

  #send(loaded: LoadedPlan, matches: readonly MatchKey[]): Promise<Played[] | Death> {
    const { hangSeconds } = loaded.plan;
    if (!this.#thread?.alive || hangSeconds !== this.#loaded?.plan.hangSeconds) {
      this.#thread?.stop();
      const script = new URL(WORKER_FILE, import.meta.url);
      this.#thread = new WatchedThread(script, { position: this.#position.buffer }, hangSeconds);
      this.#loaded = undefined;
    }
    this.#position.match = this.#position.round = 0;
    this.#thread.send({ loaded: loaded === this.#loaded ? undefined : loaded, matches });
    this.#loaded = loaded;
    return this.#thread.receive();
  }

  #recordOf({ cause, message, where }: Death, { plan, bundles }: LoadedPlan, match: MatchKey): Played['record'] {
    const strategy = where && bundles[where.strategy].name;
    const record = stoppedRecord(match, { cause, round: this.#position.round, unit: where?.unit, strategy, message });
    return cause === 'hang' ? { ...record, hangSeconds: plan.hangSeconds } : record;
  }
}
