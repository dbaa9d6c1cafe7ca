import type { Change } from './changes.ts';
import type { Forfeit } from './forfeit.ts';
import type { Frame } from './frame.ts';
import type { Cell } from './grid.ts';
import type { Trace } from './trace.ts';

/** By action code. `none` is a unit that was gone before its turn, and `unknown` a decision that gave no action. */
export const ACTION_NAMES = ['none', 'idle', 'move', 'attack', 'ability', 'unknown'] as const;
export type ActionName = Exclude<(typeof ACTION_NAMES)[number], 'none'>;
export const NO_TURN = 0;
export const IDLE = 1;
export const MOVE = 2;
export const ATTACK = 3;
export const ABILITY = 4;
export const UNKNOWN = 5;

/** By result code. All from `FIRST_FAILURE` on are the reasons of failed actions. */
export const RESULT_NAMES = [
  'done',
  'lethal',
  'blocked',
  'cell-taken',
  'target-dead',
  'out-of-range',
  'actor-dead',
  'illegal',
  'error',
] as const;
export type FailureReason = Exclude<(typeof RESULT_NAMES)[number], 'done' | 'lethal'>;
export const DONE = 0;
/** An attack that killed its target. */
export const LETHAL = 1;
export const FIRST_FAILURE = 2;
/** The cell was not free when the unit decided. */
export const BLOCKED = 2;
/** The cell was free when the unit decided, and another got there first. */
export const CELL_TAKEN = 3;
export const TARGET_DEAD = 4;
export const OUT_OF_RANGE = 5;
/** In a simultaneous round, the unit was killed before its action ran. */
export const ACTOR_DEAD = 6;
/** The strategy's action was malformed or against the rules. */
export const ILLEGAL = 7;
/** The strategy threw, was out of fuel or had forfeited. */
export const ERROR = 8;

/** The engine's own whys. Codes past these index `Round.whys`. */
export const FIXED_WHYS = ['no-enemy', 'in-range', 'approach', 'sidestep', 'forest', 'unstated'] as const;
export const WHY_NO_ENEMY = 0;
export const WHY_IN_RANGE = 1;
export const WHY_APPROACH = 2;
export const WHY_SIDESTEP = 3;
export const WHY_FOREST = 4;

/** A row for each slot of the frame before the round. A `NO_TURN` row's other columns mean nothing. */
export interface Turns {
  count: number;
  action: Uint8Array;
  result: Uint8Array;
  why: Int32Array;
  /** Of the step made or tried; otherwise `NO_DIRECTION`. */
  direction: Uint8Array;
  /** A slot, which may be that of a unit born in this round, or `NO_UNIT`. */
  target: Int32Array;
  /** Of an attack that landed; otherwise 0. */
  damage: Int32Array;
}

/** The extra data of a turn that is more than a step or an attack. Few turns have any. */
export interface TurnDetail {
  readonly ability?: string;
  /** The cell that an ability or an illegal move aimed at. */
  readonly at?: Cell;
  /** How far a rewind asked to go back. */
  readonly rounds?: number;
  /** Energy paid and cooldown started, by an ability that worked. */
  readonly cost?: number;
  readonly cooldown?: number;
  /** Of an `illegal` or `error` failure. */
  readonly message?: string;
  /** The line that failed, as `my-bot.ts:12`. */
  readonly source?: string;
  /** What followed from the action, in order. */
  readonly changes?: readonly Change[];
}

/** What a team bot's plan left on record. */
export interface TeamPlan {
  readonly team: number;
  /** An index into `Stage.strategies`. */
  readonly strategy: number;
  readonly trace?: Trace;
  /** What the plan threw, and the line that threw it. */
  readonly message?: string;
  readonly source?: string;
}

export interface Rewind {
  readonly unit: number;
  /** The round whose end is restored. */
  readonly to: number;
  /** The world that results, whole, so that playback needs no history. */
  readonly frame: Frame;
}

export type Outcome = 'win' | 'draw' | 'limit' | 'stopped';

export interface Ending {
  readonly outcome: Outcome;
  readonly winner: number | null;
  /** For each team with a bot in QuickJS, in a match with fuel. */
  readonly fuel?: readonly TeamFuel[];
}

export interface TeamFuel {
  readonly team: number;
  /** The steps that it took in the whole match. */
  readonly used: number;
  /** The most of one round's fuel that it used, in percent and rounded up. */
  readonly peak: number;
}

/** Everything that happened in one round, as plain data. The engine writes it, and a replay stores it. */
export interface Round {
  readonly number: number;
  /** The signed 32-bit key of the round's draws, which fixes the order of turns. */
  readonly key: number;
  /** Before the turns: a fork's changes, the removal of teams that have forfeited, and the spawners' work. In round 0, the placement. */
  readonly opening: readonly Change[];
  readonly turns: Turns;
  /** The strategies' own whys, in any order. */
  readonly whys: readonly string[];
  /** Both by slot, in any order. */
  readonly details: ReadonlyMap<number, TurnDetail>;
  readonly traces: ReadonlyMap<number, Trace>;
  /** After the turns: springs, buffs that end, new crystals. */
  readonly closing: readonly Change[];
  readonly rewind?: Rewind;
  /** The plans that traced or failed. Absent if there are none. */
  readonly plans?: readonly TeamPlan[];
  /** The bots that failed for good in this round. Absent if there are none. */
  readonly forfeits?: readonly Forfeit[];
}

/** A round, with the frames before and after it. */
export interface Transition {
  readonly before: Frame;
  readonly round: Round;
  readonly after: Frame;
}

export function createTurns(capacity: number): Turns {
  return {
    count: 0,
    action: new Uint8Array(capacity),
    result: new Uint8Array(capacity),
    why: new Int32Array(capacity),
    direction: new Uint8Array(capacity),
    target: new Int32Array(capacity),
    damage: new Int32Array(capacity),
  };
}

/** Readies `turns` for a round of `count` units, none of which has acted. Columns may be replaced. */
export function resetTurns(turns: Turns, count: number): void {
  if (turns.action.length < count) Object.assign(turns, createTurns(count + (count >> 2)));
  else turns.action.fill(NO_TURN, 0, count);
  turns.count = count;
}

export function whyOf(round: Round, slot: number): string {
  const code = round.turns.why[slot];
  return code < FIXED_WHYS.length ? FIXED_WHYS[code] : round.whys[code - FIXED_WHYS.length];
}

/** The plan that a unit decided under, if one left a record. `slot` is the unit's in the frame before the round. */
export function planOf({ before: { units }, round }: Omit<Transition, 'after'>, slot: number): TeamPlan | undefined {
  if (!round.plans) return undefined;
  const forks = round.opening.filter((change) => change.type === 'strategy');
  const strategy = forks.findLast(({ unit }) => unit === units.id[slot])?.strategy ?? units.strategy[slot];
  return round.plans.find((plan) => plan.team === units.team[slot] && plan.strategy === strategy);
}

/** The turns that were taken, failed ones included. */
export function turnsTaken({ turns }: Round): number {
  let taken = 0;
  for (let slot = 0; slot < turns.count; slot++) if (turns.action[slot] !== NO_TURN) taken++;
  return taken;
}
