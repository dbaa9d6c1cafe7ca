import type { StageTeam } from '../core/stage.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { BotSource } from '../host/bot-source.ts';
import type { StrategyStamp } from '../replay/replay.ts';
import { layOut } from '../scenario/layout.ts';
import type { Scenario } from '../scenario/scenario.ts';

export const BATCH_LIMITS = { matches: 10_000_000, variants: 1000, groupSize: 256 } as const;

/** All that a thread or another machine needs to play any match of a batch. Plain data, with no code in it. */
export interface BatchInput extends Pick<MatchInput, 'interventions' | 'trace' | 'forfeit' | 'sandbox' | 'fuel'> {
  readonly rules: number;
  /** By variant. */
  readonly scenarios: readonly Scenario[];
  /** The same with two teams' strategies exchanged, if each seed is played that way too. */
  readonly swappedScenarios?: readonly Scenario[];
  readonly strategies: readonly StrategyStamp[];
  readonly rotate: boolean;
  readonly hangSeconds: number;
  readonly roundSeconds?: number;
  /** Whether replays are wanted: of every match, or of those with an event that matches `where`. */
  readonly keep: boolean;
  readonly where?: string;
}

/** A batch's input with the code of its strategies, in the same order. It never leaves the process. */
export interface LoadedBatch {
  readonly input: BatchInput;
  readonly bundles: readonly BotSource[];
}

export interface MatchKey {
  readonly seed: number;
  readonly variant: number;
  readonly swapped?: true;
}

/** Only the fields that name the match, without the rest of a record. */
export function keyOf({ seed, variant, swapped }: MatchKey): MatchKey {
  return { seed, variant, ...(swapped && { swapped }) };
}

/** Before any rotation. Undefined if the batch has no such match. */
export function scenarioOf(input: BatchInput, { variant, swapped }: MatchKey): Scenario | undefined {
  return (swapped ? input.swappedScenarios : input.scenarios)?.[variant];
}

export function teamsOf(scenario: Scenario): StageTeam[] {
  return layOut(scenario).teams.map((team) => ({ team, ...scenario.teams[team] }));
}

/** Consecutive seeds give every team every starting cell equally often. */
export function rotationOf(seed: number, teamCount: number): number {
  return seed % Math.max(1, teamCount);
}
