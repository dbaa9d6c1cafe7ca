// The engine waits for a program without an event loop. So this thread starts its programs, reads their standard
// error, times them, and ends them.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { closeSync, writeSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../core/errors.ts';
import { ErrorStream } from './error-stream.ts';
import { fifoWriter, takeFifos } from './fifos.ts';
import { usageOfThread, usageOfTree, type Usage } from './process-usage.ts';
import { STATE, TICK_MS, WAKE_BYTE } from './supervision.ts';
import type { ChildEnd, ChildEvent, ChildOrder, Descriptors, StartRequest } from './supervision.ts';

const IS_WINDOWS = process.platform === 'win32';
const MOST_PENDING_BYTES = 16 << 20;
/** How long to wait for the streams of a program that has exited, which a child of its own may hold open. */
const LAST_WORDS_MS = 500;
/** However busy the machine, a request ends after this many times the hang timeout. */
const MOST_HANG_TIMEOUTS = 20;

/**
 * This thread can be ended without notice, and so can the process. The reaper is a shell that is told which process
 * groups are running, and kills them when its input closes. On Windows, the system ends the children with the process.
 * The reaper runs in the background of a shell that exits at once, since no thread would be left to collect its status.
 */
const REAPER = `{
  while read -r line; do groups=$line; done
  for group in $groups; do kill -s KILL -- "-$group"; done
} <&3 &`;
const reaper = IS_WINDOWS
  ? undefined
  : spawn('/bin/sh', ['-c', REAPER], { cwd: '/', detached: true, stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
const reaperInput = reaper?.on('error', ignore).stdio[3]?.on('error', ignore) as Writable | undefined;
const runningGroups = new Set<number>();

function tellReaper(): void {
  reaperInput?.write(`${[...runningGroups].join(' ')}\n`);
}

function ignore(): void {}

class SupervisedChild {
  readonly #request: StartRequest;
  readonly #errors: ErrorStream;
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS);
  #process: ChildProcess | undefined;
  #input: Writable | undefined;
  #descriptors: Descriptors | undefined;
  #limit: ChildEnd['limit'];
  #hasEnded = false;
  #isClosed = false;
  /** As of the last tick. */
  #seen = { atMs: performance.now(), request: 0, cpuMs: 0, engineCpuMs: 0 };
  /** Of the request in hand: the time that counts against the program, and that on the clock. */
  #requestMs = { used: 0, passed: 0 };

  constructor(request: StartRequest) {
    this.#request = request;
    this.#errors = new ErrorStream(request.label, request.launch.caps?.outputBytes);
    request.port.on('message', (order: ChildOrder) =>
      order.type === 'write' ? this.#write(order.bytes) : this.#close(order.graceMs),
    );
    try {
      this.#start();
      this.#post({ type: 'started', descriptors: this.#descriptors });
    } catch (error) {
      this.#end({ startError: messageOf(error) });
    }
  }

  #start(): void {
    const { launch, isRelayed, state } = this.#request;
    const { argv, cwd, env, attachments = [] } = launch;
    const fifos = isRelayed ? undefined : takeFifos();
    this.#descriptors = fifos?.engine;
    if (fifos) this.#input = fifoWriter(fifos.engine.input);
    const pipes = (count: number) => Array.from({ length: count }, () => 'pipe' as const);
    const stdio = [...(fifos?.child ?? pipes(2)), ...pipes(1 + attachments.length)];
    let child: ChildProcess;
    try {
      // In a session of its own it cannot reach the terminal, Ctrl-C does not reach it, and one kill ends its children.
      child = spawn(argv[0], argv.slice(1), { cwd, env, stdio, detached: !IS_WINDOWS, windowsHide: true });
    } finally {
      fifos?.child.forEach((descriptor) => closeSync(descriptor));
    }
    child.on('error', (error: NodeJS.ErrnoException) => this.#end({ startError: error.code ?? error.message }));
    if (child.pid === undefined) return;
    this.#process = child;
    runningGroups.add(child.pid);
    tellReaper();
    (this.#input ??= child.stdin!).on('error', ignore);
    attachments.forEach((bytes, index) => (child.stdio[3 + index] as Writable).on('error', ignore).end(bytes));
    child.stderr!.setEncoding('utf8').on('data', (text: string) => this.#errors.add(text));
    child.stdout?.on('data', (bytes: Buffer) => {
      if (Atomics.add(state, STATE.pendingBytes, bytes.length) > MOST_PENDING_BYTES) child.stdout!.pause();
      this.#post({ type: 'output', bytes });
    });
    child.on('exit', (status, signal) => {
      if (!IS_WINDOWS) this.#kill();
      this.#process = undefined;
      runningGroups.delete(child.pid!);
      tellReaper();
      const timer = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), LAST_WORDS_MS);
      child.on('close', () => {
        clearTimeout(timer);
        this.#end({ status, signal });
      });
    });
  }

  #write(bytes: Uint8Array): void {
    this.#input?.write(bytes, () => Atomics.sub(this.#request.state, STATE.pendingWrites, 1));
  }

  #close(graceMs: number): void {
    this.#isClosed = true;
    if (graceMs === 0) this.#kill();
    else setTimeout(() => this.#kill(), graceMs);
    this.#input?.destroy();
    if (this.#hasEnded) this.#release();
  }

  #kill(limit?: ChildEnd['limit']): void {
    const id = this.#process?.pid;
    if (id === undefined) return;
    this.#limit ??= limit;
    try {
      if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(id), '/t', '/f'], { windowsHide: true });
      else process.kill(-id, 'SIGKILL');
    } catch {
      // Nothing was left of it.
    }
  }

  #end(end: Omit<ChildEnd, 'errorTail'>): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#errors.finish();
    this.#post({ type: 'ended', end: { ...end, limit: this.#limit, errorTail: this.#errors.tail } });
    if (this.#isClosed) this.#release();
    else this.#wakeEngine();
  }

  #release(): void {
    clearInterval(this.#ticker);
    this.#request.port.close();
    if (!this.#descriptors) return;
    closeSync(this.#descriptors.output);
    closeSync(this.#descriptors.outputWithoutWaiting);
  }

  #post(event: ChildEvent): void {
    const { port, state } = this.#request;
    port.postMessage(event);
    Atomics.add(state, STATE.events, 1);
    Atomics.notify(state, STATE.events);
  }

  /** A thread that is blocked in a read can neither learn of anything else nor be stopped. */
  #wakeEngine(): void {
    try {
      if (this.#descriptors) writeSync(this.#descriptors.outputWithoutWaiting, Uint8Array.of(WAKE_BYTE));
    } catch {
      // The FIFO is full, so the engine has something to read anyway.
    }
  }

  #tick(): void {
    const { state, launch } = this.#request;
    const { caps } = launch;
    const wait = Atomics.load(state, STATE.wait);
    if (this.#process) {
      const usage = usageOfTree(this.#process.pid!, caps?.tasks);
      if (caps && usage && usage.tasks > caps.tasks) this.#kill('tasks');
      if (caps && usage && usage.residentBytes > caps.memoryMb * 2 ** 20) this.#kill('memory');
      this.#keepTime(usage, wait);
      if (Atomics.load(state, STATE.pendingBytes) <= MOST_PENDING_BYTES) this.#process.stdout?.resume();
    }
    if (wait & 1) this.#wakeEngine();
  }

  /**
   * A program is charged its CPU time, and the time that it sleeps while the engine waits. Waiting for a processor is
   * free. Where the system tells none of this, it is charged all of the time that the engine waits.
   */
  #keepTime(usage: Usage | undefined, wait: number): void {
    const { state, launch, hangSeconds, engineThread } = this.#request;
    const engine = usageOfThread(engineThread);
    const before = this.#seen;
    const request = Atomics.load(state, STATE.request);
    // A child that ends while the others are counted is missed once, so the sum can dip.
    const cpuMs = Math.max(before.cpuMs, usage?.cpuMs ?? 0);
    const now = { atMs: performance.now(), request, cpuMs, engineCpuMs: engine.cpuMs };
    this.#seen = now;
    // A suspended process or a sleeping laptop makes one tick long, and that is no hang.
    const passedMs = Math.min(now.atMs - before.atMs, 2 * TICK_MS);
    const isAtBreakpoint = usage?.isPaused && !launch.caps;
    const isAwaited = (wait & 1) === 1 && wait === Atomics.load(state, STATE.wait) && !engine.isBusy;
    const isAsleep = isAwaited && !usage?.isBusy && !isAtBreakpoint;
    const usedMs = Math.max(now.cpuMs - before.cpuMs, isAsleep ? passedMs : 0);
    Atomics.add(state, STATE.usedMs, Math.round(usedMs));

    if ((request & 1) === 0 || request !== before.request) this.#requestMs = { used: 0, passed: 0 };
    else if (hangSeconds > 0 && !isAtBreakpoint) {
      const spent = this.#requestMs;
      // The engine's time counts here too, or endless calls and endless printing would hardly move the timer.
      spent.used += usage ? Math.min(passedMs, usedMs + now.engineCpuMs - before.engineCpuMs) : passedMs;
      spent.passed += passedMs;
      if (Math.max(spent.used, spent.passed / MOST_HANG_TIMEOUTS) >= hangSeconds * 1000) this.#kill('hang');
    }
  }
}

parentPort!.on('message', (request: StartRequest) => new SupervisedChild(request));
parentPort!.postMessage('ready');
