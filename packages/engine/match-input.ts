import type { UnitState } from '../core/figures.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { Intervention } from '../core/intervention.ts';
import type { TeamFuel } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { TraceLevel } from '../core/trace.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Bot } from './bot.ts';
import type { DecisionBatch, DecisionReply, DecisionRequest } from './decision.ts';
import type { AbilityState, Point, Strategy, StrategyTraits, View } from './strategy.ts';
import type { TextHooks } from './tracer.ts';

/** This and the strategies decide every byte of a match's record. It is plain data. */
export interface MatchInput {
  readonly scenario: Scenario;
  readonly seed: string;
  readonly interventions: readonly Intervention[];
  readonly trace: TraceLevel;
  /** Whether a bot that cannot go on costs its team the match. Otherwise it stops the match. */
  readonly forfeit?: boolean;
  /** Whether users' bots run in the sandbox. */
  readonly sandbox?: boolean;
  /** What a sandboxed team gets each round, before its units' shares. Without it, fuel is unlimited. */
  readonly fuel?: number;
  /**
   * Forfeits to repeat without asking the bot: recorded ones, or a hang that cost the host a thread. One with a `unit`
   * happens at that unit's decision, and one without at the bot's first plan or decision of the round.
   */
  readonly knownForfeits?: readonly Forfeit[];
  readonly recordedActions?: RecordedActions;
}

/** A replay of the same match, whose actions are played in place of the strategies' own. Pawns always play by the rules. */
export interface RecordedActions {
  /** The replay's name, for messages. */
  readonly file?: string;
  /** The replay's bytes. */
  readonly replay: Uint8Array;
  /** Through this round every strategy takes its recorded action, and the bots are only asked, so that their memories grow. */
  readonly through?: number;
  /** The users' strategies that are not loaded, as the replay names them. */
  readonly absent: readonly { readonly name: string; readonly hash: string }[];
  /** Whether those go on with their recorded actions after `through`. Otherwise the match is refused when it needs one. */
  readonly repeatsAbsent?: boolean;
  /** The strategies to ask, each for one team or for all. Default: all that are loaded. */
  readonly asked?: readonly { readonly strategy: string; readonly team?: number }[];
  /** The strategies whose units have their recorded abilities from the scenario. */
  readonly withoutAbilities?: readonly string[];
  /** Which answers to give with each round. Default: none. */
  readonly question?: Question;
}

/** It covers every position, or those of one round or one unit, and wants to see the answers that differ. */
export interface Question {
  readonly round?: number;
  readonly unit?: number;
  /** It wants to see every answer. */
  readonly all?: boolean;
  /** It wants to see this position's answer in any case. */
  readonly focus?: { readonly round: number; readonly unit: number };
}

/** What a unit knew just before one decision, as plain data. */
export interface ViewSnapshot {
  readonly self: UnitState;
  readonly params: View['params'];
  readonly memory: unknown;
  /** Only a team bot's unit has one. */
  readonly teamMemory?: unknown;
  readonly last: View['last'];
  readonly enemies: readonly UnitState[];
  readonly allies: readonly UnitState[];
  readonly crystals: readonly Point[];
  readonly abilities: readonly AbilityState[];
}

export interface MatchOptions extends TextHooks {
  /** By name. The pawn is the engine's own. One that `createBot` plays needs only its traits. */
  readonly strategies: ReadonlyMap<string, Strategy | StrategyTraits>;
  /**
   * Makes the adapter of a strategy that runs outside this thread's JavaScript, once for each team that plays it.
   * Undefined leaves the strategy to the engine. What it throws ends the match, so a bot's failure to start belongs
   * in its first plan or decision.
   */
  readonly createBot?: (strategy: string, team: number, stage: Stage) => Bot | undefined;
  /** Gives a team an instance of its own, at its first decision. Undefined leaves it the one in `strategies`. */
  readonly instanceFor?: (strategy: string, team: number) => Strategy | undefined;
  /**
   * Finds the line, as `my-bot.ts:12`, to record with a strategy's failure: from what it threw, or without an
   * `error` for an illegal action.
   */
  readonly locate?: (strategy: string, error?: unknown) => string | undefined;
  /** What the sandboxed teams have used, for the ending of a match that had these forfeits. */
  readonly fuelUsed?: (forfeits: readonly Forfeit[]) => readonly TeamFuel[];
  /** Reports one unit's view as it decides in one round. */
  readonly probe?: { readonly round: number; readonly unit: number; report(view: ViewSnapshot): void };
  /** Shares a simultaneous round's decisions among threads, and returns the replies in the order of the requests. */
  readonly share?: (batch: DecisionBatch, decideHere: (request: DecisionRequest) => DecisionReply) => DecisionReply[];
}
