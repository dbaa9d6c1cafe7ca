// What the engine's thread and the supervisor's thread tell each other about one child process.
import type { MessagePort } from 'node:worker_threads';

/** How to start a program. It is plain data. */
export interface Launch {
  readonly argv: readonly string[];
  readonly cwd?: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** What the program can read on its descriptors 3, 4 and so on. */
  readonly attachments?: readonly Uint8Array[];
  /** Only a program in the sandbox has them. */
  readonly caps?: Caps;
}

export interface Caps {
  readonly memoryMb: number;
  /** Processes and threads together. */
  readonly tasks: number;
  /** Of log lines in one decision, and of standard error shown in one match. */
  readonly outputBytes: number;
}

export interface ChildSettings {
  /** The longest that one request may take. 0 for no limit. */
  readonly hangSeconds: number;
  /** Starts each line of its standard error. Without a label, standard error is kept back. */
  readonly label?: string;
  /** Whether its input and output pass through the supervisor. That is slower, but needs no FIFOs. */
  readonly isRelayed: boolean;
}

export interface StartRequest extends ChildSettings {
  readonly launch: Launch;
  readonly port: MessagePort;
  readonly state: Int32Array;
  /** The system's number for the engine's thread, or 0. */
  readonly engineThread: number;
}

export type ChildOrder =
  | { readonly type: 'write'; readonly bytes: Uint8Array }
  /** Closes its input, and kills it if it is still there after `graceMs`. */
  | { readonly type: 'close'; readonly graceMs: number };

/** The engine's ends of the program's FIFOs. Only `output` blocks. */
export interface Descriptors {
  readonly input: number;
  readonly output: number;
  readonly outputWithoutWaiting: number;
}

export interface ChildEnd {
  /** The limit for which the supervisor killed it. */
  readonly limit?: 'hang' | 'memory' | 'tasks';
  /** Why the system could not start it. */
  readonly startError?: string;
  readonly status?: number | null;
  readonly signal?: string | null;
  readonly errorTail: string;
}

export type ChildEvent =
  | { readonly type: 'started'; readonly descriptors?: Descriptors }
  | { readonly type: 'output'; readonly bytes: Uint8Array }
  | { readonly type: 'ended'; readonly end: ChildEnd };

/** The places in the shared `state`. */
export const STATE = {
  /** Counts the events that the supervisor has posted. */
  events: 0,
  /** Odd while the program has a request in hand. */
  request: 1,
  /** Odd while the engine waits for the program's output. */
  wait: 2,
  /** The writes that the supervisor has been given and has not finished. */
  pendingWrites: 3,
  /** Of relayed output that the engine has not taken. */
  pendingBytes: 4,
  /** The time that the program has used so far. */
  usedMs: 5,
} as const;

/** How often the supervisor looks at a program, and wakes an engine that waits for one. */
export const TICK_MS = 50;
/** The supervisor writes it into a program's output to wake the engine. UTF-8 never has this byte. */
export const WAKE_BYTE = 0xff;
