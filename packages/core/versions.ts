/** The layout of a replay's bytes. */
export const FORMAT_VERSION = 1;

/** The results of play, the built-in strategies' choices included. */
export const RULES_VERSION = 2;
