import { ArenaError } from '../core/errors.ts';
import type { BotSettings, BotSource } from './bot-source.ts';
import { parseStrategySpec } from './strategy-spec.ts';

export interface BotSpecs {
  /** Each `[NAME=]FILE`. */
  readonly strategies?: readonly string[];
  /** Each `NAME=COMMAND`. */
  readonly programs?: readonly string[];
}

/** Reads and compiles users' bots. None of their code runs yet. */
export async function readBots({ strategies = [] }: BotSpecs, settings: BotSettings): Promise<BotSource[]> {
  const named = strategies.map(parseStrategySpec);
  for (const { name, file } of named) {
    const first = named.find((other) => other.name.toLowerCase() === name.toLowerCase())!;
    if (first.file === file) continue;
    const problem = `${first.file} and ${file} are both named "${name}".`;
    throw new ArenaError('strategy', problem, { file }, { kind: 'strategy-needs-name', file });
  }
  const distinct = new Map(named.map((strategy) => [strategy.name.toLowerCase(), strategy]));
  return Promise.all([...distinct.values()].map(({ name, file }) => readFileBot(name, file, settings)));
}

async function readFileBot(name: string, file: string, settings: BotSettings): Promise<BotSource> {
  if (settings.sandbox) throw new ArenaError('strategy', `${file} cannot run in the sandbox.`, { file });
  return (await import('./bundle.ts')).bundleStrategy(name, file, settings);
}
