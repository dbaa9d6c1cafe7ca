import type { StageTeam } from '../core/stage.ts';
import { getOrAdd } from './counts.ts';
import { labelOf, type Experiment } from './experiment.ts';
import { glimpseOf, Highlights, type Glimpse } from './highlights.ts';
import type { MatchRecord } from './match-record.ts';
import { Pairing } from './pairing.ts';
import { Tally } from './tally.ts';

/** Also what `--json` prints. It holds nothing of how or where the matches were played. */
export type Results = ReturnType<typeof resultsOf>;
export type VariantResults = Results['variants'][number];
export type Comparison = Results['comparisons'][number];

/** Takes every match of the batch, in order, and keeps none. */
export function resultsOf(experiment: Experiment, records: Iterable<MatchRecord>) {
  const { plan, variants } = experiment;
  const tallies = variants.map((variant) => new Tally(variant.teams));
  const overall = variants.length > 1 ? new Tally(pooledTeams(experiment)) : undefined;
  const highlights = new Highlights(experiment);
  const { comparisons, changes } = pairingsOf(experiment);
  const pairings = [...comparisons, ...changes.values()];
  const ofSeed: Glimpse[] = [];
  let [kept, withMistakes] = [0, 0];
  for (const record of records) {
    overall?.add(record);
    tallies[record.variant].add(record);
    highlights.add((ofSeed[record.variant] = glimpseOf(record)));
    if (record.variant === variants.length - 1) for (const pairing of pairings) pairing.add(ofSeed);
    if (record.kept) kept++;
    if (record.mistake) withMistakes++;
  }

  const summaries = tallies.map((tally) => tally.summary());
  return {
    name: plan.scenarios[0].name,
    rules: plan.rules,
    seeds: String(experiment.seeds),
    rotate: plan.rotate,
    strategies: plan.strategies,
    ...(overall?.summary() ?? summaries[0]),
    withMistakes,
    kept,
    variants: variants.map((variant, index) => ({
      label: labelOf(variant),
      set: Object.fromEntries(variant.point),
      strategy: variant.strategy,
      ...summaries[index],
      change: changes.has(index) ? { team: experiment.team, ...changes.get(index)!.change() } : undefined,
    })),
    comparisons: comparisons.map((pairing) => pairing.comparison()),
    watch: highlights.list(summaries),
  };
}

/** A team that takes the name of each variant's strategy goes by its number, or one would get the credit for all. */
function pooledTeams({ variants }: Experiment): StageTeam[] {
  const pooled = new Map<number, StageTeam>();
  for (const team of variants.flatMap(({ teams }) => teams)) {
    const { name, ...unnamed } = getOrAdd(pooled, team.team, () => team);
    if (name !== team.name) pooled.set(team.team, unnamed);
  }
  return [...pooled.values()].sort((a, b) => a.team - b.team);
}

/** A comparison pairs the two strategies at each point. A sweep alone pairs each later point with the first. */
function pairingsOf(experiment: Experiment) {
  const comparisons: Pairing[] = [];
  const changes = new Map<number, Pairing>();
  for (let index = 1; index < experiment.variants.length; index++) {
    if (!experiment.compare) changes.set(index, new Pairing(experiment, [0, index], { keepsSeeds: false }));
    else if (index % 2 === 1) comparisons.push(new Pairing(experiment, [index - 1, index], { keepsSeeds: true }));
  }
  return { comparisons, changes };
}
