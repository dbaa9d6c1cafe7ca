import type { Strategy } from '../engine/strategy.ts';
import { annealer } from './annealer.ts';
import { blinker } from './blinker.ts';
import { chaos } from './chaos.ts';
import { prophet } from './prophet/prophet.ts';
import { soldier } from './soldier.ts';
import { splitter } from './splitter.ts';
import { thief } from './thief.ts';
import { tracker } from './tracker.ts';

/** By name. The pawn is not among them: it is part of the rules, and the engine plays it. */
export const BUILT_IN_STRATEGIES: ReadonlyMap<string, Strategy> = new Map<string, Strategy>(
  Object.entries({ blinker, prophet, tracker, chaos, splitter, thief, annealer, soldier }),
);
