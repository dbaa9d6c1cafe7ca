import type { UnitState } from '../core/figures.ts';
import type { Intervention } from '../core/intervention.ts';
import type { TraceLevel } from '../core/trace.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { DecisionBatch, Decision, Question } from './question.ts';
import type { AbilityState, Point, Strategy, View } from './strategy.ts';

/** With the strategies, all that decides a match's record. Plain data. */
export interface MatchInput {
  readonly scenario: Scenario;
  readonly seed: string;
  readonly interventions: readonly Intervention[];
  readonly trace: TraceLevel;
}

/** What a unit knew just before one decision, as plain data. */
export interface ViewSnapshot {
  readonly self: UnitState;
  readonly params: View['params'];
  readonly memory: unknown;
  readonly last: View['last'];
  readonly enemies: readonly UnitState[];
  readonly allies: readonly UnitState[];
  readonly crystals: readonly Point[];
  readonly abilities: readonly AbilityState[];
}

export interface MatchOptions {
  /** By name. The pawn is the engine's own. */
  readonly strategies: ReadonlyMap<string, Strategy>;
  /**
   * Finds the line, as `my-bot.ts:12`, to record with a strategy's failure: from what it threw, or without an
   * `error` for an illegal action.
   */
  readonly locate?: (strategy: string, error?: unknown) => string | undefined;
  /** Reports one unit's view as it decides in one round. */
  readonly probe?: { readonly round: number; readonly unit: number; report(view: ViewSnapshot): void };
  /** Shares out a simultaneous round's decisions, and returns them in the order of the questions. */
  readonly share?: (agenda: DecisionBatch, decideHere: (question: Question) => Decision) => Decision[];
}
