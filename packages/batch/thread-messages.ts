import type { StrategyBundle } from '../host/strategy-module.ts';
import type { MatchKey, Plan } from './plan.ts';

/** A plan with the code of its strategies, in the same order. It never leaves the process. */
export interface LoadedPlan {
  readonly plan: Plan;
  readonly bundles: readonly StrategyBundle[];
}

export interface GroupRequest {
  /** Left out when it is that of the thread's last group. */
  readonly loaded?: LoadedPlan;
  readonly matches: readonly MatchKey[];
}

const [MATCH, ROUND, FIELDS] = [0, 1, 2];

/** How far a thread has got in its group. It is shared memory, so that it can be read once the thread is dead. */
export class Position {
  readonly #fields: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(FIELDS * Int32Array.BYTES_PER_ELEMENT)) {
    this.#fields = new Int32Array(buffer);
  }

  /** An index into the group. */
  get match(): number {
    return this.#fields[MATCH];
  }

  set match(index: number) {
    this.#fields[MATCH] = index;
  }

  get round(): number {
    return this.#fields[ROUND];
  }

  set round(round: number) {
    this.#fields[ROUND] = round;
  }
}
