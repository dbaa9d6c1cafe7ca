import { Worker, type MessagePort } from 'node:worker_threads';
import { messageOf } from '../core/errors.ts';
import { Heartbeat, type Whereabouts } from './heartbeat.ts';

/** Why a thread is gone. `where` is set when it was in a user's strategy. */
export interface Death {
  readonly type: 'death';
  readonly cause: 'hang' | 'crash' | 'interrupted';
  readonly message?: string;
  readonly where?: Whereabouts;
}

/**
 * A worker that runs users' code, and is stopped when that hangs. Its `workerData` is `data` with a `heartbeat`
 * buffer. It keeps the process alive only while a reply is awaited.
 */
export class WatchedThread<Request, Reply> {
  readonly #worker: Worker;
  readonly #heartbeat = new Heartbeat();
  readonly #hangSeconds: number;
  readonly #replies: Reply[] = [];
  #death: Death | undefined;
  #exited = false;
  #wake = () => {};

  constructor(script: URL, data: object, hangSeconds: number) {
    this.#hangSeconds = hangSeconds;
    // Flags such as --input-type belong to the parent's own script.
    const execArgv = process.execArgv.filter((flag) => !flag.startsWith('--input-type'));
    const workerData = { ...data, heartbeat: this.#heartbeat.buffer };
    this.#worker = new Worker(script, { workerData, ...(execArgv.length < process.execArgv.length && { execArgv }) })
      .on('message', (reply: Reply) => {
        this.#replies.push(reply);
        this.#wake();
      })
      .on('error', (error: NodeJS.ErrnoException) => {
        this.#die('crash', error?.code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'It ran out of memory.' : messageOf(error));
      })
      .on('exit', (code) => {
        this.#die('crash', `It called process.exit(${code}).`);
        this.#exited = true;
        this.#wake();
      });
    this.#worker.unref();
  }

  get alive(): boolean {
    return this.#death === undefined;
  }

  send(request: Request, ports?: readonly MessagePort[]): void {
    this.#worker.postMessage(request, ports);
  }

  onExit(listener: () => void): void {
    this.#worker.once('exit', listener);
  }

  /** The next reply. Those that the thread sent before it died all come before its death. */
  async receive(): Promise<Reply | Death> {
    if (this.#replies.length === 0 && !this.#exited) {
      const seconds = this.#hangSeconds;
      const endWatch = this.#heartbeat.watch(seconds, () => this.stop('hang', `It ran for more than ${seconds} s.`));
      this.#worker.ref();
      await new Promise<void>((wake) => (this.#wake = wake));
      this.#worker.unref();
      endWatch();
    }
    return this.#replies.shift() ?? this.#death!;
  }

  stop(cause: Death['cause'] = 'interrupted', message?: string, where?: Whereabouts): void {
    this.#die(cause, message, where);
    void this.#worker.terminate();
  }

  #die(cause: Death['cause'], message: string | undefined, where = this.#heartbeat.whereabouts()): void {
    this.#death ??= { type: 'death', cause, message, where };
  }
}
