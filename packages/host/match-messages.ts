import type { MessagePort } from 'node:worker_threads';
import type { ErrorData } from '../core/errors.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchInput, ViewSnapshot } from '../engine/match-input.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { Step } from '../tools/match-runner.ts';
import type { StrategyTime } from './profile.ts';

export type MatchRequest =
  | { readonly type: 'describe' }
  | {
      readonly type: 'play';
      readonly input: MatchInput;
      readonly allowance: SharedArrayBuffer;
      readonly profile: boolean;
      readonly probe?: { readonly round: number; readonly unit: number };
      /** To the assistants that share the decisions. */
      readonly ports: readonly MessagePort[];
    };

export interface AssistRequest {
  readonly input: MatchInput;
  readonly port: MessagePort;
}

export type MatchReply =
  | { readonly type: 'signatures'; readonly signatures: readonly StrategySignature[] }
  | { readonly type: 'stage'; readonly stage: Stage }
  | { readonly type: 'step'; readonly step: Step }
  | { readonly type: 'view'; readonly view: ViewSnapshot }
  /** The thread is free again. */
  | { readonly type: 'over'; readonly times?: readonly StrategyTime[] }
  /** An `ArenaError`, whose class would not survive the crossing. The thread is free again. */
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
