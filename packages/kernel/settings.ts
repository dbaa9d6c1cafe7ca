// The numbers of one match. See engine/kernel.ts.
export declare const width: i32;
export declare const height: i32;
export declare const moves: i32;
export declare const patience: i32;
/** No forests and no crystals, so that a step need not look at its cell. */
export declare const isBare: bool;

export declare const rankBits: i32;
/** The rank that the teams share which can never have a second unit, or -1 if there are none. */
export declare const lonerRank: i32;
export declare const linesPerSheet: i32;
export declare const lineCount: i32;
export declare const wordsPerLine: i32;
export declare const heapRoom: i32;
