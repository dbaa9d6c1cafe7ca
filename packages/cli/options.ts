import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_FUEL, LIMITS } from '../core/limits.ts';
import { isScriptName } from '../core/script-name.ts';
import { formatCount } from '../core/text.ts';
import { TRACE_LEVELS, type TraceLevel } from '../core/trace.ts';
import { DEFAULT_PROGRAM_MEMORY_MB, DEFAULT_ROUND_SECONDS } from '../host/bot-source.ts';
import { DEFAULT_HANG_SECONDS } from '../host/heartbeat.ts';

export const DEFAULT_PORT = 7350;

export interface JsonFlag {
  readonly json?: boolean;
}

export interface ForceFlag {
  readonly force?: boolean;
}

export interface WatchFlag {
  readonly watch?: boolean;
}

export interface StrategyFlags {
  readonly strategy?: readonly string[];
  readonly program?: readonly string[];
  readonly hangTimeout?: number;
  readonly sandbox?: boolean;
  readonly fuel?: number;
  readonly roundTime?: number;
  readonly forfeit?: boolean;
  readonly programMemory?: number;
}

export interface ScenarioFlags extends StrategyFlags {
  readonly save?: string;
  readonly generated?: boolean;
  readonly rounds?: number;
  readonly set?: readonly string[];
  readonly use?: readonly string[];
}

export interface SourceFlags extends ScenarioFlags {
  readonly swap?: string;
  readonly seed?: string;
  readonly trace?: TraceLevel;
}

/** Parses a flag's value, as in `.option('--round <round>', '…', wholeNumber(0))`. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const bounds = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${formatCount(max)}`;
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number ${bounds}.`);
  };
}

/** Parses a flag that may be given many times. */
export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Parses the name of a replay to write. One that promises another format would fail only when someone opens it. */
export function replayName(text: string): string {
  if (/\.zip$/i.test(text))
    throw new InvalidArgumentError('This writes a replay (.rpl). `arena report` makes a zip of one.');
  if (isScriptName(text)) throw new InvalidArgumentError('This writes a replay (.rpl), not a strategy.');
  const [ending] = /\.(jsonl?|csv|ya?ml|html?|gif|png)$/i.exec(text) ?? [];
  if (ending === undefined) return text;
  throw new InvalidArgumentError(`This writes a replay (.rpl), not ${ending}. \`arena export\` converts one.`);
}

function seconds(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('Expected a number of seconds.');
}

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

export function forceOption(): Option {
  return new Option('--force', 'replace the output even if it is a file of your own');
}

export function watchOption(): Option {
  return new Option('--watch', 'run again whenever a file that it read is saved, until Ctrl-C');
}

export function useOption(): Option {
  return new Option('--use <team=name>', "give a strategy to a team's units (repeatable)").argParser(repeatable);
}

/** For every command that plays. `strategyOptions` reads them. */
export function withStrategyOptions(command: Command): Command {
  command
    .option('--strategy <[name=]file>', 'load a strategy from a .ts, .js or .py file (repeatable)', repeatable)
    .option('--program <name=command>', 'run any program as a strategy (repeatable)', repeatable)
    .option('--sandbox', "run other people's bots safely, with fuel, forfeits and granted abilities")
    .option('--forfeit', 'make a bot that hangs or crashes lose, instead of stopping the match');
  return withLimitOptions(command);
}

/** What a bot may use. */
export function withLimitOptions(command: Command): Command {
  return command
    .option('--fuel <steps>', `a sandboxed team's steps a round (default: ${DEFAULT_FUEL})`, wholeNumber(1))
    .option(
      '--round-time <seconds>',
      `the time that a team earns a round; 0 is no limit (default with forfeits: ${DEFAULT_ROUND_SECONDS})`,
      seconds,
    )
    .option(
      '--program-memory <mb>',
      `a sandboxed program's memory (default: ${DEFAULT_PROGRAM_MEMORY_MB})`,
      wholeNumber(1),
    )
    .option(
      '--hang-timeout <seconds>',
      `stop a decision that takes longer; 0 never does (default: ${DEFAULT_HANG_SECONDS})`,
      seconds,
    );
}

/** The `[source]` argument and the flags that shape its scenario. `sourceOf` and `scenarioOptions` read them. */
export function withScenarioOptions(
  command: Command,
  sourceHelp = 'a scenario file, or a replay to take the scenario and seed from',
): Command {
  command
    .argument('[source]', sourceHelp)
    .option('--save <number>', 'use a built-in scenario; `arena saves` lists them')
    .option('--generated', "use the seed's generated map, as a tournament does")
    .option('--rounds <count>', 'end after this many rounds', wholeNumber(0, LIMITS.rounds))
    .option('--set <path=value>', 'override a value, as in units.0.hp=500 (repeatable)', repeatable);
  return withStrategyOptions(command).addOption(useOption());
}

/** The same for one match, with its seed and trace level. */
export function withSourceOptions(command: Command, sourceHelp?: string): Command {
  const trace = new Option('--trace <level>', 'which decisions keep their details; auto leaves out armies');
  return withScenarioOptions(command, sourceHelp)
    .option('--swap <team,team>', "exchange two teams' strategies")
    .option('--seed <text>', 'the seed, or "random" to pick one (default: 1)')
    .addOption(trace.choices(TRACE_LEVELS));
}

/** The end of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  arena ${line}`).join('\n')}`;
}
