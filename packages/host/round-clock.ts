// Time as a contest counts it: what a bot used, and not what a busy machine made it wait.
import { readFileSync, readlinkSync } from 'node:fs';
import { BotFailure } from '../engine/bot.ts';

/** A call shorter than this is charged by the wall, as asking the system would cost more than it could save. */
const SHORT_CALL_MS = 2;

/** The system's number for the calling thread, or 0 where it tells nothing about threads. */
export function systemThreadId(): number {
  try {
    return Number(readlinkSync('/proc/thread-self').split('/').at(-1));
  } catch {
    return 0;
  }
}

/** How long a thread of this process has waited for a processor so far, or 0 where the system does not say. */
export function queuedMs(threadId: number): number {
  if (threadId === 0) return 0;
  try {
    return Number(readFileSync(`/proc/self/task/${threadId}/schedstat`, 'latin1').split(' ')[1]) / 1e6 || 0;
  } catch {
    return 0;
  }
}

export function outOfTime(roundSeconds: number): string {
  return `It used up its time of ${roundSeconds} s a round.`;
}

/** The time that one team has earned and not yet used. */
export class RoundClock {
  readonly #seconds: number;
  #leftMs = 0;
  #round = 0;

  /** `seconds` are earned in each round, and may be `Infinity`. */
  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  get leftMs(): number {
    return this.#leftMs;
  }

  /** Credits every round up to this one. */
  startRound(round: number): void {
    if (round <= this.#round) return;
    this.#leftMs += (round - this.#round) * this.#seconds * 1000;
    this.#round = round;
  }

  /** Throws a `BotFailure` once the team has used more than it has earned. */
  spend(ms: number): void {
    this.#leftMs -= ms;
    if (this.#leftMs < 0) throw new BotFailure('hang', outOfTime(this.#seconds));
  }
}

/** Times the calls that bots make on this thread. */
export class Stopwatch {
  readonly #threadId = systemThreadId();
  #startedAtMs = 0;
  #sampledAtMs = -Infinity;
  #queuedMs = 0;

  start(): void {
    this.#startedAtMs = performance.now();
    if (this.#startedAtMs - this.#sampledAtMs > SHORT_CALL_MS) this.#startedAtMs = this.#sample();
  }

  /** The time since `start`, less any that the thread spent waiting for a processor. */
  elapsedMs(): number {
    const wallMs = performance.now() - this.#startedAtMs;
    if (wallMs < SHORT_CALL_MS) return wallMs;
    const queuedBeforeMs = this.#queuedMs;
    this.#sample();
    return Math.max(0, wallMs - (this.#queuedMs - queuedBeforeMs));
  }

  #sample(): number {
    this.#queuedMs = queuedMs(this.#threadId);
    return (this.#sampledAtMs = performance.now());
  }
}
