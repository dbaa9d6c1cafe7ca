// The protocol's turns: one request, the program's calls and log lines, and its answer. See docs/protocol.md.
import { constants } from 'node:os';
import { BotFailure } from '../engine/bot.ts';
import type { Fields } from '../engine/untrusted.ts';
import type { Channel, Supervisor } from './channel.ts';
import type { Caps, ChildEnd, ChildSettings, Launch } from './supervision.ts';

export const PROTOCOL_VERSION = 1;
export const LONGEST_LINE_MB = 32;

const MB = 2 ** 20;
/** Reading a line up to this length takes too little time to be worth measuring. */
const FREE_LINE_LENGTH = 4096;
const BOT_TYPES: readonly unknown[] = ['ready', 'call', 'planned', 'action'];
/** What common runtimes print last when the system refuses them memory. */
const OUT_OF_MEMORY = /MemoryError|bad_alloc|out of memory|memory allocation of|cannot allocate|allocation failed/i;
/** A shell and bubblewrap report a death by signal as this plus the signal's number. */
const SIGNAL_STATUS = 128;

export interface Program {
  readonly launch: Launch;
  /** A line that comes before the protocol's first. */
  readonly preamble?: string;
}

/** What is done with all that the program says before its answer. */
export interface Listener {
  log(line: string): void;
  /** Returns the line to send back. Without this method, a call is out of turn. */
  call?(message: Fields): string;
  /** Does work that the program has caused and has to pay for. It may throw. */
  charge?<Result>(work: () => Result): Result;
  /** Is called whenever the program may have used more time, and may throw. */
  checkTime?(): void;
}

/** One run of a program. Each method but `close` throws a `BotFailure` if the program cannot go on. */
export class Conversation {
  readonly #channel: Channel;
  readonly #program: Program;
  readonly #hangSeconds: number;
  #hasFailed = false;
  #loggedBytes = 0;
  /** Whether a log line of this request looked like a message. */
  #sawBrokenMessage = false;

  constructor(supervisor: Supervisor, program: Program, settings: ChildSettings) {
    this.#channel = supervisor.start(program.launch, settings);
    this.#program = program;
    this.#hangSeconds = settings.hangSeconds;
  }

  get usedMs(): number {
    return this.#channel.usedMs;
  }

  /** The end of its standard error, once it is closed. */
  get errorTail(): string {
    return this.#channel.end?.errorTail ?? '';
  }

  /** Returns its `ready` message. */
  greet(log: Listener['log']): Fields {
    const start = `{"type":"start","protocol":${PROTOCOL_VERSION}}\n`;
    return this.ask((this.#program.preamble ?? '') + start, 'ready', { log });
  }

  /** Sends whole lines, and returns the answer of the type `expected`. */
  ask(lines: string, expected: string, listener: Listener): Fields {
    const channel = this.#channel;
    this.#loggedBytes = 0;
    this.#sawBrokenMessage = false;
    channel.beginRequest();
    try {
      const early = this.#takeMessage(listener);
      if (early) throw brokenProtocol(`it sent "${String(early.type)}" when nothing had been asked`);
      channel.send(lines);
      for (;;) {
        const message = this.#awaitMessage(listener);
        if (message.type === expected) return message;
        if (message.type === 'call' && listener.call) channel.send(listener.call(message));
        else throw brokenProtocol(`it sent "${String(message.type)}" when "${expected}" was due`);
      }
    } catch (error) {
      this.#hasFailed = true;
      this.close();
      throw error;
    } finally {
      channel.endRequest();
    }
  }

  close(): void {
    this.#channel.close({ isGentle: !this.#hasFailed });
  }

  #awaitMessage(listener: Listener): Fields {
    const channel = this.#channel;
    for (;;) {
      const message = this.#takeMessage(listener);
      if (message) return message;
      if (channel.unfinishedBytes > LONGEST_LINE_MB * MB) throw lineTooLong();
      listener.checkTime?.();
      if (!channel.receive()) throw this.#failureOf(channel.end!);
    }
  }

  /** The next message among the lines that have come. The lines before it are logged. */
  #takeMessage(listener: Listener): Fields | undefined {
    const { caps } = this.#program.launch;
    for (let line = this.#channel.takeLine(); line !== undefined; line = this.#channel.takeLine()) {
      if (line.length > MB && Buffer.byteLength(line) > LONGEST_LINE_MB * MB) throw lineTooLong();
      const message =
        line.length > FREE_LINE_LENGTH && listener.charge ? listener.charge(() => objectIn(line)) : objectIn(line);
      if (message && BOT_TYPES.includes(message.type)) return message;
      this.#sawBrokenMessage ||= /["']type["']/.test(line);
      this.#loggedBytes += Buffer.byteLength(line) + 1;
      if (caps && this.#loggedBytes > caps.outputBytes)
        throw new BotFailure('crash', `It printed more than ${caps.outputBytes / MB} MB without answering.`);
      listener.log(line.endsWith('\r') ? line.slice(0, -1) : line);
    }
    return undefined;
  }

  /** The message goes into the replay, so it holds nothing from standard error. */
  #failureOf(end: ChildEnd): BotFailure {
    const { caps } = this.#program.launch;
    if (end.startError) return new BotFailure('crash', `The system could not start it (${end.startError}).`);
    if (end.limit === 'hang')
      return new BotFailure('hang', `It ran for more than ${this.#hangSeconds} s.${this.#hint()}`);
    if (end.limit === 'tasks')
      return new BotFailure('crash', `It had more than ${caps!.tasks} processes and threads at once.`);
    if (end.limit === 'memory' || (end.status !== 0 && OUT_OF_MEMORY.test(end.errorTail)))
      return new BotFailure(
        'memory',
        caps ? `It used more than ${caps.memoryMb} MB of memory.` : 'It ran out of memory.',
      );
    const signal = signalOf(end, caps);
    return new BotFailure('crash', signal ? `It was ended by ${signal}.` : `It exited with status ${end.status}.`);
  }

  #hint(): string {
    if (this.#program.preamble) return '';
    if (this.#channel.unfinishedBytes > 0) return ' Its last line has no newline.';
    return this.#sawBrokenMessage
      ? ' A line that it printed looks like a message, but is not JSON of a known type.'
      : '';
  }
}

function signalOf({ status, signal }: ChildEnd, caps: Caps | undefined): string | undefined {
  if (signal || !caps) return signal ?? undefined;
  return Object.entries(constants.signals).find(([, number]) => SIGNAL_STATUS + number === status)?.[0];
}

function objectIn(line: string): Fields | undefined {
  // This also drops a byte order mark.
  const text = line.trimStart();
  try {
    return text.startsWith('{') ? (JSON.parse(text) as Fields) : undefined;
  } catch {
    return undefined;
  }
}

function lineTooLong(): BotFailure {
  return brokenProtocol(`it printed a line of more than ${LONGEST_LINE_MB} MB`);
}

function brokenProtocol(how: string): BotFailure {
  return new BotFailure('crash', `It broke the protocol: ${how}.`);
}
