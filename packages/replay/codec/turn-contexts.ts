import { NUMBER_CONTEXTS, SIGNED_CONTEXTS } from './range-coder.ts';

// Where each family of contexts starts in the one array that a chunk's turns share.

export const IRREGULAR = 0;
export const ATTACKS = IRREGULAR + 8 * 2;
export const KILLS = ATTACKS + 2 * 8;
export const SIDESTEPS = KILLS + 4;
export const STUCK = SIDESTEPS + 3 * 8 * 8;
export const VEERS = STUCK + 3 * 8;
export const VEERING = VEERS + 9;
export const FAILS = VEERING + 9 * 9 * 8;
export const FAILURE = FAILS + 8;

export const RETARGETS = FAILURE + 8 * 16;
export const GUESS_MISSES = RETARGETS + 2 * 8;
export const OFFSET = GUESS_MISSES + 8 * 4;

export const ACTION = OFFSET + 4 * SIGNED_CONTEXTS;
export const RESULT = ACTION + 8 * 8;
export const WHY = RESULT + 8 * 16;
export const TARGET_MODE = WHY + 8 * NUMBER_CONTEXTS;
export const TARGET_SLOT = TARGET_MODE + 8 * 4;
export const DIRECTION = TARGET_SLOT + NUMBER_CONTEXTS;
export const DAMAGE = DIRECTION + 10 * 16;
export const CONTEXTS = DAMAGE + SIGNED_CONTEXTS;
