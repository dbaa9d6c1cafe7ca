// A tournament's results: what `--json` prints, `results.json` holds and the site is made from.
// They hold no salt, no bot's source and no absolute path. Every name and message in them is a stranger's text.
import type { ForfeitCause } from '../core/forfeit.ts';
import type { FailureReason } from '../core/round.ts';
import type { SprtResult } from './sprt.ts';

/** Counts an entrant's comparisons: one for each rival entrant in each of its matches. */
export interface Score {
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

/** With more than two seats a match has several rivals, so the wins, draws and losses add up to more than `matches`. */
export interface Standing extends Score {
  readonly name: string;
  /** From 1. Equal ratings share a rank. */
  readonly rank: number;
  /** On the Elo scale with a mean of 0. `low` and `high` are its 95% interval. */
  readonly rating: number;
  readonly low: number;
  readonly high: number;
  readonly matches: number;
  readonly forfeits: number;
  /** Its matches that reached the round limit. */
  readonly limits: number;
  /** True if the results cannot tell it apart from the entrant in the next row. */
  readonly tiedWithNext: boolean;
}

export interface MapResults {
  /** Unique in the tournament. All generated maps count as one. */
  readonly name: string;
  readonly kind: 'generated' | 'save' | 'file';
  readonly matches: number;
  readonly limits: number;
  /** In the order of the standings. */
  readonly scores: readonly Score[];
  /** `wins` counts the matches in which the seat alone came first. */
  readonly seats: readonly { readonly team: number; readonly name: string; readonly wins: number }[];
  /** True if the seat tells more about who finishes ahead than the entrant does, by more than chance would give. */
  readonly seatMattersMore: boolean;
}

export interface Seat {
  readonly team: number;
  /** Null for a spare seat, which keeps the scenario's own strategies. */
  readonly entrant: string | null;
  /** From 1, with the round limit's tie-break applied. Equals share a place. */
  readonly place: number;
  readonly kills: number;
  readonly damage: number;
}

export interface MatchForfeit {
  readonly team: number;
  /** The entrant's name. */
  readonly strategy: string;
  readonly round: number;
  readonly cause: ForfeitCause;
  readonly message: string;
  readonly unit?: number;
}

export interface TournamentMatch {
  /** Names the match in every run of the tournament. With `--replay ID`, the same command adds its replay to the site. */
  readonly id: string;
  /** An index into `maps`. */
  readonly map: number;
  /** The seed's number, as in `--seeds`. */
  readonly seed: number;
  readonly seats: readonly Seat[];
  readonly rounds: number;
  /** How the match ended. At the `limit` the places still tell who is ahead. A `stopped` one has place 0 for all, and counts for nobody. */
  readonly outcome: 'win' | 'draw' | 'limit' | 'stopped';
  readonly forfeits: readonly MatchForfeit[];
  /** If it is kept: its path from the site's folder, as in `replays/ID.rpl`. */
  readonly replay?: string;
}

/** Where to see something happen. */
export interface MatchMoment {
  /** The match's id. */
  readonly match: string;
  /** As in `TournamentMatch`. Absent only if the replay could not be kept. */
  readonly replay?: string;
  readonly round: number;
  readonly unit?: number;
}

export interface ForfeitSummary {
  readonly cause: ForfeitCause;
  /** That of the moment's match. */
  readonly message: string;
  readonly matches: number;
  readonly moment: MatchMoment;
}

/** Failed turns with one reason and source line. */
export interface FailureSummary {
  readonly reason: FailureReason;
  /** As in `bot.ts:12`. */
  readonly source?: string;
  /** That of the moment's turn. It is `OUT_OF_FUEL` for want of fuel. */
  readonly message?: string;
  /** Turns, or rounds for a plan that threw. */
  readonly count: number;
  readonly matches: number;
  readonly moment: MatchMoment;
}

export interface EntrantReport {
  readonly name: string;
  readonly kind: 'built-in' | 'script' | 'python' | 'program';
  /** Of its source. A built-in strategy has none. */
  readonly hash?: string;
  /** All turns of its units. */
  readonly turns: number;
  /** One for each cause. In this list and the next two, the most frequent come first. */
  readonly forfeits: readonly ForfeitSummary[];
  /** Throws, illegal actions and want of fuel: the five most frequent. */
  readonly errors: readonly FailureSummary[];
  /** The three most common other failures, such as a blocked move. */
  readonly failedActions: readonly FailureSummary[];
  /** Abilities that it declared, and that some seat of its did not grant. */
  readonly withheldAbilities: readonly string[];
  /**
   * Only in QuickJS. `mean` is the steps that it used a round, and `limit` what a team gets before its units' shares.
   * `peakPercent` is the most of one round's fuel that it used.
   */
  readonly fuel?: { readonly mean: number; readonly peakPercent: number; readonly limit: number };
}

export interface TournamentResults {
  /** Best first. */
  readonly standings: readonly Standing[];
  /** Entrants that do not load. */
  readonly rejected: readonly { readonly name: string; readonly message: string }[];
  /** How many matches the results hold, and how many of them this run had to play. */
  readonly matches: number;
  readonly played: number;
  /** The verdict is on `first`. */
  readonly sprt?: SprtResult & { readonly first: string; readonly elo0: number; readonly elo1: number };
  /** As in `1..4`. */
  readonly seeds: string;
  /** False with `--trusted`. */
  readonly sandbox: boolean;
  /** The cap on each entrant's opponents, if there is one. */
  readonly opponents?: number;
  /** The row's score against the column, both in the order of the standings. Null where they did not meet. */
  readonly crossTable: readonly (readonly (Score | null)[])[];
  readonly maps: readonly MapResults[];
  /** In the order of the standings. */
  readonly entrants: readonly EntrantReport[];
  readonly matchList: readonly TournamentMatch[];
}

/** What the site is made from. Its writer gets a folder that already holds `results.json` and the kept replays. */
export interface SiteContent {
  readonly results: TournamentResults;
  /** By entrant. It is empty unless the sources were asked for. */
  readonly sources: ReadonlyMap<string, readonly { readonly name: string; readonly text: string }[]>;
}
