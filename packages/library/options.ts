// The options that several of the library's functions share. Each is named after the command's flag.
import type { Problem } from '../core/errors.ts';
import type { TraceLevel } from '../core/trace.ts';
import type { Strategy } from '../engine/strategy.ts';
import type { Scenario } from '../scenario/scenario.ts';

/** A list of files, each `[NAME=]FILE`, or a file or an object for each name. */
export type Strategies = readonly string[] | Readonly<Record<string, string | Strategy>>;

/** What to play: the path of a scenario file or a replay, a built-in scenario, the seed's generated map, or a loaded scenario. */
export type ScenarioSource = string | { readonly save: number | string } | { readonly generated: true } | Scenario;

export interface StrategyOptions {
  /** Your own strategies. */
  readonly strategies?: Strategies;
  /** The seconds that one decision of a strategy from a file may take. Default 5, and 0 for no limit. */
  readonly hangTimeout?: number;
  /** Bots that are programs, each `NAME=COMMAND`. */
  readonly programs?: readonly string[];
  /** A contest's rules, for other people's bots: the sandbox, fuel, forfeits and granted abilities. */
  readonly sandbox?: boolean;
  /** The steps that a sandboxed team gets each round, before its units' shares. Default 5,000,000. */
  readonly fuel?: number;
  /** The seconds that a team earns each round, and 0 for no limit. Default 2 with forfeits, and otherwise no limit. */
  readonly roundTime?: number;
  /** Makes a bot that cannot go on lose, instead of stopping the match. `sandbox` implies it. */
  readonly forfeit?: boolean;
  /** The megabytes that a sandboxed program may use. Default 256. */
  readonly programMemory?: number;
}

export interface WarningOptions {
  /** Called with each warning's text, and with its place and details where it has any. */
  readonly onWarning?: (message: string, warning?: Problem) => void;
}

/** For work that may take long. */
export interface TaskOptions<Progress> extends WarningOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface RoundProgress {
  readonly round: number;
  /** The round at which the work is expected to end. */
  readonly lastRound: number;
}

export interface FileProgress extends RoundProgress {
  readonly file: string;
}

export interface OutputOptions {
  /** The file to write. */
  readonly output: string;
  /** Replaces the output even if it is not a file of the same kind. */
  readonly force?: boolean;
}

export interface ScenarioOptions extends StrategyOptions, WarningOptions {
  /** Overrides of the scenario's values, each `PATH=VALUE`. */
  readonly set?: readonly string[];
  /** Strategies for whole teams, each `TEAM=NAME`. */
  readonly use?: readonly string[];
  /** Two teams that exchange their strategies, as in `'0,1'`. It applies after `use`. */
  readonly swap?: string;
  /** Ends the match after this many rounds. */
  readonly rounds?: number;
}

export interface SourceOptions extends ScenarioOptions {
  /** Default: that of the replay given as the source, or else `1`. */
  readonly seed?: string | number;
  readonly trace?: TraceLevel;
}
