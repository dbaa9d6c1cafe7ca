import type { SprtResult } from '../tournament/sprt.ts';
import type { BatchProgress, JobsOption, RedisAccess } from './batch.ts';
import type { ScenarioOptions, TaskOptions } from './options.ts';

/** The options that decide which matches are played, and where they go. */
interface ContestOptions extends Pick<
  ScenarioOptions,
  'programs' | 'hangTimeout' | 'fuel' | 'roundTime' | 'programMemory' | 'set' | 'rounds'
> {
  /** Each is a scenario file, a save's number or `'generated'`, which is the default and gives each seed a map of its own. */
  readonly maps?: readonly (string | number)[];
  /** Numbers and ranges, as in `'3,7,20..29'`, or a list of numbers. Default `'1..4'`, and with `sprt` `'1..2000'`. */
  readonly seeds?: string | readonly number[];
  /** The most opponents that an entrant meets. Default: all. */
  readonly opponents?: number;
  /** Two leads in Elo. Two entrants play until the results say which of them the first one has. */
  readonly sprt?: readonly [elo0: number, elo1: number] | string;
  /** Runs the bots with your own rights and without fuel. */
  readonly trusted?: boolean;
  /** Repeats a contest. Default: the journal's salt, or a random one. */
  readonly salt?: string;
  /** The folder for the site. */
  readonly output?: string;
  /** The file with the salt and the finished matches. Default: the output's name with `.journal` added. */
  readonly journal?: string;
  /** The ids of further matches whose replays the site is to keep, or `'all'`. */
  readonly replays?: readonly string[];
  /** Publishes the bots' sources in the site. */
  readonly sources?: boolean;
}

export interface TournamentProgress extends BatchProgress {
  /** First the matches are played. Then those whose replays are kept are played again, and counted from 0. */
  readonly step: 'matches' | 'replays';
  /** How many entrants have loaded. */
  readonly entrants: number;
  /** The test so far. With one, `total` is the most matches that it may take. */
  readonly sprt?: SprtResult;
}

export interface TournamentOptions
  extends ContestOptions, JobsOption, Partial<RedisAccess>, TaskOptions<TournamentProgress> {
  /** Called if no worker has answered for a few seconds, with the strategies that one needs, each `NAME=FILE`. */
  readonly onWaiting?: (strategies: readonly string[]) => void;
  /** Called once the site is written, with the size of its whole folder. */
  readonly onSite?: (site: { readonly sizeBytes: number }) => void;
}
