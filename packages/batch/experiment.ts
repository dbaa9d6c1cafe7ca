import { join } from 'node:path';
import { arenaCommand } from '../core/shell.ts';
import type { StageTeam } from '../core/stage.ts';
import { rotationOf, type MatchKey, type Plan } from './plan.ts';
import type { Seeds } from './seeds.ts';
import type { GridPoint, Sweep } from './sweep.ts';

/** One of the scenarios that each seed is played on. */
export interface Variant {
  readonly point: GridPoint;
  /** The compared strategy that it gives the team. */
  readonly strategy?: string;
  readonly teams: readonly StageTeam[];
  /** What `arena record` takes to play it, but for the seed. */
  readonly recordWords: readonly string[];
}

/** A batch as its user asked for it. */
export interface Experiment {
  readonly plan: Plan;
  readonly seeds: Seeds;
  readonly sweeps: readonly Sweep[];
  /** With a comparison, each point of the grid has two: the old strategy's, then the new one's. */
  readonly variants: readonly Variant[];
  readonly compare?: readonly [old: string, new: string];
  /** The team whose wins a comparison or a sweep is judged by. */
  readonly team: number;
  readonly keepFolder?: string;
}

export function matchCount({ seeds, variants }: Experiment): number {
  return seeds.count * variants.length;
}

/** Matches go seed by seed, so any stretch of them costs about the same, and a seed's variants stand together. */
export function matchAt({ seeds, variants }: Experiment, index: number): MatchKey {
  return { seed: seeds.at(Math.floor(index / variants.length)), variant: index % variants.length };
}

export function indexOfMatch({ seeds, variants }: Experiment, { seed, variant }: MatchKey): number | undefined {
  const seedIndex = seeds.indexOf(seed);
  return seedIndex === undefined || variant >= variants.length ? undefined : seedIndex * variants.length + variant;
}

export function labelOf({ point, strategy }: Pick<Variant, 'point' | 'strategy'>): string {
  return [...point.map(([path, value]) => `${path}=${value}`), ...(strategy ? [strategy] : [])].join(' ');
}

function replayName({ variants }: Experiment, { seed, variant }: MatchKey): string {
  return variants.length > 1 ? `seed-${seed}-variant-${variant}.rpl` : `seed-${seed}.rpl`;
}

export function keptFile(experiment: Experiment, match: MatchKey): string {
  return join(experiment.keepFolder ?? '', replayName(experiment, match));
}

/** The whole command that records one match, from the folder in which the batch ran. */
export function recordCommand(experiment: Experiment, match: MatchKey): string {
  const { recordWords, teams } = experiment.variants[match.variant];
  const rotation = experiment.plan.rotate ? ['--set', `rules.rotate=${rotationOf(match.seed, teams.length)}`] : [];
  return arenaCommand('record', ...recordWords, ...rotation, '--seed', match.seed, '-o', replayName(experiment, match));
}
