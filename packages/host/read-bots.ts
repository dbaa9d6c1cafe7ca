import { ArenaError } from '../core/errors.ts';
import { isPythonName } from '../core/script-name.ts';
import type { BotSettings, BotSource } from './bot-source.ts';
import { ReadFiles } from './read-files.ts';
import { parseProgramSpec, parseStrategySpec } from './strategy-spec.ts';

export interface BotSpecs {
  /** Each `[NAME=]FILE`. */
  readonly strategies?: readonly string[];
  /** Each `NAME=COMMAND`. */
  readonly programs?: readonly string[];
}

/** Reads and compiles users' bots. None of their code runs yet. */
export async function readBots(
  { strategies = [], programs = [] }: BotSpecs,
  settings: BotSettings,
): Promise<BotSource[]> {
  const named = [
    ...strategies.map((spec) => ({ ...parseStrategySpec(spec), read: readFileBot })),
    ...programs.map(parseProgramSpec).map(({ name, command }) => ({ name, file: command, read: readProgram })),
  ];
  for (const { name, file, read } of named) {
    const first = named.find((other) => other.name.toLowerCase() === name.toLowerCase())!;
    if (first.file === file) continue;
    const problem = `${first.file} and ${file} are both named "${name}".`;
    throw new ArenaError(
      'strategy',
      problem,
      { file },
      read === readFileBot ? { kind: 'strategy-needs-name', file } : undefined,
    );
  }
  const distinct = new Map(named.map((strategy) => [strategy.name.toLowerCase(), strategy]));
  return Promise.all([...distinct.values()].map(({ name, file, read }) => read(name, file, settings)));
}

async function readFileBot(name: string, file: string, settings: BotSettings): Promise<BotSource> {
  ReadFiles.current?.add(file);
  if (isPythonName(file)) return (await import('./program-bots.ts')).readPythonBot(name, file, settings);
  if (settings.sandbox) return (await import('./sandbox-bundle.ts')).bundleForSandbox(name, file, settings);
  return (await import('./bundle.ts')).bundleStrategy(name, file, settings);
}

async function readProgram(name: string, command: string, settings: BotSettings): Promise<BotSource> {
  return (await import('./program-bots.ts')).readProgram(name, command, settings);
}
