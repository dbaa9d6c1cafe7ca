import type { NamedAbility } from './ability.ts';
import type { Cell } from './grid.ts';
import type { Stats } from './stats.ts';

export interface StageTeam {
  readonly team: number;
  readonly name?: string;
  /** `#rrggbb`. */
  readonly color?: string;
}

/** What a group's or a spawner's units have in common at birth. */
export interface UnitKind {
  readonly name?: string;
  readonly icon: string;
  /** An index into `Stage.strategies`. */
  readonly strategy: number;
  readonly stats: Stats;
  /** Granted by the scenario, beside those of its strategy. */
  readonly abilities: readonly string[];
}

export interface StageSpawner {
  readonly at: Cell;
  readonly team: number;
  readonly icon: string;
  readonly delay: number;
  /** -1 for no limit. */
  readonly count: number;
  /** An index into `Stage.kinds`. */
  readonly kind: number;
}

export interface StageStrategy {
  readonly name: string;
  /** Those that it gives to all of its units. With granted abilities there are none. */
  readonly abilities: readonly string[];
  /** With granted abilities, those that it declared, if any. They give its units nothing. */
  readonly declared?: readonly string[];
}

/** All that stays fixed through a match. With it, playback needs neither the scenario nor the engine. */
export interface Stage {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** A terrain code for each cell, row by row. */
  readonly terrain: Uint8Array;
  readonly turns: 'sequential' | 'simultaneous';
  readonly order: 'shuffled' | 'id';
  readonly moves: 4 | 8;
  /** The teams that exist, by ascending number. */
  readonly teams: readonly StageTeam[];
  readonly kinds: readonly UnitKind[];
  /** By id. */
  readonly spawners: readonly StageSpawner[];
  /** Every strategy that a unit has at any time. */
  readonly strategies: readonly StageStrategy[];
  /** Every ability that a unit has at any time. */
  readonly abilities: readonly NamedAbility[];
  /** Crystals that unlock level 2 abilities. */
  readonly unlockCrystals: number;
}
