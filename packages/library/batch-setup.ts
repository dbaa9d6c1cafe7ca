// Turns a batch's options into an experiment. Every option and variant is checked before a match is played.
import { basename, extname, resolve } from 'node:path';
import { labelOf, type Experiment, type RecordWord, type Variant } from '../batch/experiment.ts';
import { BATCH_LIMITS, type MapChanges } from '../batch/input.ts';
import { Seeds } from '../batch/seeds.ts';
import { findSwappedTeams, playAlike, seatsOf, withSwap } from '../batch/swap.ts';
import { gridOf, parseSweeps, type GridPoint } from '../batch/sweep.ts';
import { abilityClaims } from '../core/ability-claims.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import { isScriptName } from '../core/script-name.ts';
import { formatCount } from '../core/text.ts';
import { RULES_VERSION } from '../core/versions.ts';
import { setUpMatch } from '../engine/setup.ts';
import { DEFAULT_HANG_SECONDS } from '../host/heartbeat.ts';
import type { HostRunner } from '../host/runner.ts';
import { parseProgramSpec, parseStrategySpec } from '../host/strategy-spec.ts';
import { layOut } from '../scenario/layout.ts';
import { Mistake } from '../scenario/mistake.ts';
import { teamFinder } from '../scenario/resolve-teams.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { countInstances } from '../tools/contest.ts';
import { strategiesUsed } from '../tools/replay-input.ts';
import {
  isGenerated,
  loadSource,
  recordedIn,
  requireLists,
  requireUsed,
  splitStrategies,
  withRunner,
} from './match-setup.ts';
import type { ScenarioOptions, ScenarioSource, Strategies } from './options.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'compare-needs-team': object;
    'team-needs-variants': object;
    'where-needs-keep': object;
  }
}

/** The options that decide which matches a batch plays, and where they go. */
export interface ExperimentOptions extends Omit<ScenarioOptions, 'swap'> {
  /** Numbers and ranges, as in `'3,7,20..29'`, or a list of numbers. Default `'1..100'`. */
  readonly seeds?: string | readonly number[];
  /** Moves the teams through the starting cells, seed by seed. */
  readonly rotate?: boolean;
  /**
   * Plays each seed again with two teams' strategies exchanged, as in `'0,3'`. `true` takes the scenario's two teams,
   * or else the two that `use` and `team` name.
   */
  readonly swap?: boolean | string;
  /** Each is `PATH=A,B,C`. Several make a grid. */
  readonly sweep?: readonly string[];
  /** Two strategies for `team` to play on the same seeds, each a name or a file. */
  readonly compare?: readonly [old: string, next: string] | string;
  /** The number or name of the team that `compare` and `sweep` are about. */
  readonly team?: string | number;
  /** The `.json`, `.csv` and `.html` files to write. */
  readonly output?: string | readonly string[];
  /** The folder in which to keep the replays. */
  readonly keep?: string;
  /** A condition. Only the replays with a matching event are kept. */
  readonly where?: string;
  /** The file in which to save finished matches, and from which to resume. It is kept afterwards. */
  readonly journal?: string;
}

/** @internal */
export async function setUpBatch(source: ScenarioSource, given: ExperimentOptions) {
  const outputs = [given.output ?? []].flat();
  checkCombinations(given, outputs);
  const compared = given.compare === undefined ? undefined : readCompare(given.compare);
  const specs = [...new Set([...strategyFiles(given.strategies), ...(compared?.specs ?? [])])];
  const options = { ...given, strategies: specs, swap: undefined };
  const seeds = new Seeds(String(options.seeds ?? '1..100'));
  const sweeps = parseSweeps([options.sweep ?? []].flat());
  const sides = compared?.names ?? [undefined];
  const grid = gridOf(sweeps, sides.length);
  checkSize(seeds.count * grid.length * sides.length * (given.swap ? 2 : 1));

  const runner = await withRunner(options, async (opened) => opened, await recordedIn(source));
  const loadVariants = async (swap?: string) => {
    const variants = [];
    for (const point of grid)
      for (const side of sides) variants.push(await loadVariant(source, { ...options, swap }, runner, point, side));
    return variants;
  };
  const loaded = await loadVariants();
  for (const warning of new Set(loaded.flatMap(({ warnings }) => warnings))) options.onWarning?.(warning);
  requireUsed(runner, ...loaded);

  const [{ scenario, interventions, header }] = loaded;
  const pair = given.swap ? findSwappedTeams(scenario, given) : undefined;
  const swapped = pair && (await loadVariants(pair.join()));
  const swap = pair && swapped && seatsOf(pair, [...loaded, ...swapped]);
  const variants = loaded.map((own, index) => (swap ? withSwap(own, swapped[index].variant, swap) : own.variant));
  if (swapped?.every((other, index) => playAlike(other.scenario, loaded[index].scenario)))
    options.onWarning?.('The two teams play the same strategies, so exchanging them only repeats each match.');

  const changes = [pair, options.set, options.use, options.rounds, sweeps, compared?.names, compared && options.team];
  const experiment: Experiment = {
    input: {
      rules: RULES_VERSION,
      ...runner.rules,
      roundSeconds: options.roundTime,
      scenarios: loaded.map((each) => each.scenario),
      swappedScenarios: swapped?.map((each) => each.scenario),
      generatedMaps: isGenerated(source) ? loaded.map((each) => ({ ...each.changes, swap: pair?.join() })) : undefined,
      interventions,
      trace: header?.trace ?? 'auto',
      strategies: runner.stamps,
      rotate: options.rotate ?? false,
      hangSeconds: Math.min(options.hangTimeout ?? DEFAULT_HANG_SECONDS, Number.MAX_SAFE_INTEGER),
      keep: options.keep !== undefined,
      where: options.where,
    },
    seeds,
    sweeps,
    variants,
    swap,
    compare: compared?.names,
    team: findTeam(scenario, options.team),
    signatures: runner.signatures,
    keepFolder: options.keep,
    save: isSave(source) ? { number: Number(source.save), changes } : undefined,
  };
  const inputFiles = [...(typeof source === 'string' ? [source] : []), ...runner.files];
  return { experiment, bundles: runner.bundles, inputFiles, outputs };
}

/** Gives each strategy as `[NAME=]FILE`. */
export function strategyFiles(strategies: Strategies | undefined): string[] {
  const { specs, objects } = splitStrategies(strategies);
  if (objects.length === 0) return specs;
  const problem = "A batch plays on other threads, which an object cannot reach. Give the strategy's file.";
  throw optionError('strategies', objects[0].name, problem);
}

const isSave = (source: ScenarioSource) => typeof source !== 'string' && 'save' in source;

function checkCombinations(options: ExperimentOptions, outputs: readonly string[]): void {
  const { compare, team, sweep = [], where, keep, rotate, journal } = options;
  const refuse = (message: string, details?: ArenaError['details']) => {
    throw new ArenaError('usage', message, undefined, details);
  };
  requireLists(options);
  if (compare !== undefined && team === undefined)
    refuse('A comparison needs the team that plays the two strategies.', { kind: 'compare-needs-team' });
  if (team !== undefined && compare === undefined && sweep.length === 0)
    refuse('A team is named, but nothing is compared or swept.', { kind: 'team-needs-variants' });
  if (where !== undefined && keep === undefined)
    refuse('The condition chooses replays to keep, but no folder is given for them.', { kind: 'where-needs-keep' });
  if (journal !== undefined && outputs.some((file) => resolve(file) === resolve(journal)))
    refuse('The journal and an output need different names.');
  if (rotate && [sweep].flat().some((text) => /^\s*rules\.rotate\s*=/i.test(text)))
    throw optionError('rotate', undefined, 'It sets rules.rotate from each seed, so that cannot be swept too.');
}

/** Gives the names of the two strategies, and `[NAME=]FILE` for those that are files. */
function readCompare(compare: string | readonly string[]): { names: [string, string]; specs: string[] } {
  const sides = (typeof compare === 'string' ? compare.split(',') : compare).map((side) => side.trim());
  if (sides.length !== 2 || sides.includes(''))
    throw optionError('compare', String(compare), 'Expected two strategies, as in tracker,my-bot.ts.');
  const [oldStem, newStem] = sides.map((side) => basename(side, isScriptName(side) ? extname(side) : '').toLowerCase());
  // As in v1/bot.ts,v2/bot.ts, or tracker,tracker.ts.
  const namesClash = oldStem === newStem && sides[0] !== sides[1];
  const specs = sides.map((side, index) => {
    if (!isScriptName(side)) return undefined;
    return namesClash && !side.includes('=') ? `${['old', 'new'][index]}=${side}` : side;
  });
  const [old, next] = specs.map((spec, index) => (spec ? parseStrategySpec(spec).name : sides[index]));
  return { names: [old, next], specs: specs.filter((spec) => spec !== undefined) };
}

function checkSize(matches: number): void {
  if (matches <= BATCH_LIMITS.matches) return;
  const limit = formatCount(BATCH_LIMITS.matches);
  throw new ArenaError('limit', `That makes ${formatCount(matches)} matches, past the limit of ${limit} in a batch.`);
}

type VariantOptions = ExperimentOptions & { readonly strategies: readonly string[]; readonly swap?: string };

/** A variant is what `record` would play with a few more options, so the command in the results gives the same match. */
async function loadVariant(
  source: ScenarioSource,
  options: VariantOptions,
  runner: HostRunner,
  point: GridPoint,
  strategy?: string,
) {
  const swept = point.map((assignment) => labelOf({ point: [assignment] }));
  const given = strategy === undefined ? [] : [`${options.team}=${strategy}`];
  const own = { ...options, set: [...(options.set ?? []), ...swept], use: [...(options.use ?? []), ...given] };
  const { scenario, warnings, header } = await loadSource(source, runner, own).catch((error: unknown) => {
    if (!(error instanceof ArenaError)) throw error;
    const { name, value = '' } = error.place?.option ?? {};
    const blame = (option: { name: string; value: string }) =>
      ArenaError.at(error.code, error.problem, { ...error.place, option }, error.details);
    if (name === 'set' && swept.includes(value)) throw blame({ name: 'sweep', value });
    if (name === 'use' && given.includes(value)) throw blame({ name: 'compare', value: String(options.compare) });
    throw error;
  });
  if (options.rotate)
    blaming('rotate', undefined, () => layOut({ ...scenario, rules: { ...scenario.rules, rotate: 1 } }));
  const interventions = header?.interventions ?? [];
  const used = strategiesUsed({ scenario, interventions });
  const launched = runner.bundles.flatMap(({ kind, name }) => (kind === 'node' ? [] : name));
  if (launched.length > 0) countInstances({ scenario, interventions }, launched);
  const { stage } = setUpMatch(
    { scenario, interventions },
    new Map(runner.signatures.map((each) => [each.name, each])),
  );
  const variant: Variant = {
    point,
    strategy,
    teams: stage.teams,
    contenders: stage.teams,
    userStrategies: runner.stamps.map(({ name }) => name).filter((name) => used.has(name)),
    abilityClaims: abilityClaims(stage, runner.stamps),
    recordWords: recordWordsOf(source, own, used),
  };
  const changes: MapChanges = {
    set: own.set,
    use: own.use,
    rounds: own.rounds,
    abilities: own.sandbox ? 'granted' : undefined,
  };
  return { variant, scenario, interventions, warnings, header, changes };
}

function recordWordsOf(source: ScenarioSource, options: VariantOptions, used: ReadonlySet<string>): RecordWord[] {
  const each = (flag: string, values: readonly (string | number | undefined)[] = []) =>
    values.flatMap((value) => (value === undefined ? [] : [flag, String(value)]));
  const strategies = options.strategies.flatMap((spec) => {
    const { name, file } = parseStrategySpec(spec);
    return used.has(name) ? ['--strategy', { prefix: spec.slice(0, -file.length), path: file }] : [];
  });
  // A scenario that was given as an object has no file to name.
  const path = typeof source === 'string' ? source : 'SCENARIO';
  return [
    ...(isSave(source) ? each('--save', [source.save]) : [isGenerated(source) ? '--generated' : { prefix: '', path }]),
    ...strategies,
    ...each(
      '--program',
      options.programs?.filter((spec) => used.has(parseProgramSpec(spec).name)),
    ),
    ...each('--use', options.use),
    ...each('--set', options.set),
    ...each('--rounds', [options.rounds]),
    ...each('--hang-timeout', [options.hangTimeout]),
    ...(options.sandbox ? ['--sandbox'] : options.forfeit ? ['--forfeit'] : []),
    ...each('--fuel', [options.fuel]),
    ...each('--round-time', [options.roundTime]),
    ...each('--program-memory', [options.programMemory]),
  ];
}

function findTeam(scenario: Scenario, typed: string | number | undefined): number {
  const teams = layOut(scenario).teams;
  if (typed === undefined) return teams[0] ?? 0;
  return blaming('team', String(typed), () => {
    const team = teamFinder(scenario.teams)(String(typed), []);
    if (team === 'each' || !teams.includes(team)) throw new Mistake([], 'Name one team that has units or spawners.');
    return team;
  });
}

/** Reports a mistake that `check` finds as one in this option. */
function blaming<Result>(option: string, value: string | undefined, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw error instanceof Mistake ? optionError(option, value, error.problem) : error;
  }
}
