import type { Ability } from '../core/ability.ts';
import type { Cell } from '../core/grid.ts';

export type ParamValue = number | string | boolean;
export type Params = Readonly<Record<string, ParamValue>>;

/** A unit as a group or a spawner describes it. */
export interface UnitTemplate {
  readonly name?: string;
  /** Default: its strategy's icon. */
  readonly icon?: string;
  readonly hp: number;
  readonly atk: number;
  readonly def: number;
  readonly range: number;
  readonly speed: number;
  /** Default: unlimited. */
  readonly vision?: number;
  readonly energy: number;
  readonly strategy: string;
  /** Only those that the scenario sets. The rest keep their strategy's defaults. */
  readonly params?: Params;
  /** Granted beside those of its strategy. */
  readonly abilities?: readonly string[];
  /** With granted abilities: the built-in strategy whose abilities it has. Absent: `strategy`. */
  readonly seat?: string;
}

export type Shape =
  | { readonly at: Cell }
  | { readonly line: { readonly from: Cell; readonly to: Cell } }
  | { readonly circle: { readonly center: Cell; readonly radius: number } }
  | { readonly diamond: { readonly center: Cell; readonly radius: number } }
  | { readonly rect: { readonly from: Cell; readonly to: Cell; readonly step: number } };

export type UnitGroup = Shape & UnitTemplate & { readonly team: number | 'each' };

export interface Spawner {
  readonly at: Cell;
  readonly icon?: string;
  readonly delay: number;
  /** -1 for no limit. */
  readonly count: number;
  readonly unit: UnitTemplate & { readonly team: number };
}

export interface Rules {
  readonly turns: 'sequential' | 'simultaneous';
  readonly order: 'shuffled' | 'id';
  readonly moves: 4 | 8;
  readonly maxRounds: number;
  readonly patience: number;
  readonly rotate: number;
  /** The hp that a spring gives each round. Default 10. */
  readonly springHeal: number;
  /** With `granted`, a unit has its seat's abilities and none that its strategy declares. Absent: `declared`. */
  readonly abilities?: 'declared' | 'granted';
}

export interface CrystalRules {
  /** New crystals a round, on average: 0.25 is a one-in-four chance. Default 0. */
  readonly rate: number;
  /** None appear while this many lie on the map. Default 8, at most 10,000. */
  readonly max: number;
  /** What taking one gives: `energy` (default 10), and either `atk` (default 3) or `vision` (default 1). */
  readonly energy: number;
  readonly atk: number;
  readonly vision: number;
  /** Crystals that unlock level 2 abilities. Default 3. */
  readonly unlock: number;
}

/** A checked scenario with its defaults filled in. It is plain JSON, and loads again as itself. */
export interface Scenario {
  readonly name: string;
  readonly description?: string;
  readonly map: { readonly width: number; readonly height: number; readonly rows?: readonly string[] };
  readonly rules: Rules;
  readonly crystals: CrystalRules;
  /** By team number. `color` is `#rrggbb`. */
  readonly teams: readonly { readonly name?: string; readonly color?: string }[];
  /** Those that the scenario defines or alters, each in full. They take the place of built-in ones of the same name. */
  readonly abilities: Readonly<Record<string, Ability>>;
  readonly units: readonly UnitGroup[];
  readonly spawners: readonly Spawner[];
}

export interface ParamRange {
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
}

/** What the loader must know of a strategy to check the units that name it. */
export interface StrategySignature {
  readonly name: string;
  /** The defaults. Absent when unknown, as for a strategy whose file is missing: then any parameter passes. */
  readonly params?: Params;
  readonly ranges?: Readonly<Record<string, ParamRange | undefined>>;
  readonly abilities?: readonly string[];
}

/** Round 0's placement, with taken cells skipped, `each` numbered and `rules.rotate` applied. */
export interface Layout {
  /** A terrain code for each cell, row by row. */
  readonly terrain: Uint8Array;
  /** Indexes into `Scenario.spawners` of those that were placed, by spawner id. */
  readonly spawners: readonly number[];
  /** Columns by unit id. `group` indexes `Scenario.units`. */
  readonly units: {
    readonly count: number;
    readonly group: Int32Array;
    readonly team: Uint16Array;
    readonly x: Uint16Array;
    readonly y: Uint16Array;
  };
  /** The numbers of the teams that exist, ascending. */
  readonly teams: readonly number[];
}
