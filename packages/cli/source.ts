import { existsSync } from 'node:fs';
import { ArenaError } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { createRunner, type HostRunner, type RunnerOptions } from '../host/runner.ts';
import { isReplayName, openReplayFile } from '../host/replay-file.ts';
import { readScenarioText } from '../host/scenario-file.ts';
import type { Header } from '../replay/replay.ts';
import { loadScenario } from '../scenario/load.ts';
import { findSave } from '../scenario/saves.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { MatchRunner } from '../tools/match-runner.ts';
import { playableInput, strategiesUsed } from '../tools/replay-input.ts';
import type { SourceFlags, StrategyFlags } from './options.ts';
import { note, warn } from './output.ts';

export interface Source {
  readonly runner: HostRunner;
  readonly input: MatchInput;
  /** The files that it was read from, which no output may replace. */
  readonly files: readonly string[];
}

type RunnerExtras = Omit<RunnerOptions, 'strategies' | 'hangSeconds'>;

/** Loads the strategies of `--strategy`. */
export function runnerFor(flags: StrategyFlags, extras: RunnerExtras = {}): Promise<HostRunner> {
  return createRunner({ ...extras, strategies: flags.strategy, hangSeconds: flags.hangTimeout });
}

/** The match that a command's SOURCE and flags describe. Prints the scenario's warnings. */
export async function resolveSource(
  file: string | undefined,
  flags: SourceFlags,
  extras?: RunnerExtras,
): Promise<Source> {
  requireOneSource(file, flags);
  const runner = await runnerFor(flags, extras);
  const { scenario, warnings, header } = await loadSource(file, flags, runner);
  for (const warning of warnings) warn(warning);
  const input: MatchInput = {
    scenario,
    seed: chooseSeed(flags.seed) ?? header?.seed ?? '1',
    interventions: header?.interventions ?? [],
    trace: flags.trace ?? header?.trace ?? 'auto',
  };
  requireUsed(runner, input);
  return { runner, input, files: [...(file === undefined ? [] : [file]), ...runner.files] };
}

export function requireOneSource(file: string | undefined, flags: SourceFlags): void {
  if (file !== undefined && isScriptName(file)) {
    const example = '--save 9 --strategy my-bot.ts --use 0=my-bot';
    throw new ArenaError('usage', `${file} is code, not a scenario. Load a strategy and give it a team: ${example}`);
  }
  if ((file === undefined) === (flags.save === undefined)) {
    const problem = file === undefined ? 'Name what to play' : 'Name only one thing to play';
    throw new ArenaError(
      'usage',
      `${problem}: a scenario file, a replay, or --save N. \`arena saves\` lists the saves.`,
    );
  }
  if (file !== undefined && /^\d+$/.test(file) && !existsSync(file))
    throw new ArenaError('usage', `There is no file "${file}". For a built-in scenario, write --save ${file}.`);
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

export async function loadSource(
  file: string | undefined,
  { save = '', set = [], use = [], rounds }: SourceFlags,
  runner: MatchRunner,
): Promise<{ scenario: Scenario; warnings: readonly string[]; header?: Header }> {
  const options = { strategies: runner.signatures, set, use, rounds };
  if (file === undefined) return loadScenario(findSave(save).text, { ...options, file: `save ${save}` });
  if (!isReplayName(file)) return loadScenario(await readScenarioText(file), { ...options, file });

  const replay = await openReplayFile(file);
  await replay.close();
  const { header } = replay;
  const { input, warnings } = playableInput(header, runner, { file, set, use, rounds });
  return { scenario: input.scenario, warnings, header };
}

/** Refuses a loaded strategy that no unit has, since the match would silently play without it. */
export function requireUsed(runner: MatchRunner, ...inputs: Pick<MatchInput, 'scenario' | 'interventions'>[]): void {
  const used = new Set(inputs.flatMap((input) => [...strategiesUsed(input)]));
  const unused = runner.stamps.find(({ name }) => !used.has(name));
  if (!unused) return;
  throw new ArenaError(
    'strategy',
    `No unit uses the strategy "${unused.name}". Give it to a team with --use 0=${unused.name}, ` +
      `or write "strategy: ${unused.name}" in the scenario.`,
  );
}
