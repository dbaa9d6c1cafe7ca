import type { Forfeit } from '../core/forfeit.ts';
import type { StageTeam } from '../core/stage.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { BotSource } from '../host/bot-source.ts';
import type { StrategyStamp } from '../replay/replay.ts';
import { GENERATED_MAPS } from '../scenario/generated-map.ts';
import { layOut } from '../scenario/layout.ts';
import type { LoadOptions } from '../scenario/load.ts';
import type { Scenario } from '../scenario/scenario.ts';

export const BATCH_LIMITS = { matches: 10_000_000, variants: 1000, groupSize: 256 } as const;

/** All that a thread or another machine needs to play any match of a batch. Plain data, with no code in it. */
export interface BatchInput extends Pick<MatchInput, 'interventions' | 'trace' | 'forfeit' | 'sandbox' | 'fuel'> {
  readonly rules: number;
  /** By variant. */
  readonly scenarios: readonly Scenario[];
  /** The same with two teams' strategies exchanged, if each seed is played that way too. */
  readonly swappedScenarios?: readonly Scenario[];
  /** By variant: set where each seed has a map of its own, which gets these changes. `scenarios` then has a sample. */
  readonly generatedMaps?: readonly (MapChanges | null)[];
  readonly strategies: readonly StrategyStamp[];
  readonly rotate: boolean;
  readonly hangSeconds: number;
  readonly roundSeconds?: number;
  /** Whether replays are wanted: of every match, or of those with an event that matches `where`. */
  readonly keep: boolean;
  readonly where?: string;
}

export type MapChanges = Pick<LoadOptions, 'set' | 'use' | 'swap' | 'rounds' | 'abilities'>;

/**
 * A batch's input with the code of its strategies, in the same order. It never leaves the process.
 * @internal
 */
export interface LoadedBatch {
  readonly input: BatchInput;
  readonly bundles: readonly BotSource[];
}

export interface MatchKey {
  readonly seed: number;
  readonly variant: number;
  readonly swapped?: true;
  /** A tournament's matches have both of these. */
  readonly id?: string;
  readonly seating?: Seating;
}

/** Who plays a tournament's match, and how. */
export interface Seating {
  /** For each team in order, the strategy that takes its seat. Null keeps the scenario's own. */
  readonly strategies: readonly (string | null)[];
  /** The seed of the match's dice. The key's `seed` only chooses a generated map. */
  readonly dice: string;
  /** Set if the match is played again for its replay: the forfeits to repeat without waiting. */
  readonly replayWith?: readonly Forfeit[];
}

/** Only the fields that name the match, without the rest of a record. */
export function keyOf({ seed, variant, swapped, id }: MatchKey): MatchKey {
  return { seed, variant, ...(swapped && { swapped }), ...(id && { id }) };
}

/** Before any rotation or seating, and only a sample of generated maps. Undefined if the batch has no such match. */
export function scenarioOf(input: BatchInput, { variant, swapped }: MatchKey): Scenario | undefined {
  return (swapped ? input.swappedScenarios : input.scenarios)?.[variant];
}

export function nameOf({ scenarios, generatedMaps }: BatchInput): string {
  return generatedMaps?.[0] ? GENERATED_MAPS.name : scenarios[0].name;
}

export function teamsOf(scenario: Scenario): StageTeam[] {
  return layOut(scenario).teams.map((team) => ({ team, ...scenario.teams[team] }));
}

/** Consecutive seeds give every team every starting cell equally often. */
export function rotationOf(seed: number, teamCount: number): number {
  return seed % Math.max(1, teamCount);
}
