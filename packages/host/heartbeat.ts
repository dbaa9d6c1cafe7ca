import { TRACE_CAPS } from '../core/trace.ts';
import { outOfTime, queuedMs } from './round-clock.ts';

export const DEFAULT_HANG_SECONDS = 5;

const CHECKS_PER_TIMEOUT = 20;
const LONGEST_CHECK_MS = 250;
const [BEATS, STRATEGY, UNIT, ROUND, MATCH, LOG_COUNT] = [0, 1, 2, 3, 4, 5];
/** Each of these is 0 when it does not apply, so `TEAM` holds one more than the team's number. */
const [THREAD_ID, TEAM, TIME_LEFT_MS, ROUND_TIME_MS] = [6, 7, 8, 9];
const LOG_LENGTHS = 10;
const MOST_MS = 2 ** 31 - 1;
const FIELDS = LOG_LENGTHS + TRACE_CAPS.logs;
const FIELD_BYTES = FIELDS * Int32Array.BYTES_PER_ELEMENT;
const LINE_BYTES = TRACE_CAPS.textLength * 2;
const NONE = -1;

/** Where a thread is in users' code. */
export interface Whereabouts {
  /** An index into the thread's list of strategies. */
  readonly strategy: number;
  /** Absent outside a decision, as while the strategy's file loads. */
  readonly unit?: number;
  /** Present if this team forfeits, should the thread die now. */
  readonly team?: number;
}

/** Shared memory in which a thread notes what it is doing. Another thread can read it even after a hang or a crash. */
export class Heartbeat {
  readonly buffer: SharedArrayBuffer;
  readonly #fields: Int32Array;
  readonly #logText: Buffer;

  constructor(buffer = new SharedArrayBuffer(FIELD_BYTES + TRACE_CAPS.logs * LINE_BYTES)) {
    this.buffer = buffer;
    this.#fields = new Int32Array(buffer, 0, FIELDS);
    this.#logText = Buffer.from(buffer, FIELD_BYTES);
  }

  /** The round that is being played. */
  get round(): number {
    return this.#fields[ROUND];
  }

  set round(round: number) {
    this.#fields[ROUND] = round;
  }

  /** The index of the match that is being played, when one request asks for several. */
  get match(): number {
    return this.#fields[MATCH];
  }

  set match(index: number) {
    this.#fields[MATCH] = index;
  }

  /** The system's number for the thread. Once it is set, time spent waiting for a processor does not count as a hang. */
  set threadId(id: number) {
    this.#fields[THREAD_ID] = id;
  }

  /** Names the team that forfeits if the next call never returns, and the round time that this call may use up. */
  answerFor(team: number | undefined, leftMs = Infinity, roundSeconds = 0): void {
    const fields = this.#fields;
    fields[TEAM] = (team ?? NONE) + 1;
    fields[TIME_LEFT_MS] = leftMs < MOST_MS ? Math.max(1, leftMs) : 0;
    fields[ROUND_TIME_MS] = roundSeconds * 1000;
  }

  /** This runs for every decision, so it uses plain stores. The watcher only needs to see them within milliseconds. */
  enter(strategy: number, unit = NONE): void {
    const fields = this.#fields;
    fields[STRATEGY] = strategy;
    fields[UNIT] = unit;
    fields[LOG_COUNT] = 0;
    // The count is odd inside a strategy and even outside.
    fields[BEATS] = (fields[BEATS] + 1) | 1;
  }

  leave(): void {
    this.#fields[BEATS] = (this.#fields[BEATS] | 1) + 1;
  }

  /** Like a trace, it keeps the first lines: the last lines of an endless loop would depend on the clock. */
  log(line: string): void {
    const index = this.#fields[LOG_COUNT];
    if (index === TRACE_CAPS.logs) return;
    this.#fields[LOG_LENGTHS + index] = this.#logText.write(line, index * LINE_BYTES, LINE_BYTES, 'utf16le');
    this.#fields[LOG_COUNT]++;
  }

  /** What the latest decision has logged. */
  logs(): string[] {
    return Array.from({ length: this.#fields[LOG_COUNT] }, (_, index) => {
      const start = index * LINE_BYTES;
      return this.#logText.toString('utf16le', start, start + this.#fields[LOG_LENGTHS + index]).toWellFormed();
    });
  }

  /** Undefined while the thread runs arena's own code. */
  whereabouts(): Whereabouts | undefined {
    if ((Atomics.load(this.#fields, BEATS) & 1) === 0) return undefined;
    const unit = this.#fields[UNIT];
    const team = this.#fields[TEAM] - 1;
    return { strategy: this.#fields[STRATEGY], ...(unit !== NONE && { unit }), ...(team !== NONE && { team }) };
  }

  /**
   * Calls `onHang` with a sentence when one call of a strategy has lasted `seconds`, which is never for 0, or has used up
   * its team's round time. The result ends the watch.
   */
  watch(seconds: number, onHang: (message: string) => void): () => void {
    const fields = this.#fields;
    const hangMs = seconds * 1000 || Infinity;
    const checkMs = Math.min(LONGEST_CHECK_MS, Math.max(1, hangMs / CHECKS_PER_TIMEOUT));
    let lastBeats = 0;
    // It counts checks and not time, so that a suspended process or a sleeping laptop is not taken for a hang.
    let stillMs = 0;
    let queuedBeforeMs = 0;
    const timer = setInterval(() => {
      const beats = Atomics.load(fields, BEATS);
      const queuedNowMs = queuedMs(fields[THREAD_ID]);
      stillMs = beats === lastBeats ? stillMs + checkMs : 0;
      if (stillMs === 0) queuedBeforeMs = queuedNowMs;
      lastBeats = beats;
      const leftMs = fields[TIME_LEFT_MS] || Infinity;
      if ((beats & 1) === 0 || stillMs - (queuedNowMs - queuedBeforeMs) < Math.min(hangMs, leftMs)) return;
      clearInterval(timer);
      onHang(leftMs < hangMs ? outOfTime(fields[ROUND_TIME_MS] / 1000) : `It ran for more than ${seconds} s.`);
    }, checkMs);
    return () => clearInterval(timer);
  }
}
