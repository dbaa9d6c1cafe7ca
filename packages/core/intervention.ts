import type { Cell } from './grid.ts';
import type { StatName } from './stats.ts';

/** A change that a fork makes at the start of `round`. Unlimited vision is `null`. */
export type Intervention = { readonly round: number } & (
  | { readonly type: 'set'; readonly unit: number; readonly stat: StatName; readonly value: number | null }
  | { readonly type: 'place'; readonly unit: number; readonly at: Cell }
  | { readonly type: 'strategy'; readonly unit: number; readonly strategy: string }
  | { readonly type: 'remove'; readonly unit: number }
  | { readonly type: 'seed'; readonly seed: string }
);
