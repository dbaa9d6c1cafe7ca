import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { AbilityClaim } from '../core/ability-claims.ts';
import { arenaCommand } from '../core/shell.ts';
import type { StageTeam } from '../core/stage.ts';
import type { StrategySignature } from '../scenario/scenario.ts';
import type { MatchRecord } from './match-record.ts';
import { rotationOf, scenarioOf, type MatchKey, type BatchInput } from './input.ts';
import type { Seeds } from './seeds.ts';
import type { GridPoint, Sweep } from './sweep.ts';

/** One of the scenarios that each seed is played on. */
export interface Variant {
  readonly point: GridPoint;
  /** The compared strategy that it gives the team. */
  readonly strategy?: string;
  readonly teams: readonly StageTeam[];
  /** The teams as the results name them. With a swap, its two teams go by the strategies that they start with. */
  readonly contenders: readonly StageTeam[];
  /** The names of the user's strategies that play in it. */
  readonly userStrategies: readonly string[];
  readonly abilityClaims: readonly AbilityClaim[];
  /** The arguments with which `arena record` plays it, apart from the seed. */
  readonly recordWords: readonly RecordWord[];
}

/** A path is kept apart from the rest of its argument, so that shared results can shorten it. */
export type RecordWord = string | { readonly prefix: string; readonly path: string };

/** A batch as its user asked for it. */
export interface Experiment {
  readonly input: BatchInput;
  readonly seeds: Seeds;
  readonly sweeps: readonly Sweep[];
  /** With a comparison, each point of the grid has two: the old strategy's, then the new one's. */
  readonly variants: readonly Variant[];
  readonly compare?: readonly [old: string, new: string];
  /** The team whose wins a comparison or a sweep is judged by. */
  readonly team: number;
  /** The two teams that exchange their strategies for each seed's second match. */
  readonly swap?: readonly [StageTeam, StageTeam];
  /** Of the built-in strategies and the user's. */
  readonly signatures: readonly StrategySignature[];
  readonly keepFolder?: string;
  /** Set if the scenario is a built-in save: its number, and the options that changed it. */
  readonly save?: { readonly number: number; readonly changes: unknown };
  /** Whether results show absolute paths as they were typed. Those that are written to a file never do. */
  readonly showsFullPaths?: boolean;
}

/** How many times each variant plays a seed. */
const seatingsOf = ({ swap }: Experiment) => (swap ? 2 : 1);

export function matchesPerSeed(experiment: Experiment): number {
  return experiment.variants.length * seatingsOf(experiment);
}

export function matchCount(experiment: Experiment): number {
  return experiment.seeds.count * matchesPerSeed(experiment);
}

/** Matches go seed by seed, so any stretch of them costs about the same, and a seed's matches stand together. */
export function matchAt(experiment: Experiment, index: number): MatchKey {
  const [perSeed, seatings] = [matchesPerSeed(experiment), seatingsOf(experiment)];
  const seed = experiment.seeds.at(Math.floor(index / perSeed));
  return { seed, variant: Math.floor((index % perSeed) / seatings), ...(index % seatings === 1 && { swapped: true }) };
}

export function indexOfMatch(experiment: Experiment, match: MatchKey): number | undefined {
  const seedIndex = experiment.seeds.indexOf(match.seed);
  if (seedIndex === undefined || !scenarioOf(experiment.input, match)) return undefined;
  return seedIndex * matchesPerSeed(experiment) + match.variant * seatingsOf(experiment) + (match.swapped ? 1 : 0);
}

/** Results follow the strategies, so in a swapped match each of the two teams counts for the other. */
export function contenderOf({ swap }: Experiment, { swapped }: MatchKey, team: number): number {
  if (!swap || !swapped) return team;
  const [first, second] = [swap[0].team, swap[1].team];
  return team === first ? second : team === second ? first : team;
}

/** Whether a record from another machine names a winner that its match had, and a replay only if one was wanted. */
export function isPossibleRecord({ variants, input }: Experiment, { variant, winner, kept }: MatchRecord): boolean {
  return (input.keep || !kept) && (winner === null || variants[variant].teams.some(({ team }) => team === winner));
}

export function labelOf({ point, strategy }: Pick<Variant, 'point' | 'strategy'>): string {
  return [...point.map(([path, value]) => `${path}=${value}`), ...(strategy ? [strategy] : [])].join(' ');
}

export function replayName({ variants }: Experiment, { seed, variant, swapped }: MatchKey): string {
  return `seed-${seed}${variants.length > 1 ? `-variant-${variant}` : ''}${swapped ? '-swapped' : ''}.rpl`;
}

export function keptFile(experiment: Experiment, match: MatchKey): string {
  return join(experiment.keepFolder ?? '', replayName(experiment, match));
}

/** A path as the results show it. */
export function shownPath({ showsFullPaths }: Experiment, path: string): string {
  if (showsFullPaths || !isAbsolute(path)) return path;
  return sharablePath(process.cwd(), path) ?? basename(path);
}

/** The relative path from a folder to a file. Undefined if it would spell out the absolute path or the home folder. */
export function sharablePath(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  const ancestor = resolve(folder, ...path.split(sep).filter((part) => part === '..'));
  const isInside = (outer: string, inner: string) => `${resolve(inner)}${sep}`.startsWith(join(outer, sep));
  const namesHome = isInside(homedir(), file) && !isInside(homedir(), ancestor);
  return isAbsolute(path) || ancestor === dirname(ancestor) || namesHome ? undefined : path;
}

/** The whole command that records one match, from the folder in which the batch ran. */
export function recordCommand(experiment: Experiment, match: MatchKey): string {
  const { recordWords, teams } = experiment.variants[match.variant];
  const rotation = experiment.input.rotate ? ['--set', `rules.rotate=${rotationOf(match.seed, teams.length)}`] : [];
  const swap = match.swapped ? ['--swap', experiment.swap!.map(({ team }) => team).join()] : [];
  const words = recordWords.map((word) =>
    typeof word === 'string' ? word : word.prefix + shownPath(experiment, word.path).replace(/^-/, './-'),
  );
  return arenaCommand(
    'record',
    ...words,
    ...rotation,
    ...swap,
    '--seed',
    match.seed,
    '-o',
    replayName(experiment, match),
  );
}
