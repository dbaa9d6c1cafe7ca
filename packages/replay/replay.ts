import type { TeamFigures } from '../core/figures.ts';
import type { Forfeit } from '../core/forfeit.ts';
import type { Intervention } from '../core/intervention.ts';
import type { Moment } from '../core/moment.ts';
import type { Ending, Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { TraceLevel } from '../core/trace.ts';

/** Bytes that can be read at any place: a file, a Blob, an HTTP resource. */
export interface ByteSource {
  readonly sizeBytes: number;
  read(offsetBytes: number, lengthBytes: number): Promise<Uint8Array>;
}

/** Takes a replay's bytes piece by piece, and may keep each piece. */
export type ByteSink = (bytes: Uint8Array) => void;

/** What a replay stores to identify a user's strategy. */
export interface StrategyStamp {
  readonly name: string;
  /** The hash of its source, imports included. */
  readonly hash: string;
}

export interface RoundRange {
  readonly from: number;
  readonly to: number;
}

/** All the inputs that determine a match. */
export interface Header {
  readonly format: number;
  readonly rules: number;
  readonly seed: string;
  /** The resolved scenario. Playback never reads it, so it is unchecked until it is played again. */
  readonly scenario: unknown;
  readonly interventions: readonly Intervention[];
  readonly strategies: readonly StrategyStamp[];
  readonly trace: TraceLevel;
  /** Set when a bot that cannot go on forfeits, instead of stopping the match. */
  readonly forfeit?: true;
  /** Set when users' bots ran in the sandbox. */
  readonly sandbox?: true;
  /** What a sandboxed team got each round, before its units' shares. Absent if fuel was unlimited. */
  readonly fuel?: number;
  /** Set in a fork whose actions through this round were taken from its source, whatever its bots would have done. */
  readonly recordedThrough?: number;
  /** Set when the file keeps only these rounds of its match. */
  readonly clip?: RoundRange;
  /** The moment that a clip was cut for, as the end of a link. */
  readonly opensAt?: string;
}

/** Why a match was cut short. `round` is the one that did not finish. */
export interface Stop {
  readonly cause: 'interrupted' | 'hang' | 'crash';
  readonly round: number;
  readonly unit?: number;
  readonly strategy?: string;
  readonly message?: string;
  /** What the unfinished decision had logged. */
  readonly logs?: readonly string[];
}

export interface MatchResult extends Ending {
  /** The number of the last round. */
  readonly rounds: number;
  /** Turns taken in the rounds that the file holds. */
  readonly unitRounds: number;
  /** The hash of the last frame. */
  readonly hash: string;
  readonly teams: readonly TeamFigures[];
  readonly stop?: Stop;
  /** Those up to the last round, in the order in which they happened. Absent if there are none. */
  readonly forfeits?: readonly Forfeit[];
}

/** One team's figures at each of a summary's rounds. */
export interface TeamSeries {
  readonly team: number;
  readonly alive: readonly number[];
  readonly kills: readonly number[];
  readonly deaths: readonly number[];
}

export interface TimelineMark {
  readonly round: number;
  readonly type: 'first-blood' | 'elimination' | 'rewind' | 'strategy-error' | 'fork';
  readonly unit?: number;
  readonly team?: number;
}

/** Samples of the whole match for the timeline. Their number is bounded. */
export interface Summary {
  /** The sampled rounds, ascending. */
  readonly rounds: readonly number[];
  readonly teams: readonly TeamSeries[];
  readonly marks: readonly TimelineMark[];
}

/** A place in a replay. The transition that it gives is borrowed until it moves again: copy what you keep. */
export interface Cursor {
  /** Going to the next round is cheap. Rejects with `damaged` for a lost round, and `usage` for one out of range. */
  seek(round: number): Promise<Transition>;
}

export interface Integrity {
  /** Whether the file has its footer and every checksum holds. */
  readonly intact: boolean;
  /** A repaired file is intact, and still names the rounds that it lacks. */
  readonly lost: readonly RoundRange[];
  /** What is wrong, a sentence each. */
  readonly problems: readonly string[];
}

export interface ReplayReader {
  readonly header: Header;
  /** Where a report or a clip opens. For any other replay it names nothing. */
  readonly moment: Moment;
  readonly stage: Stage;
  /** The replay's own bytes, without the zip that it may have come in. */
  readonly source: ByteSource;
  readonly sizeBytes: number;
  readonly firstRound: number;
  readonly lastRound: number;
  /** If the file has no footer, this describes the last intact round, with the outcome `stopped`. */
  readonly result: MatchResult;
  /** Whether the file was closed with its footer. */
  readonly complete: boolean;
  /** The damage that was found while opening the file. `checkIntegrity` reads every chunk to find the rest. */
  readonly damage: Integrity;
  summary(): Promise<Summary>;
  cursor(): Cursor;
  /** Each round in turn, borrowed. Without `onLost`, a lost round rejects with `damaged`; with it, it is skipped. */
  transitions(options?: Partial<RoundRange> & { onLost?: (lost: RoundRange) => void }): AsyncIterable<Transition>;
  checkIntegrity(): Promise<Integrity>;
}
