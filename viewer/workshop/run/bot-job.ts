// The jobs that run users' bots, and their results.
import type { ForfeitCause } from '../../../packages/core/forfeit.ts';
import type { Ending, Transition } from '../../../packages/core/round.ts';
import type { AskedPosition } from '../../../packages/tools/ask.ts';
import type { ReportedBot } from '../../../packages/tools/report-sources.ts';
import type { Verdict } from '../../../packages/tools/verify.ts';

export type BotCode = ReportedBot;

/** A call of a bot. Its file loads in round 0, and a plan has no unit. */
export interface Whereabouts {
  readonly strategy: string;
  readonly round: number;
  readonly unit?: number;
  readonly seed?: string;
}

/** A call that ended without the bot's doing, and so has no line. */
export interface Breakdown extends Whereabouts {
  readonly cause: ForfeitCause;
}

export interface WithBots {
  readonly bots: readonly BotCode[];
  /** Makes the job a search for the line of a breakdown that it has had before. */
  readonly locate?: Breakdown;
}

/** A replay's bytes, and its name for messages. */
export interface ReplayBytes {
  readonly source: Uint8Array;
  readonly file: string;
}

export interface MatchSetup {
  /** A scenario file's text. */
  readonly scenario: string;
  /** The team that the first bot takes over. Without one, the scenario itself names its bots. */
  readonly team?: number;
  readonly seed: string;
}

export interface Position {
  readonly round: number;
  readonly unit: number;
}

export interface AskJob extends WithBots, ReplayBytes {
  readonly kind: 'ask';
  /** Its answer is sent as soon as it is known. */
  readonly focus?: Position;
  /** Otherwise the job ends with the focus. */
  readonly isWholeMatch: boolean;
}

export type PlayJob = WithBots & MatchSetup & { readonly kind: 'play' };
export type SeedsJob = WithBots & MatchSetup & { readonly kind: 'seeds'; readonly count: number };
export type VerifyJob = WithBots & ReplayBytes & { readonly kind: 'verify' };
export type BotJob = (WithBots & { readonly kind: 'load' }) | PlayJob | SeedsJob | AskJob | VerifyJob;

export interface Answer extends AskedPosition {
  /** The round as it would have gone with the answer. */
  readonly transition: Transition;
}

/** The throws or illegal actions of one line. The round, unit and message are those of the first. */
export interface Mistake extends Whereabouts {
  readonly source?: string;
  readonly message: string;
  count: number;
}

/** What the bots would do in the whole of a recorded match. */
export interface Survey {
  readonly asked: number;
  readonly differing: number;
  /** For each round that has any, the first position whose answer differs. */
  readonly differences: readonly Position[];
  readonly mistakes: readonly Mistake[];
  /** Set if a bot could not go on in this round, so that the later ones were not asked. */
  readonly stoppedIn?: number;
}

export interface SeedResult extends Pick<Ending, 'outcome'> {
  readonly seed: string;
  readonly isWon: boolean;
  readonly isForfeited: boolean;
  /** Whether the bot threw, or gave an illegal action. */
  readonly hasMistake: boolean;
  /** The last round and its state, which are alike if the seed changed nothing. */
  readonly end: string;
}

export interface BotResults {
  readonly load: undefined;
  readonly seeds: undefined;
  readonly ask: Survey;
  readonly verify: Verdict;
}

export interface BotNews {
  readonly answer?: Answer;
  readonly seed?: SeedResult;
  /** The job's first. */
  readonly breakdown?: Breakdown;
  /** In a search for a line: where the bot is now, as far as is known, and whether that is the last word. */
  readonly line?: { readonly source?: string; readonly isFinal: boolean };
}
