import type { NamedAbility } from '../core/ability.ts';
import type { UnitState } from '../core/figures.ts';
import type { TerrainName } from '../core/grid.ts';
import type { ActionName, FailureReason } from '../core/round.ts';
import type { BuffStat, CrystalStat } from '../core/stats.ts';
import type { TraceValue } from '../core/trace.ts';
import type { ParamRange, Params } from '../scenario/scenario.ts';

/** A cell. Units, crystals and spawners are points too. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

interface Motive {
  /** A word or two for the record, such as `flee`. */
  readonly why?: string;
  /** The unit that it is after, or that unit's id. It must be in sight. */
  readonly target?: UnitState | number;
}

export type Action = Motive &
  (
    | { readonly type: 'idle' }
    | { readonly type: 'move'; readonly to: Point }
    | { readonly type: 'attack'; readonly target: UnitState | number }
    | {
        readonly type: 'ability';
        readonly name: string;
        /** Where a teleport goes. Damage needs a `target`; without one, a heal or a buff is for the user. */
        readonly at?: Point;
        /** How far a rewind goes back. Default: as far as the ability allows. */
        readonly rounds?: number;
        /** What a split's two children remember. Default: a copy each of the parent's memory. */
        readonly memories?: readonly [unknown, unknown];
      }
  );

/** Seeded chance. A unit's draws depend on the seed, the round and its id alone. */
export interface Dice {
  /** In [0, 1). */
  random(this: void): number;
  /** A whole number in [0, bound). */
  below(this: void, bound: number): number;
  /** True with this probability. */
  chance(this: void, probability: number): boolean;
  pick<Item>(this: void, items: readonly Item[]): Item | undefined;
}

export interface Candidate {
  readonly label?: string;
  readonly at?: Point;
  readonly unit?: number;
  /** Default: the sum of the terms. */
  readonly score?: number;
  readonly terms?: Readonly<Record<string, number>>;
  readonly chosen?: boolean;
}

/** Records the decision for the viewer and `explain`. Nothing here can change the match. */
export interface Tracer {
  /** An option that was weighed. Past the cap, the chosen and the best are kept. */
  candidate(this: void, candidate: Candidate): void;
  path(this: void, cells: readonly Point[], label?: string): void;
  /** Marks with values are drawn as a heat map. */
  mark(this: void, at: Point, about?: { readonly label?: string; readonly value?: number }): void;
  /** A named value, which `--where` can test. */
  value(this: void, name: string, value: TraceValue): void;
  note(this: void, text: string): void;
  /** Where `console.log` goes during a decision. */
  log(this: void, text: string): void;
}

export type AbilityState = NamedAbility & {
  /** Whether it can be used now: unlocked, cooled down and affordable. */
  readonly ready: boolean;
  readonly locked: boolean;
  /** Rounds until it has cooled down. */
  readonly wait: number;
};

export interface Path {
  /** From the first step to the goal. */
  readonly cells: readonly Point[];
  /** In rounds: 2 for a forest cell, 1 for any other. */
  readonly cost: number;
}

export interface PathOptions {
  /** Stop this near to the goal, as when closing to attack range. Default 0. */
  readonly within?: number;
  /** Plan as if units will have moved out of the way. Default false. */
  readonly throughUnits?: boolean;
  /** Give up after searching this many cells. Default: no limit. */
  readonly maxCells?: number;
}

/** What came of a search for a path. With the outcome `limit`, `maxCells` ran out and there may still be a way. */
export type PathSearch = { readonly cellsSearched: number } & (
  | { readonly outcome: 'found'; readonly path: Path }
  | { readonly outcome: 'no-way' | 'limit'; readonly path: undefined }
);

export interface ViewRules {
  readonly width: number;
  readonly height: number;
  readonly turns: 'sequential' | 'simultaneous';
  readonly moves: 4 | 8;
  readonly springHeal: number;
  /** Crystals that unlock level 2 abilities. */
  readonly unlockCrystals: number;
}

/**
 * What a unit knows when it decides. The map is known everywhere; units and crystals only in sight.
 * All but `memory` is a copy, so writing to it changes nothing. Do not keep a view for a later decision.
 */
export interface View<P extends Params = Params, Memory = unknown> extends ViewCalls {
  readonly round: number;
  readonly self: UnitState;
  readonly rules: ViewRules;
  readonly params: P;
  /** This unit's own data, kept between turns and put back by another unit's rewind. Plain data, maps and sets only. */
  memory: Memory;
  readonly dice: Dice;
  readonly trace: Tracer;
  /** What came of this unit's previous decision. */
  readonly last: { readonly action: ActionName; readonly failure?: FailureReason } | undefined;
  /** On its first decision after its own rewind: the round in which that happened, and the one whose end came back. */
  readonly rewound: { readonly round: number; readonly toRound: number } | undefined;
}

/** The questions that a unit and a plan ask in the same way. */
export interface SharedCalls {
  /** Off the map is `mountain`. */
  terrainAt(this: void, at: Point): TerrainName;
  /** What an attack of strength `atk` deals against `def`. */
  damage(this: void, atk: number, def: number): number;
  /** What is left of the team's fuel for this round. `Infinity` outside the sandbox. */
  fuel(this: void): number;
}

/** The questions that a unit can ask. Each works apart from its view too, as in `enemies.filter(view.inRange)`. */
export interface ViewCalls extends SharedCalls {
  /** Enemies in sight, nearest first, ties to the lowest id. In a crowd, a `limit` saves copying them all. */
  enemies(this: void, limit?: number): UnitState[];
  /** Teammates in sight, in the same order. */
  allies(this: void, limit?: number): UnitState[];
  nearestEnemy(this: void): UnitState | undefined;
  /** Undefined if the unit is dead or out of sight. */
  unit(this: void, id: number): UnitState | undefined;
  unitAt(this: void, at: Point): UnitState | undefined;
  /** Crystals in sight, nearest first. */
  crystals(this: void): (Point & { readonly stat: CrystalStat })[];
  /** Every spring on the map, nearest first. */
  springs(this: void): Point[];
  /** The spawners in sight that are not spent, nearest first. */
  spawners(this: void): (Point & { readonly team: number })[];

  /** Whether a unit could stand there, as far as this one can see. */
  isFree(this: void, at: Point): boolean;
  /** The passable cells one step from a point, taken or not. Default: from this unit. */
  neighbours(this: void, from?: Point): Point[];
  /** Euclidean. Default: from this unit. */
  distance(this: void, to: Point, from?: Point): number;
  inRange(this: void, at: Point): boolean;
  inSight(this: void, at: Point): boolean;
  /** The cheapest way to a goal. The goal's own cell may be taken. */
  pathTo(this: void, goal: Point, options?: PathOptions): Path | undefined;
  /** The same search, for a bot that needs to know why there is no path. */
  searchPath(this: void, goal: Point, options?: PathOptions): PathSearch;

  abilities(this: void): AbilityState[];
  ability(this: void, name: string): AbilityState | undefined;
  /** This unit's buffs, which its stats already include. */
  buffs(
    this: void,
  ): { readonly ability: string; readonly stat: BuffStat; readonly amount: number; readonly rounds: number }[];
}

/** What a strategy declares, wherever its code runs. */
export interface StrategyTraits<P extends Params = Params> {
  /** For its units where the scenario gives none. */
  readonly icon?: string;
  /** The parameters that a scenario may set, with their defaults. */
  readonly params?: P;
  /** Bounds on numeric parameters, checked when a scenario loads. */
  readonly ranges?: { readonly [Name in keyof P]?: ParamRange };
  /** Built-in or scenario abilities that its units have. */
  readonly abilities?: readonly string[];
}

export interface Strategy<P extends Params = Params, Memory = unknown> extends StrategyTraits<P> {
  /** Makes a new unit's memory. Default: an empty object. */
  memory?(): Memory;
  decide(view: View<P, Memory>): Action;
}

/** Gives a strategy its types: `view.params` follows `params`, and `view.memory` follows `memory`. */
export function defineStrategy<P extends Params = Params, Memory = Record<string, unknown>>(
  strategy: Strategy<P, Memory>,
): Strategy<P, Memory> {
  return strategy;
}

/** The view of a unit whose strategy plays as a team. */
export interface TeamView<P extends Params = Params, Memory = unknown, TeamMemory = unknown> extends View<P, Memory> {
  /** Shared by the plan and by all of the team's units that play this strategy. Plain data, maps and sets only. */
  teamMemory: TeamMemory;
}

/** What a plan knows: all that any of its units sees. All but `teamMemory` is a copy, and is good for this plan only. */
export interface Team<P extends Params = Params, TeamMemory = unknown> extends TeamCalls {
  readonly round: number;
  readonly rules: ViewRules;
  /** Those of its first unit. */
  readonly params: P;
  teamMemory: TeamMemory;
  /** The plan's own. Drawing from them changes no unit's draws. */
  readonly dice: Dice;
  /** It is kept even in an army, and shows with the decision of each of the plan's units. */
  readonly trace: Tracer;
}

/** The questions that a plan can ask. A plan stands on no cell, so its lists of units are in order of id. */
export interface TeamCalls extends SharedCalls {
  /** The units that it commands: those of its team that play this strategy. There is always at least one. */
  units(this: void): UnitState[];
  enemies(this: void): UnitState[];
  /** Teammates in sight that play another strategy. */
  allies(this: void): UnitState[];
  /** Undefined if the unit is dead or out of sight. */
  unit(this: void, id: number): UnitState | undefined;
  unitAt(this: void, at: Point): UnitState | undefined;
  crystals(this: void): (Point & { readonly stat: CrystalStat })[];
  /** Every spring on the map. */
  springs(this: void): Point[];
  /** The spawners in sight that are not spent. */
  spawners(this: void): (Point & { readonly team: number })[];

  /** Whether a unit could stand there, as far as any of the plan's units sees. */
  isFree(this: void, at: Point): boolean;
  inSight(this: void, at: Point): boolean;
  /** The passable cells one step from a point, taken or not. */
  neighbours(this: void, from: Point): Point[];
  /** Euclidean. */
  distance(this: void, to: Point, from: Point): number;
  /** The cheapest way to a goal from any cell, such as that of a unit. */
  pathTo(this: void, goal: Point, from: Point, options?: PathOptions): Path | undefined;
  searchPath(this: void, goal: Point, from: Point, options?: PathOptions): PathSearch;
}

export interface TeamStrategy<
  P extends Params = Params,
  Memory = unknown,
  TeamMemory = unknown,
> extends StrategyTraits<P> {
  /** Makes a new unit's memory. Default: an empty object. */
  memory?(): Memory;
  /** Makes the team's memory. Default: an empty object. */
  teamMemory?(): TeamMemory;
  /** Runs once a round, before any turn. It gives orders by writing to `team.teamMemory`. */
  plan?(team: Team<P, TeamMemory>): void;
  decide(view: TeamView<P, Memory, TeamMemory>): Action;
}

/** A registered symbol, as a strategy may have been defined with another copy of this module. */
const TEAM_MARK = Symbol.for('arena-replay.team');

/** As `defineStrategy`, for a strategy whose units share a memory and follow a plan. */
export function defineTeamStrategy<
  P extends Params = Params,
  Memory = Record<string, unknown>,
  TeamMemory = Record<string, unknown>,
>(strategy: TeamStrategy<P, Memory, TeamMemory>): TeamStrategy<P, Memory, TeamMemory> {
  return Object.assign(Object.isExtensible(strategy) ? strategy : { ...strategy }, { [TEAM_MARK]: true });
}

/** Whether it came from `defineTeamStrategy`. In any other strategy, `plan` and `teamMemory` are the user's own keys. */
export function isTeamStrategy(strategy: object | undefined): strategy is TeamStrategy {
  return strategy !== undefined && TEAM_MARK in strategy;
}
