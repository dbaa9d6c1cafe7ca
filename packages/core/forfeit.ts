export const FORFEIT_CAUSES = ['hang', 'crash', 'memory', 'fuel'] as const;
export type ForfeitCause = (typeof FORFEIT_CAUSES)[number];

/** A bot could not go on, and its team lost for it. The team leaves the board as the next round opens. */
export interface Forfeit {
  readonly team: number;
  readonly strategy: string;
  /** The round in which the bot failed. */
  readonly round: number;
  readonly cause: ForfeitCause;
  readonly message: string;
  /** The unit that was deciding. Absent if the bot failed before its first decision of the round, as in its plan. */
  readonly unit?: number;
}

/** The whole message of an `error` failure for want of fuel. A bot's own throw is never recorded with this message. */
export const OUT_OF_FUEL = 'out of fuel';

/** A team forfeits when it has run out of fuel in this many rounds. */
export const ROUNDS_OUT_OF_FUEL = 3;
