// Turns a source and options into a runner and a match, for every function that plays.
import { ArenaError, optionError } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import { TRACE_LEVELS } from '../core/trace.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { checkStrategy } from '../engine/check-strategy.ts';
import { isReplayName, openReplayFile, withReplayFile } from '../host/replay-file.ts';
import { createRunner, type HostRunner } from '../host/runner.ts';
import { readScenarioText } from '../host/scenario-file.ts';
import { hashOfSources } from '../core/source-hash.ts';
import type { Header } from '../replay/replay.ts';
import { GENERATED_MAPS, generatedMapText } from '../scenario/generated-map.ts';
import { checkScenario, loadScenario, type LoadedScenario } from '../scenario/load.ts';
import { findSave } from '../scenario/saves.ts';
import { contestRules } from '../tools/contest.ts';
import type { MatchRunner, UserStrategy } from '../tools/match-runner.ts';
import { inputOf, playableInput, strategiesUsed } from '../tools/replay-input.ts';
import type { ScenarioOptions, ScenarioSource, SourceOptions, Strategies, StrategyOptions } from './options.ts';

type RunnerOptions = StrategyOptions & { readonly signal?: AbortSignal };

export interface ResolvedMatch {
  /** The caller closes it. */
  readonly runner: HostRunner;
  readonly input: MatchInput;
  /** The files that the match was read from, which no output may replace. */
  readonly files: readonly string[];
}

/** A replay whose match is to be played again. */
export interface Recorded {
  readonly file: string;
  readonly header: Header;
}

/** It is read before any bot is loaded, as a sandboxed replay's bots must not run outside the sandbox even once. */
export async function recordedIn(source: ScenarioSource): Promise<Recorded | undefined> {
  if (typeof source !== 'string' || !isReplayName(source)) return undefined;
  return withReplayFile(source, async ({ header }) => ({ file: source, header }));
}

/** Only the caller's own `sandbox` lets a report's bots run. That its replay was sandboxed is not enough. */
export function takesBotsFrom({ file, header }: Recorded, { sandbox }: StrategyOptions): boolean {
  return sandbox === true && header.strategies.length > 0 && /\.zip$/i.test(file);
}

/** Loads the strategies. `signal` ends every match of this runner at once. The caller closes it. */
export async function openRunner(options: RunnerOptions = {}, recorded?: Recorded): Promise<HostRunner> {
  const { strategies, programs, hangTimeout, roundTime, programMemory, signal } = options;
  checkBotOptions(options);
  const { specs, objects } = splitStrategies(strategies);
  const rules = contestRules(options, recorded?.header, recorded?.file);
  if (rules.sandbox && objects.length > 0)
    throw optionError(
      'sandbox',
      undefined,
      `"${objects[0].name}" is an object, and only a file can run in the sandbox.`,
    );
  const settings = { hangSeconds: hangTimeout, roundSeconds: roundTime, programMemoryMb: programMemory };
  const report =
    recorded && takesBotsFrom(recorded, options) ? { ...recorded, strategies: recorded.header.strategies } : undefined;
  return createRunner({ strategies: specs, programs, objects, signal, rules, report, ...settings });
}

export function checkBotOptions({ hangTimeout, roundTime, fuel, programMemory, programs }: StrategyOptions): void {
  for (const [name, seconds] of Object.entries({ hangTimeout, roundTime }))
    if (seconds !== undefined && !(seconds >= 0))
      throw optionError(name, String(seconds), 'Expected a number of seconds.');
  for (const [name, count] of Object.entries({ fuel, programMemory }))
    if (count !== undefined && !(Number.isSafeInteger(count) && count >= 1))
      throw optionError(name, String(count), 'Expected a whole number of at least 1.');
  if (programs !== undefined && !Array.isArray(programs))
    throw optionError('programs', undefined, "It is a list, as in programs: ['rusher=./rusher'].");
}

/** Keeps a runner open for as long as `use` takes. */
export async function withRunner<Result>(
  options: RunnerOptions,
  use: (runner: HostRunner) => Promise<Result>,
  recorded?: Recorded,
): Promise<Result> {
  const runner = await openRunner(options, recorded);
  try {
    return await use(runner);
  } finally {
    runner.close();
  }
}

/** Separates the files, as `[NAME=]FILE`, from the objects. */
export function splitStrategies(strategies: Strategies = []): { specs: string[]; objects: UserStrategy[] } {
  if (Array.isArray(strategies)) {
    if (strategies.every((spec) => typeof spec === 'string')) return { specs: [...strategies], objects: [] };
    throw optionError('strategies', undefined, 'A list holds paths. Give objects by name, as in { sentry }.');
  }
  const specs: string[] = [];
  const objects: UserStrategy[] = [];
  for (const [name, given] of Object.entries(strategies)) {
    if (typeof given === 'string') specs.push(`${name}=${given}`);
    else {
      const strategy = checkStrategy(given, name);
      // An object has no source files, so the text of its `decide` stands in for them.
      objects.push({ name, strategy, hash: hashOfSources([String(Reflect.get(strategy, 'decide'))]) });
    }
  }
  return { specs, objects };
}

/** Loads the strategies and the source, and reports the scenario's warnings. */
export async function resolveMatch(
  source: ScenarioSource,
  options: SourceOptions & RunnerOptions = {},
): Promise<ResolvedMatch> {
  const { seed, trace, onWarning } = options;
  if (trace !== undefined && !TRACE_LEVELS.includes(trace))
    throw new ArenaError('usage', `"trace" is one of ${TRACE_LEVELS.join(', ')}.`);
  const recorded = await recordedIn(source);
  const runner = await openRunner(options, recorded);
  try {
    if (recorded && repeatsRecordedPast(recorded.header, options)) {
      const { file } = recorded;
      const { input } = await withReplayFile(file, (replay) =>
        inputOf(replay, runner, { file, rounds: options.rounds }),
      );
      requireUsed(runner, input);
      return { runner, input: { ...input, trace: trace ?? input.trace }, files: [file, ...runner.files] };
    }
    const { scenario, warnings, header, knownForfeits } = await loadSource(source, runner, options);
    for (const warning of warnings) onWarning?.(warning);
    const input: MatchInput = {
      scenario,
      seed: String(seed ?? header?.seed ?? 1),
      interventions: header?.interventions ?? [],
      trace: trace ?? header?.trace ?? 'auto',
      ...runner.rules,
      ...(String(seed ?? header?.seed) === header?.seed && { knownForfeits }),
    };
    requireUsed(runner, input);
    return { runner, input, files: [...(typeof source === 'string' ? [source] : []), ...runner.files] };
  } catch (error) {
    runner.close();
    throw error;
  }
}

/** Recorded actions fit only the match that they come from, and `loadSource` refuses them in any other. */
function repeatsRecordedPast(header: Header, { seed, set = [], use = [], swap }: SourceOptions): boolean {
  const isChanged = String(seed ?? header.seed) !== header.seed || set.length + use.length > 0 || swap !== undefined;
  return header.recordedThrough !== undefined && !isChanged;
}

/** Reads a source and checks it against the runner's strategies. `header` is set if the source is a replay. */
export async function loadSource(
  source: ScenarioSource,
  runner: MatchRunner,
  { set, use, swap, rounds, seed }: SourceOptions = {},
): Promise<Omit<LoadedScenario, 'doubts'> & Pick<MatchInput, 'knownForfeits'> & { readonly header?: Header }> {
  requireLists({ set, use });
  const abilities = runner.rules?.sandbox ? ('granted' as const) : undefined;
  const options = { strategies: runner.signatures, set, use, swap, rounds, abilities };
  if (typeof source !== 'string') {
    if (isGenerated(source)) return loadScenario(generatedMapText(String(seed ?? GENERATED_MAPS.sampleSeed)), options);
    if (!(source instanceof Object && 'save' in source)) return checkScenario(source, options);
    return loadScenario(findSave(source.save).text, { ...options, file: `save ${source.save}` });
  }
  const file = source;
  if (isScriptName(file))
    throw new ArenaError('usage', `${file} is code, not a scenario.`, { file }, { kind: 'script-as-scenario' });
  if (!isReplayName(file)) return loadScenario(await readScenarioText(file), { ...options, file });

  const replay = await openReplayFile(file);
  await replay.close();
  const { header } = replay;
  const { input, warnings } = playableInput(header, runner, {
    file,
    set,
    use,
    swap,
    rounds,
    forfeits: replay.result.forfeits,
  });
  return { scenario: input.scenario, warnings: [...warnings], header, knownForfeits: input.knownForfeits };
}

export function isGenerated(source: ScenarioSource): source is { readonly generated: true } {
  return source instanceof Object && 'generated' in source;
}

export function requireLists({ set = [], use = [] }: Pick<ScenarioOptions, 'set' | 'use'>): void {
  if (!Array.isArray(set) || !Array.isArray(use))
    throw new ArenaError('usage', `"set" and "use" are lists, as in set: ['units.0.hp=500'].`);
}

/**
 * Refuses a strategy file that no unit uses, since the match would silently play without it. Objects may go unused, as
 * a program often gives one set of them to all of its matches.
 */
export function requireUsed(runner: HostRunner, ...inputs: Pick<MatchInput, 'scenario' | 'interventions'>[]): void {
  const used = new Set(inputs.flatMap((input) => [...strategiesUsed(input)]));
  const strategy = runner.bundles.find(({ name, isFromReport }) => !used.has(name) && !isFromReport)?.name;
  if (strategy === undefined) return;
  const problem = `No unit uses the strategy "${strategy}".`;
  throw new ArenaError('strategy', problem, undefined, { kind: 'strategy-unused', strategy });
}
