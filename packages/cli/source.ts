// Turns the flags of `options.ts` into the library's source and options.
import { existsSync } from 'node:fs';
import { ArenaError, type Problem } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import type {
  ScenarioOptions,
  ScenarioSource,
  SourceOptions,
  StrategyOptions,
  WarningOptions,
} from '../library/options.ts';
import { describeProblem } from './advice.ts';
import type { ScenarioFlags, SourceFlags, StrategyFlags } from './options.ts';
import { note, warn } from './output.ts';

export function onWarning(message: string, warning?: Problem): void {
  warn(warning ? describeProblem(warning) : message);
}

export function strategyOptions(flags: StrategyFlags): StrategyOptions & WarningOptions {
  const { strategy, program, hangTimeout, sandbox, fuel, roundTime, forfeit, programMemory } = flags;
  return {
    strategies: strategy,
    programs: program,
    hangTimeout,
    sandbox,
    fuel,
    roundTime,
    forfeit,
    programMemory,
    onWarning,
  };
}

export function scenarioOptions(flags: ScenarioFlags): ScenarioOptions {
  return { ...strategyOptions(flags), set: flags.set, use: flags.use, rounds: flags.rounds };
}

export function sourceOptions(flags: SourceFlags): SourceOptions {
  return { ...scenarioOptions(flags), swap: flags.swap, seed: chooseSeed(flags.seed), trace: flags.trace };
}

/** The `[source]` argument, `--save` or `--generated`, of which there must be exactly one. */
export function sourceOf(file: string | undefined, { save, generated }: ScenarioFlags): ScenarioSource {
  const given = [file, save, generated].filter((each) => each !== undefined);
  if (given.length !== 1 && !isScriptName(file ?? '')) {
    const problem = given.length === 0 ? 'Name what to play' : 'Name only one thing to play';
    throw new ArenaError(
      'usage',
      `${problem}: a scenario file, a replay, or --save N. \`arena saves\` lists the saves.`,
    );
  }
  if (file !== undefined && /^\d+$/.test(file) && !existsSync(file))
    throw new ArenaError('usage', `There is no file "${file}". For a built-in scenario, write --save ${file}.`);
  return file ?? (generated ? { generated } : { save: save! });
}

/** The value of `--seed`. For `random`, picks one and says which. */
export function chooseSeed(flag: string | undefined): string | undefined {
  if (flag !== 'random') return flag;
  const seed = randomSeed();
  note(`Seed: ${seed}`);
  return seed;
}

export function randomSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}
