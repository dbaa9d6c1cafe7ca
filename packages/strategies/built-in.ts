import type { Strategy } from '../engine/strategy.ts';

/** By name. The pawn is not among them: it is part of the rules, and the engine plays it. */
export const BUILT_IN_STRATEGIES: ReadonlyMap<string, Strategy> = new Map<string, Strategy>([]);
