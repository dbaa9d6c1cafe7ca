// Lines to and from a child process, without an event loop.
import { once } from 'node:events';
import { readSync, writeSync } from 'node:fs';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { STATE, TICK_MS, WAKE_BYTE } from './supervision.ts';
import type { ChildEnd, ChildEvent, ChildOrder, ChildSettings, Descriptors, Launch } from './supervision.ts';
import type { StartRequest } from './supervision.ts';

const WORKER_FILE = './supervisor.worker.js';
const NEWLINE = 10;
const READ_BYTES = 64 << 10;
/** How long a program gets to exit by itself once its input has closed. */
const GRACE_MS = 500;
/** The longest wait for the system to end a program that has been killed. */
const KILLING_MS = 10_000;
const NOTHING = Buffer.alloc(0);

/** The thread that looks after the calling thread's programs. It never keeps the process alive. */
export class Supervisor {
  static #instance: Promise<Supervisor> | undefined;
  readonly #worker = new Worker(new URL(WORKER_FILE, import.meta.url), { execArgv: [] });
  readonly #engineThread: number;

  private constructor(engineThread: number) {
    this.#engineThread = engineThread;
  }

  /** `engineThread` is the system's number for the calling thread, or 0. */
  static ofThisThread(engineThread: number): Promise<Supervisor> {
    return (Supervisor.#instance ??= new Supervisor(engineThread).#whenReady());
  }

  /** Returns at once. A failure to start shows as the channel's `end`. */
  start(launch: Launch, settings: ChildSettings): Channel {
    const { port1, port2: port } = new MessageChannel();
    const state = new Int32Array(new SharedArrayBuffer(Object.keys(STATE).length * Int32Array.BYTES_PER_ELEMENT));
    const request: StartRequest = { ...settings, launch, port, state, engineThread: this.#engineThread };
    this.#worker.postMessage(request, [port]);
    return new Channel(port1, state);
  }

  async #whenReady(): Promise<this> {
    await once(this.#worker, 'message');
    this.#worker.unref();
    return this;
  }
}

/** The engine's side of one child process. Sending never waits, so neither side can block the other. */
export class Channel {
  /** Set once the program is gone. Lines that it printed may still be waiting. */
  end: ChildEnd | undefined;
  readonly #port: MessagePort;
  readonly #state: Int32Array;
  readonly #buffer = Buffer.allocUnsafe(READ_BYTES);
  readonly #relayed: Uint8Array[] = [];
  #descriptors: Descriptors | undefined;
  #hasStarted = false;
  #isClosed = false;
  #eventsTaken = 0;
  /** The latest piece of output, and how much of it has been taken. */
  #piece: Buffer = NOTHING;
  #taken = 0;
  /** The start of a line whose end has not come. */
  #unfinished: Buffer[] = [];
  #unfinishedBytes = 0;

  constructor(port: MessagePort, state: Int32Array) {
    this.#port = port;
    this.#state = state;
  }

  /** The time that the program has used so far. */
  get usedMs(): number {
    return Atomics.load(this.#state, STATE.usedMs);
  }

  /** The length so far of a line that has not ended. */
  get unfinishedBytes(): number {
    return this.#unfinishedBytes;
  }

  /** The hang timer runs from here to `endRequest`. */
  beginRequest(): void {
    this.#state[STATE.request] = (this.#state[STATE.request] + 1) | 1;
  }

  endRequest(): void {
    this.#state[STATE.request] = (this.#state[STATE.request] | 1) + 1;
  }

  send(text: string): void {
    while (!this.#hasStarted) this.#awaitEvents();
    if (this.end) return;
    let written = 0;
    if (this.#descriptors && Atomics.load(this.#state, STATE.pendingWrites) === 0) {
      try {
        written = writeSync(this.#descriptors.input, text);
      } catch (error) {
        rethrowUnlessBusy(error);
      }
      if (written === Buffer.byteLength(text)) return;
    }
    Atomics.add(this.#state, STATE.pendingWrites, 1);
    this.#order({ type: 'write', bytes: Buffer.from(text).subarray(written) });
  }

  /** The next whole line among what has been received. */
  takeLine(): string | undefined {
    const [piece, start] = [this.#piece, this.#taken];
    if (start === piece.length) return undefined;
    const end = piece.indexOf(NEWLINE, start);
    this.#taken = end < 0 ? piece.length : end + 1;
    if (end >= 0 && this.#unfinishedBytes === 0) return piece.toString('utf8', start, end);
    this.#unfinished.push(Buffer.from(piece.subarray(start, end < 0 ? undefined : end)));
    this.#unfinishedBytes += piece.length - start;
    if (end < 0) return undefined;
    this.#unfinishedBytes = 0;
    return Buffer.concat(this.#unfinished.splice(0)).toString();
  }

  /** Waits for more output, for about a tick at most. It is false once no more can come. */
  receive(): boolean {
    this.#takeEvents();
    const hadEnded = this.end !== undefined;
    if (this.end?.limit) return false;
    this.#state[STATE.wait]++;
    this.#piece = this.#descriptors ? this.#read(this.#descriptors) : this.#takeRelayed();
    this.#state[STATE.wait]++;
    this.#taken = 0;
    const isOver = hadEnded && this.#piece.length === 0;
    if (this.#piece.includes(WAKE_BYTE)) this.#piece = Buffer.from(this.#piece.filter((byte) => byte !== WAKE_BYTE));
    return !isOver;
  }

  /** Ends the program and its children, and waits until they are gone. `isGentle` first lets it exit by itself. */
  close({ isGentle }: { isGentle: boolean }): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#order({ type: 'close', graceMs: isGentle ? GRACE_MS : 0 });
    for (let waitedMs = 0; !this.end && waitedMs < KILLING_MS;) if (!this.#awaitEvents()) waitedMs += TICK_MS;
    this.#port.close();
  }

  #read({ output, outputWithoutWaiting }: Descriptors): Buffer {
    try {
      const length = readSync(this.end ? outputWithoutWaiting : output, this.#buffer, 0, READ_BYTES, null);
      return this.#buffer.subarray(0, length);
    } catch (error) {
      rethrowUnlessBusy(error);
      return NOTHING;
    }
  }

  #takeRelayed(): Buffer {
    if (this.#relayed.length === 0 && !this.end) this.#awaitEvents();
    const bytes = this.#relayed.shift() ?? NOTHING;
    Atomics.sub(this.#state, STATE.pendingBytes, bytes.length);
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** False if none came within a tick. */
  #awaitEvents(): boolean {
    const outcome = Atomics.wait(this.#state, STATE.events, this.#eventsTaken, TICK_MS);
    this.#takeEvents();
    return outcome !== 'timed-out';
  }

  #takeEvents(): void {
    for (; this.#eventsTaken < Atomics.load(this.#state, STATE.events); this.#eventsTaken++) {
      const event = receiveMessageOnPort(this.#port)!.message as ChildEvent;
      this.#hasStarted = true;
      if (event.type === 'started') this.#descriptors = event.descriptors;
      else if (event.type === 'ended') this.end = event.end;
      else if (!this.#isClosed) this.#relayed.push(event.bytes);
    }
  }

  #order(order: ChildOrder): void {
    this.#port.postMessage(order);
  }
}

function rethrowUnlessBusy(error: unknown): void {
  const { code } = error as NodeJS.ErrnoException;
  if (code !== 'EAGAIN' && code !== 'EINTR') throw error;
}
