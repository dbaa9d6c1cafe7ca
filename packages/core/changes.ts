import type { Cell } from './grid.ts';
import type { BuffStat, CrystalStat, StatName, Stats } from './stats.ts';

/** Anything but a step or a plain attack that alters a frame. Units are named by id. */
export type Change =
  | { readonly type: 'spawner'; readonly spawner: number }
  | { readonly type: 'spent'; readonly spawner: number; readonly forfeit?: true }
  | Spawn
  /** An ability's hit. `damage` is the formula's value, even past the target's hp. */
  | { readonly type: 'damage'; readonly unit: number; readonly target: number; readonly damage: number }
  /** `amount` is what was really gained. Without `by`, a spring gave it. */
  | { readonly type: 'heal'; readonly unit: number; readonly amount: number; readonly by?: number }
  | { readonly type: 'teleport'; readonly unit: number; readonly to: Cell; readonly cause: 'ability' | 'fork' }
  | (BuffTerms & { readonly type: 'buff'; readonly by: number; readonly rounds: number })
  | (BuffTerms & { readonly type: 'expire' })
  | { readonly type: 'crystal'; readonly at: Cell; readonly stat: CrystalStat }
  | Pickup
  /** The unit leaves without a death. Its `children` follow as spawns. */
  | { readonly type: 'split'; readonly unit: number; readonly children: readonly [number, number] }
  | { readonly type: 'set'; readonly unit: number; readonly stat: StatName; readonly value: number }
  /** `strategy` is an index into `Stage.strategies`. */
  | { readonly type: 'strategy'; readonly unit: number; readonly strategy: number }
  /** The unit leaves without a death, by a fork's change or because its team has forfeited. */
  | { readonly type: 'remove'; readonly unit: number; readonly forfeit?: true }
  | { readonly type: 'seed'; readonly seed: string };

/** The new unit takes the frame's `nextId`. */
export interface Spawn {
  readonly type: 'spawn';
  readonly kind: number;
  readonly team: number;
  readonly at: Cell;
  readonly spawner?: number;
  /** A split's child has its parent's strategy and crystals, and these stats in place of its kind's. */
  readonly child?: { readonly parent: number; readonly stats: Stats };
}

export interface Pickup {
  readonly type: 'pickup';
  readonly unit: number;
  readonly at: Cell;
  readonly energy: number;
  readonly stat: CrystalStat;
  readonly amount: number;
}

export interface BuffTerms {
  readonly unit: number;
  readonly ability: string;
  readonly stat: BuffStat;
  readonly amount: number;
}
