// A decision's inputs and results as plain data, so that another thread can make it.
import type { Forfeit } from '../core/forfeit.ts';
import type { Frame } from '../core/frame.ts';
import type { Round, TeamPlan, TurnDetail } from '../core/round.ts';
import type { Trace } from '../core/trace.ts';
import type { View } from './strategy.ts';

/** How much of a decision's trace is kept. */
export type TraceRetention = 'all' | 'logs' | 'nothing';

/** A bot's action in the terms of a turn's row, checked against the world in which it was chosen. */
export interface Decision {
  action: number;
  result: number;
  /** As the bot gave it. */
  why: string;
  direction: number;
  /** A slot. */
  target: number;
  detail: { -readonly [Key in keyof TurnDetail]: TurnDetail[Key] } | undefined;
  /** What the children of a split are to remember. */
  memories: readonly [unknown, unknown] | undefined;
  trace: Trace | undefined;
}

/** What a bot said when it was asked about a recorded position. Its result is the one that it would have had there. */
export interface Answer extends Omit<Decision, 'memories'> {
  damage: number;
  /** Whether it is another action than the recorded one. */
  readonly differs: boolean;
}

/** What the bots that were asked said in one round. No replay stores it. */
export interface RoundAnswers {
  /** The slots of the positions that the question covers. */
  readonly asked: readonly number[];
  /** Those answers that the question wants to see. */
  readonly bySlot: ReadonlyMap<number, Answer>;
  readonly plans: readonly TeamPlan[];
  /** The bots that could not go on. The match's own forfeits are the recorded ones. */
  readonly forfeits: readonly Forfeit[];
}

export interface PlayedRound extends Round {
  /** Set if every strategy took its recorded action. */
  readonly answers?: RoundAnswers;
}

/** The round in which decisions are being made. */
export interface DecisionRound {
  readonly number: number;
  readonly key: number;
  /** The units in slots below this have a turn. */
  readonly actors: number;
}

/** The world of a simultaneous round, and the decisions to be made in it. */
export interface DecisionBatch {
  readonly round: DecisionRound;
  readonly frame: Frame;
  /** These three are copies of the `World`'s. */
  readonly rewindFloor: number;
  readonly rewound: Map<number, View['rewound']>;
  readonly lastTurn: Uint8Array;
  readonly requests: readonly DecisionRequest[];
}

export interface DecisionRequest {
  readonly slot: number;
  readonly memory: unknown;
}

export interface DecisionReply {
  readonly decision: Decision;
  /** The unit's memory after the decision. */
  readonly memory: unknown;
}
