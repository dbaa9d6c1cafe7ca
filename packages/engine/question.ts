import type { Frame } from '../core/frame.ts';
import type { TurnDetail } from '../core/round.ts';
import type { Trace } from '../core/trace.ts';
import type { Mind } from './mind.ts';

/** How much of a decision's trace is kept. */
export type TraceRetention = 'all' | 'logs' | 'nothing';

/** A call for one unit's decision. This and its answer are plain data, so another thread can take it. */
export interface Question {
  readonly round: number;
  readonly key: number;
  readonly slot: number;
  readonly mind: Mind;
  readonly keeping: TraceRetention;
}

export interface Decision {
  readonly intent: Intent;
  readonly memory: unknown;
  readonly trace: Trace | undefined;
}

/** A strategy's action in the terms of a turn's row, checked against the world in which it was chosen. */
export interface Intent {
  action: number;
  result: number;
  why: string;
  direction: number;
  /** A slot. */
  target: number;
  detail: { -readonly [Key in keyof TurnDetail]: TurnDetail[Key] };
  memories?: readonly [unknown, unknown];
}

/** A simultaneous round's snapshot and the decisions to be made on it, as plain data. */
export interface DecisionBatch {
  readonly frame: Frame;
  readonly rewindFloor: number;
  readonly questions: readonly Question[];
}
