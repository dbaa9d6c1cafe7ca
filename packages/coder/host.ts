// What the coder takes from its host, replay/codec/coder.ts. It takes no rule and no code from there: all that decides
// the meaning of a stored byte is written down in this folder, so that a change to the game cannot alter it.

/** The stage's settings. */
export declare const width: i32;
export declare const height: i32;
export declare const moves: i32;
export declare const isSimultaneous: bool;

/** A spawner's cell, as y × width + x. It throws if there is no such spawner. */
export declare function spawnerCell(spawner: i32): i32;

/** Throws the error for one of the faults below. It does not return. */
export declare function refuse(fault: i32): void;

export const ENDS_TOO_SOON = 0;
export const BAD_ODDS = 1;
export const COLUMN_TOO_LONG = 2;
export const NO_TARGET = 3;
export const UNKNOWN_TARGET = 4;
export const IMPOSSIBLE_TURN = 5;
export const STEP_OFF_MAP = 6;
