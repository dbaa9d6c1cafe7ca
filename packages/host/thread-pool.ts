import { Worker, type MessagePort } from 'node:worker_threads';
import { messageOf } from '../core/errors.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { Stop } from '../replay/replay.ts';
import { Heartbeat } from './heartbeat.ts';
import type { BotSource } from './bot-source.ts';

export interface ThreadData {
  readonly bundles: readonly BotSource[];
  readonly heartbeat: SharedArrayBuffer;
}

/** Sent by a thread in which arena's own code threw. The thread is then stopped. */
export interface ThreadFault {
  readonly fault: string;
}

/** What `receive` gives once a thread is gone. */
export interface ThreadDeath {
  readonly type: 'death';
  /** What this means for the match that the thread was playing. */
  readonly stop: Stop;
  /** Which match that was, if the request had asked for several. */
  readonly match: number;
  /** Set if a bot is to blame, in a match with forfeits. The match can then be played again with this among its known ones. */
  readonly forfeit?: Forfeit;
}

/** The forfeits with which to play a match again after its thread died, unless that would only end the same way. */
export function forfeitsAfter({ forfeit }: ThreadDeath, known: readonly Forfeit[] = []): Forfeit[] | undefined {
  if (!forfeit) return undefined;
  const isSameBot = ({ team, strategy }: Forfeit) => team === forfeit.team && strategy === forfeit.strategy;
  if (known.some((earlier) => isSameBot(earlier) && earlier.round <= forfeit.round && earlier.unit === undefined))
    return undefined;
  const isRepeat = known.some((earlier) => isSameBot(earlier) && earlier.round === forfeit.round);
  // What was known of later rounds is of a match that no longer happens.
  const earlier = known.filter((other) => other.round <= forfeit.round && !isSameBot(other));
  return [...earlier, isRepeat ? { ...forfeit, unit: undefined } : forfeit];
}

const OUT_OF_MEMORY = 'It ran out of memory.';

/** The threads that play matches. They start when they are needed, and are kept for the next match. */
export class ThreadPool<Request, Reply> {
  readonly #script: URL;
  readonly #size: number;
  readonly #busy = new Set<WatchedThread<Request, Reply>>();
  readonly #waiting: (() => void)[] = [];
  #idle: WatchedThread<Request, Reply>[] = [];

  /** `script` calls `serveRequests`. At most `size` threads are in use at once. */
  constructor(script: URL, size = Infinity) {
    this.#script = script;
    this.#size = size;
  }

  /** Waits for a thread that has exactly these strategies. The caller must release it, dead or alive. */
  async acquire(bundles: readonly BotSource[], hangSeconds: number): Promise<WatchedThread<Request, Reply>> {
    while (this.#busy.size >= this.#size) await new Promise<void>((wake) => this.#waiting.push(wake));
    const isReusable = ({ alive, bundles: own }: WatchedThread<Request, Reply>) =>
      alive && own.length === bundles.length && own.every((bundle, index) => bundle === bundles[index]);
    const thread = this.#idle.findLast(isReusable) ?? new WatchedThread<Request, Reply>(this.#script, bundles);
    this.#idle = this.#idle.filter((other) => other !== thread && other.alive);
    this.#busy.add(thread);
    thread.hangSeconds = hangSeconds;
    return thread;
  }

  release(thread: WatchedThread<Request, Reply>): void {
    this.#busy.delete(thread);
    if (thread.alive) this.#idle.push(thread);
    if (this.#idle.length > this.#size) this.#idle.shift()!.stop();
    this.#waiting.shift()?.();
  }

  /** Stops every thread, whatever it is doing. Later calls of `acquire` start new ones. */
  stopAll(): void {
    for (const thread of [...this.#idle.splice(0), ...this.#busy]) thread.stop();
  }
}

/** A thread that is stopped when a strategy hangs on it. It keeps the process alive only while a reply is awaited. */
export class WatchedThread<Request, Reply> {
  readonly bundles: readonly BotSource[];
  hangSeconds = 0;
  readonly #worker: Worker;
  readonly #heartbeat = new Heartbeat();
  readonly #replies: Reply[] = [];
  #death: ThreadDeath | undefined;
  #exited = false;
  #wake = () => {};

  constructor(script: URL, bundles: readonly BotSource[]) {
    this.bundles = bundles;
    // Flags such as --input-type belong to the parent's own script.
    const execArgv = process.execArgv.filter((flag) => !flag.startsWith('--input-type'));
    const workerData: ThreadData = { bundles, heartbeat: this.#heartbeat.buffer };
    this.#worker = new Worker(script, { workerData, ...(execArgv.length < process.execArgv.length && { execArgv }) })
      .on('message', (reply: (Reply & object) | ThreadFault) => {
        if ('fault' in reply) return this.stop({ cause: 'crash', message: reply.fault });
        this.#replies.push(reply);
        this.#wake();
      })
      .on('error', (error: NodeJS.ErrnoException) => {
        const message = error?.code === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : messageOf(error);
        this.stop({ cause: 'crash', message });
      })
      .on('exit', (code) => {
        this.stop({ cause: 'crash', message: `It called process.exit(${code}).` });
        this.#exited = true;
        this.#wake();
      });
    this.#worker.unref();
  }

  get alive(): boolean {
    return this.#death === undefined;
  }

  send(request: Request, ports?: readonly MessagePort[]): void {
    this.#heartbeat.match = this.#heartbeat.round = 0;
    this.#worker.postMessage(request, ports);
  }

  /** The next reply. Those that the thread sent before it died all come before its death. */
  async receive(): Promise<Reply | ThreadDeath> {
    if (this.#replies.length === 0 && !this.#exited) {
      const endWatch = this.#heartbeat.watch(this.hangSeconds, (message) => this.stop({ cause: 'hang', message }));
      this.#worker.ref();
      await new Promise<void>((wake) => (this.#wake = wake));
      this.#worker.unref();
      endWatch();
    }
    return this.#replies.shift() ?? this.#death!;
  }

  /** Ends the thread at once. The first reason stands, and the heartbeat adds whose decision it was. */
  stop({ cause, ...known }: Omit<Stop, 'round'> = { cause: 'interrupted' }): void {
    if (this.#death) return;
    const { round, match } = this.#heartbeat;
    const { team, ...culprit } = cause === 'interrupted' || known.strategy ? {} : this.#culprit();
    const stop: Stop = { cause, ...culprit, ...known, round };
    this.#death = { type: 'death', stop, match, forfeit: team === undefined ? undefined : forfeitFor(team, stop) };
    void this.#worker.terminate();
  }

  #culprit(): Pick<Stop, 'unit' | 'strategy' | 'logs'> & { team?: number } {
    const where = this.#heartbeat.whereabouts();
    if (!where) return {};
    const logs = this.#heartbeat.logs();
    return { ...where, strategy: this.bundles[where.strategy].name, ...(logs.length > 0 && { logs }) };
  }
}

function forfeitFor(team: number, { strategy = '', round, cause, message = '', unit }: Stop): Forfeit {
  const kind = cause === 'hang' ? cause : message === OUT_OF_MEMORY ? 'memory' : 'crash';
  return { team, strategy, round, cause: kind, message, ...(unit !== undefined && { unit }) };
}
