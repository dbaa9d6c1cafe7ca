import type { BuffTerms, Pickup } from './changes.ts';
import type { TeamFigures } from './figures.ts';
import type { Cell } from './grid.ts';
import type { ActionName, FailureReason, TeamPlan } from './round.ts';
import type { CrystalStat, StatName } from './stats.ts';
import type { Trace } from './trace.ts';

interface Turn {
  unit: number;
  target?: number;
  why: string;
  trace?: Trace;
}

/** Each turn gives exactly one of these. */
export type TurnEvent = Readonly<
  { round: number } & Turn &
    (
      | { type: 'move'; from: Cell; to: Cell }
      /** `damage` is the formula's value, and `hp` what the target has left. */
      | { type: 'attack'; target: number; damage: number; hp: number }
      | { type: 'ability'; ability: string; cost: number; at?: Cell }
      | { type: 'idle' }
      | {
          type: 'fail';
          action: ActionName;
          reason: FailureReason;
          /** The cell that it tried to reach. */
          at?: Cell;
          ability?: string;
          message?: string;
          source?: string;
        }
    )
>;

export type WorldEvent = Readonly<
  { round: number } & (
    | { type: 'spawner'; spawner: number; team: number; at: Cell }
    | { type: 'spent'; spawner: number; forfeit?: true }
    | {
        type: 'spawn';
        unit: number;
        spawner?: number;
        parent?: number;
        team: number;
        at: Cell;
        hp: number;
        maxHp: number;
        atk: number;
        def: number;
        range: number;
        speed: number;
        /** Absent when unlimited. */
        vision?: number;
        energy: number;
        strategy: string;
        icon: string;
        name?: string;
      }
    | { type: 'death'; unit: number; by: number }
    | { type: 'damage'; unit: number; target: number; damage: number; hp: number }
    | { type: 'heal'; unit: number; amount: number; hp: number; by?: number }
    | { type: 'teleport'; unit: number; from: Cell; to: Cell; cause: 'ability' | 'fork' }
    | ({ type: 'buff'; by: number; rounds: number } & BuffTerms)
    | ({ type: 'expire' } & BuffTerms)
    | { type: 'crystal'; at: Cell; stat: CrystalStat }
    | Pickup
    | { type: 'split'; unit: number; children: readonly [number, number] }
    /** The world returns to the end of round `toRound`. */
    | { type: 'rewind'; unit: number; toRound: number }
    /** The next four are a fork's changes, but for a `remove` that is marked as a `forfeit`. Unlimited vision is `null`. */
    | { type: 'set'; unit: number; stat: StatName; was: number | null; value: number | null }
    | { type: 'strategy'; unit: number; was: string; strategy: string }
    | { type: 'remove'; unit: number; forfeit?: true }
    | { type: 'seed'; seed: string }
  )
>;

/** Closes each round. */
export interface RoundEvent {
  readonly round: number;
  readonly type: 'round';
  readonly hash: string;
  readonly teams: readonly TeamFigures[];
  /** What the team bots' plans traced or threw in this round. */
  readonly plans?: readonly (Omit<TeamPlan, 'strategy'> & { readonly strategy: string })[];
}

/** A line of the JSON Lines export, between its header and its result. */
export type MatchEvent = TurnEvent | WorldEvent | RoundEvent;

const TURN_TYPES: ReadonlySet<string> = new Set(['move', 'attack', 'ability', 'idle', 'fail']);

export function isTurnEvent(event: MatchEvent): event is TurnEvent {
  return TURN_TYPES.has(event.type);
}
