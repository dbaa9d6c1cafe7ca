import type { MessagePort } from 'node:worker_threads';
import type { ErrorData } from '../core/errors.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchInput, MatchOptions, ViewSnapshot } from '../engine/match-input.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { Step } from '../tools/match-runner.ts';
import type { StrategyTime } from './profile.ts';

export interface PlayOptions extends Pick<MatchOptions, 'probe'> {
  /** Ends a match at once, even in the middle of a decision if that runs on another thread. */
  readonly signal?: AbortSignal;
  /** Times the decisions, and reports when the match is over. */
  readonly onProfile?: (times: readonly StrategyTime[]) => void;
  /** How many threads share a simultaneous round's decisions. Under a debugger, or with objects, there is only one. */
  readonly threads?: number;
}

export type MatchRequest =
  | { readonly type: 'describe' }
  | { readonly type: 'assist'; readonly input: MatchInput; readonly port: MessagePort }
  | {
      readonly type: 'play';
      readonly input: MatchInput;
      readonly allowance: SharedArrayBuffer;
      readonly profile: boolean;
      readonly probe?: { readonly round: number; readonly unit: number };
      /** The links to the threads that share the decisions. */
      readonly ports: readonly MessagePort[];
    };

export type MatchReply =
  | { readonly type: 'signatures'; readonly signatures: readonly StrategySignature[] }
  | { readonly type: 'stage'; readonly stage: Stage }
  | { readonly type: 'step'; readonly step: Step }
  | { readonly type: 'view'; readonly view: ViewSnapshot }
  /** The thread is free again. */
  | { readonly type: 'over'; readonly times?: readonly StrategyTime[] }
  /** An `ArenaError` was thrown. The thread is free again. */
  | { readonly type: 'refusal'; readonly error: ErrorData };

const ROUNDS_AHEAD = 8;
const [ROUNDS_LEFT, CANCELLED] = [0, 1];

/** Keeps the playing thread at most a few rounds ahead of the one that reads them, so that memory stays level. */
export class Allowance {
  readonly buffer: SharedArrayBuffer;
  readonly #fields: Int32Array;

  constructor(buffer?: SharedArrayBuffer) {
    this.buffer = buffer ?? new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT);
    this.#fields = new Int32Array(this.buffer);
    if (!buffer) this.#fields[ROUNDS_LEFT] = ROUNDS_AHEAD;
  }

  /** Blocks until another round may be played. False when no more are wanted. */
  take(): boolean {
    Atomics.wait(this.#fields, ROUNDS_LEFT, 0);
    Atomics.sub(this.#fields, ROUNDS_LEFT, 1);
    return Atomics.load(this.#fields, CANCELLED) === 0;
  }

  giveBack(): void {
    Atomics.add(this.#fields, ROUNDS_LEFT, 1);
    Atomics.notify(this.#fields, ROUNDS_LEFT);
  }

  cancel(): void {
    Atomics.store(this.#fields, CANCELLED, 1);
    this.giveBack();
  }
}
