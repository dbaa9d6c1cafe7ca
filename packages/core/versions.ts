/** The version of the layout of a replay's bytes. */
export const FORMAT_VERSION = 1;

/** The version of how a match is played, the built-in strategies' choices included. */
export const RULES_VERSION = 2;
