// Users' bots as plain data that can go to another thread, and what that thread makes of them.
import type { Stage } from '../core/stage.ts';
import type { Bot } from '../engine/bot.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { StrategyTraits } from '../engine/strategy.ts';
import type { Command } from '../programs/command.ts';
import type { StrategyStamp } from '../replay/replay.ts';
import type { SandboxCode } from '../sandbox/compiled.ts';
import type { MatchFuel } from '../sandbox/fuel.ts';
import { DEFAULT_HANG_SECONDS, type Heartbeat } from './heartbeat.ts';

export const DEFAULT_PROGRAM_MEMORY_MB = 256;
export const DEFAULT_ROUND_SECONDS = 2;

/** How the user wants bots to run. Unlike a match's rules, none of this is in a replay. */
export interface BotSettings {
  readonly sandbox: boolean;
  /** The longest that one decision may take. 0 for no limit. */
  readonly hangSeconds: number;
  /** As the user gave it. `roundSecondsOf` applies the default. */
  readonly roundSeconds?: number;
  readonly programMemoryMb: number;
  /** For an entrant that shares its folder with its rivals: a sandboxed bot may then import no other file. */
  readonly isSingleFile?: boolean;
}

/** What every kind of bot has. */
export interface BotFiles extends StrategyStamp {
  /** As the user gave it. */
  readonly file: string;
  /** Of the first source, in full. */
  readonly path: string;
  /** A `name` is relative to the first source and says nothing of this machine. */
  readonly sources: readonly { readonly name: string; readonly path: string; readonly text: string }[];
  readonly settings: BotSettings;
  /** Set if it came with a replay, and the user did not name it. */
  readonly isFromReport?: boolean;
}

/** A TypeScript or JavaScript bot with its imports, compiled to run in Node with the user's rights. */
export interface NodeBundle extends BotFiles {
  readonly kind: 'node';
  /** The `name` of the first source. */
  readonly entry: string;
  readonly code: string;
  readonly sourceMap: string;
}

/** A Python bot. The `sources` are all of it: it runs from their texts, with the Python of whatever machine plays it. */
export interface PythonSource extends BotFiles {
  readonly kind: 'python';
}

/** Any program. Its `file` is the command as the user gave it, and its `sources` are those of its files that are text. */
export interface ProgramSource extends BotFiles {
  readonly kind: 'program';
  readonly command: Command;
}

/** The same, compiled to run in QuickJS. */
export interface SandboxBundle extends BotFiles {
  readonly kind: 'quickjs';
  readonly code: SandboxCode;
}

export type BotSource = NodeBundle | SandboxBundle | PythonSource | ProgramSource;

/** Starts a bot that runs outside its thread's JavaScript. A thread has one for each such source. */
export interface BotLauncher {
  readonly traits: StrategyTraits;
  /** Set if its bots run on the match's own thread, which then keeps their time and is stopped when one hangs. */
  readonly sharesThread?: boolean;
  /** Called before each match. `count` is how many teams may play this bot in it. */
  prepare?(count: number): Promise<void>;
  /** See `MatchOptions.createBot`. */
  createBot(team: number, stage: Stage, input: MatchInput, fuel: MatchFuel): Bot;
}

/** What a launcher gets from its thread. */
export interface LaunchContext {
  /** Only a bot whose hang must cost the thread beats it. One that can be stopped alone keeps its own time. */
  readonly heartbeat: Heartbeat;
  /** The source's place in the list that the heartbeat's watcher has too. */
  readonly index: number;
  /** Whether to show what the bot prints as it loads. It is set for one thread only. */
  readonly print: boolean;
}

/** Every file that the bot was read from. */
export function pathsOf(source: BotSource): string[] {
  return (source.kind === 'program' ? source.command.files : source.sources).map(({ path }) => path);
}

/** Fills in the defaults. */
export function botSettings(given: Partial<BotSettings> = {}): BotSettings {
  const { sandbox = false, hangSeconds = DEFAULT_HANG_SECONDS, programMemoryMb = DEFAULT_PROGRAM_MEMORY_MB } = given;
  return { sandbox, hangSeconds, roundSeconds: given.roundSeconds, programMemoryMb, isSingleFile: given.isSingleFile };
}

/** The time that a team earns in each round. Unless it is given, only a match with forfeits has a limit. */
export function roundSecondsOf({ roundSeconds }: BotSettings, { forfeit }: Pick<MatchInput, 'forfeit'>): number {
  return (roundSeconds ?? (forfeit ? DEFAULT_ROUND_SECONDS : 0)) || Infinity;
}
