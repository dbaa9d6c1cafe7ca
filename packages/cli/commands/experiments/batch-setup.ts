import { labelOf, type Experiment, type Variant } from '../../../batch/experiment.ts';
import { BATCH_LIMITS, teamsOf } from '../../../batch/plan.ts';
import { Seeds } from '../../../batch/seeds.ts';
import { gridOf, parseSweeps, type GridPoint } from '../../../batch/sweep.ts';
import { ArenaError } from '../../../core/errors.ts';
import { formatCount, printable } from '../../../core/text.ts';
import { RULES_VERSION } from '../../../core/versions.ts';
import { DEFAULT_HANG_SECONDS } from '../../../host/heartbeat.ts';
import type { HostRunner } from '../../../host/runner.ts';
import { parseStrategySpec } from '../../../host/strategy-spec.ts';
import { layOut } from '../../../scenario/layout.ts';
import { Mistake } from '../../../scenario/mistake.ts';
import { teamFinder } from '../../../scenario/resolve-teams.ts';
import type { Scenario } from '../../../scenario/scenario.ts';
import { strategiesUsed } from '../../../tools/replay-input.ts';
import { warn } from '../../output.ts';
import { loadSource, runnerFor, requireOneSource, requireUsed } from '../../source.ts';
import { checkFlags, readCompare } from './batch-flags.ts';
import type { BatchFlags } from './batch.ts';

/** Checks every flag and every variant before a match is played. Prints the scenarios' warnings. */
export async function setUpBatch(file: string | undefined, given: BatchFlags) {
  requireOneSource(file, given);
  checkFlags(given);
  const compared = given.compare === undefined ? undefined : readCompare(given.compare);
  const flags = { ...given, strategy: [...new Set([...(given.strategy ?? []), ...(compared?.specs ?? [])])] };
  const seeds = new Seeds(flags.seeds);
  const sweeps = parseSweeps(flags.sweep ?? []);
  const arms = compared?.names ?? [undefined];
  const grid = gridOf(sweeps, arms.length);
  checkSize(seeds.count * grid.length * arms.length);

  const runner = await runnerFor(flags);
  runner.close();
  const loaded = [];
  for (const point of grid) for (const arm of arms) loaded.push(await loadVariant(file, flags, runner, point, arm));
  for (const warning of new Set(loaded.flatMap(({ warnings }) => warnings))) warn(warning);
  requireUsed(runner, ...loaded);

  const [{ scenario, interventions, header }] = loaded;
  const experiment: Experiment = {
    plan: {
      rules: RULES_VERSION,
      scenarios: loaded.map((each) => each.scenario),
      interventions,
      trace: header?.trace ?? 'auto',
      strategies: runner.stamps,
      rotate: flags.rotate ?? false,
      hangSeconds: Math.min(flags.hangTimeout ?? DEFAULT_HANG_SECONDS, Number.MAX_SAFE_INTEGER),
      keep: flags.keep !== undefined,
      where: flags.where,
    },
    seeds,
    sweeps,
    variants: loaded.map(({ variant }) => variant),
    compare: compared?.names,
    team: findTeam(scenario, flags.team),
    keepFolder: flags.keep,
  };
  return { experiment, runner, files: [...(file === undefined ? [] : [file]), ...runner.files] };
}

function checkSize(matches: number): void {
  if (matches <= BATCH_LIMITS.matches) return;
  const limit = formatCount(BATCH_LIMITS.matches);
  throw new ArenaError('limit', `That makes ${formatCount(matches)} matches, past the limit of ${limit} in a batch.`);
}

/** A variant is what `record` would play with a few more flags, which is what makes its printed command true. */
async function loadVariant(
  file: string | undefined,
  flags: BatchFlags,
  runner: HostRunner,
  point: GridPoint,
  strategy?: string,
) {
  const swept = point.map((assignment) => labelOf({ point: [assignment] }));
  const given = strategy === undefined ? [] : [`${flags.team}=${strategy}`];
  const own = { ...flags, set: [...(flags.set ?? []), ...swept], use: [...(flags.use ?? []), ...given] };
  const { scenario, warnings, header } = await loadSource(file, own, runner).catch((error: unknown) => {
    if (!(error instanceof ArenaError)) throw error;
    const renamed = [
      ...swept.map((set) => [`--set ${printable(set)}:`, `--sweep ${printable(set)}:`]),
      ...given.map((use) => [`--use ${printable(use)}:`, `--compare ${flags.compare} --team ${flags.team}:`]),
    ];
    const message = renamed.reduce((text, [inner, typed]) => text.replace(inner, () => typed), error.message);
    throw new ArenaError(error.code, message, error.place);
  });
  if (flags.rotate) blaming('--rotate', () => layOut({ ...scenario, rules: { ...scenario.rules, rotate: 1 } }));
  const interventions = header?.interventions ?? [];
  const recordWords = recordWordsOf(file, own, strategiesUsed({ scenario, interventions }));
  const variant: Variant = { point, strategy, teams: teamsOf(scenario), recordWords };
  return { variant, scenario, interventions, warnings, header };
}

function recordWordsOf(file: string | undefined, flags: BatchFlags, used: ReadonlySet<string>): string[] {
  const each = (flag: string, values: readonly (string | number | undefined)[] = []) =>
    values.flatMap((value) => (value === undefined ? [] : [flag, String(value)]));
  const specs = flags.strategy?.filter((spec) => used.has(parseStrategySpec(spec).name));
  return [
    ...(file === undefined ? each('--save', [flags.save]) : [file.replace(/^-/, './-')]),
    ...each('--strategy', specs),
    ...each('--use', flags.use),
    ...each('--set', flags.set),
    ...each('--rounds', [flags.rounds]),
    ...each('--hang-timeout', [flags.hangTimeout]),
  ];
}

function findTeam(scenario: Scenario, typed: string | undefined): number {
  const teams = layOut(scenario).teams;
  if (typed === undefined) return teams[0] ?? 0;
  return blaming(`--team ${typed}`, () => {
    const team = teamFinder(scenario.teams)(typed, []);
    if (team === 'each' || !teams.includes(team)) throw new Mistake([], 'Name one team that has units or spawners.');
    return team;
  });
}

function blaming<Result>(flag: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw error instanceof Mistake ? new ArenaError('usage', `${flag}: ${error.problem}`) : error;
  }
}
