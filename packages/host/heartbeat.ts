export const DEFAULT_HANG_SECONDS = 5;

const CHECKS_PER_TIMEOUT = 20;
const LONGEST_CHECK_MS = 250;
const [BEATS, STRATEGY, ROUND, UNIT, FIELDS] = [0, 1, 2, 3, 4];
const NONE = -1;

/** Where a thread is in users' code. Without a round, the strategy's file is being loaded. */
export interface Whereabouts {
  /** An index into the thread's list of strategies. */
  readonly strategy: number;
  readonly round?: number;
  readonly unit?: number;
}

/** Shared memory in which a thread says whose code it runs, for another to read even when that code never returns. */
export class Heartbeat {
  readonly buffer: SharedArrayBuffer;
  readonly #fields: Int32Array;

  constructor(buffer = new SharedArrayBuffer(FIELDS * Int32Array.BYTES_PER_ELEMENT)) {
    this.buffer = buffer;
    this.#fields = new Int32Array(buffer);
  }

  enter(strategy: number, round = NONE, unit = NONE): void {
    this.#fields[STRATEGY] = strategy;
    this.#fields[ROUND] = round;
    this.#fields[UNIT] = unit;
    // The count is odd inside a strategy and even outside.
    Atomics.store(this.#fields, BEATS, (this.#fields[BEATS] + 1) | 1);
  }

  leave(): void {
    Atomics.store(this.#fields, BEATS, (this.#fields[BEATS] | 1) + 1);
  }

  /** Nothing while the thread runs arena's own code. */
  whereabouts(): Whereabouts | undefined {
    if ((Atomics.load(this.#fields, BEATS) & 1) === 0) return undefined;
    const [, strategy, round, unit] = this.#fields;
    return { strategy, ...(round !== NONE && { round }), ...(unit !== NONE && { unit }) };
  }

  /** Calls `onHang` when one call of a strategy has lasted `seconds`; never for 0. Returns what ends the watch. */
  watch(seconds: number, onHang: (where: Whereabouts) => void): () => void {
    if (seconds === 0) return () => {};
    const checkMs = Math.min(LONGEST_CHECK_MS, Math.max(1, (seconds * 1000) / CHECKS_PER_TIMEOUT));
    let lastBeats = 0;
    // Checks are counted instead of time, so that a suspended process or a sleeping laptop is no hang.
    let stillMs = 0;
    const timer = setInterval(() => {
      const where = this.whereabouts();
      const beats = Atomics.load(this.#fields, BEATS);
      stillMs = beats === lastBeats ? stillMs + checkMs : 0;
      lastBeats = beats;
      if (!where || stillMs < seconds * 1000) return;
      clearInterval(timer);
      onHang(where);
    }, checkMs);
    return () => clearInterval(timer);
  }
}
