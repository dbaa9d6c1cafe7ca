import { killDeathRatio } from '../../../packages/core/figures.ts';
import type { ReplayReader, RoundRange, Summary, TeamSeries, TimelineMark } from '../../../packages/replay/replay.ts';
import { contains, percentOf } from './scale.ts';
import { scan } from './background.ts';

export const METRICS = ['alive', 'kills', 'kd'] as const;
export type Metric = (typeof METRICS)[number];
export type Samples = Pick<Summary, 'rounds' | 'teams'>;

/** A view up to this wide is charted from every round, in place of the summary's samples. */
export const EXACT_VIEW_ROUNDS = 2000;

const MOST_UNSTACKED_TEAMS = 3;

export function metricAt({ alive, kills, deaths }: TeamSeries, metric: Metric, sample: number): number {
  if (metric === 'kd') return killDeathRatio(kills[sample], deaths[sample]);
  return metric === 'alive' ? alive[sample] : kills[sample];
}

/** The last sample at or before a round. */
export function sampleAt(rounds: readonly number[], round: number): number {
  return Math.max(
    0,
    rounds.findLastIndex((sampled) => sampled <= round),
  );
}

/** An SVG path in a box of 100 by 100, with `top` at its upper edge. */
export function pathOf(points: readonly (readonly [round: number, value: number])[], view: RoundRange, top: number) {
  const placed = points.map(([round, value]) => [percentOf(view, round), 100 - (100 * value) / top]);
  return placed.map(([x, y], index) => `${index ? 'L' : 'M'}${x.toFixed(2)} ${y.toFixed(1)}`).join('');
}

/**
 * A shape for each team, from the last sample before the view to the first after it.
 * Many teams' counts are stacked as bands, since their lines would hide each other.
 */
export function chartOf({ rounds, teams }: Samples, metric: Metric, view: RoundRange) {
  const first = sampleAt(rounds, view.from);
  const shown = rounds.slice(first, sampleAt(rounds, view.to - 1) + 2);
  const isStacked = teams.length > MOST_UNSTACKED_TEAMS && metric !== 'kd';
  const floors = shown.map(() => 0);
  const edges = teams.map((team) =>
    shown.map((round, at) => {
      const value = floors[at] + metricAt(team, metric, first + at);
      if (isStacked) floors[at] = value;
      return [round, value] as const;
    }),
  );
  const top = edges.flat().reduce((most, [, value]) => Math.max(most, value), 1);
  const ground = shown.map((round) => [round, 0] as const);
  const shapes = edges.map((edge, index) => ({
    team: teams[index].team,
    line: pathOf(edge, view, top),
    area: pathOf([...edge, ...((isStacked && edges[index - 1]) || ground).toReversed()], view, top),
  }));
  return { top, isStacked, shapes };
}

/** The figures of the summary's teams in every round of a view. */
export async function exactSamples(replay: ReplayReader, summary: Samples, view: RoundRange, signal: AbortSignal) {
  const rounds: number[] = [];
  const column = (): number[] => [];
  const teams = summary.teams.map(({ team }) => ({ team, alive: column(), kills: column(), deaths: column() }));
  for await (const { round, after } of scan(replay, view, signal)) {
    rounds.push(round.number);
    for (const series of teams) {
      for (const name of ['alive', 'kills', 'deaths'] as const) series[name].push(after.teams[name][series.team]);
    }
  }
  return { rounds, teams };
}

/** The marks in a view, with those that would overlap gathered: `places` of them fit side by side. */
export function clusterMarks(marks: readonly TimelineMark[], view: RoundRange, places: number): TimelineMark[][] {
  const clusters: TimelineMark[][] = [];
  const reach = (view.to - view.from) / places;
  for (const mark of marks.filter(({ round }) => contains(view, round)).toSorted((a, b) => a.round - b.round)) {
    const open = clusters.at(-1);
    if (open && mark.round - open[0].round <= reach) open.push(mark);
    else clusters.push([mark]);
  }
  return clusters;
}
