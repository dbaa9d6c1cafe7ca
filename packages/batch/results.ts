import type { Forfeit } from '../core/forfeit.ts';
import type { StageTeam } from '../core/stage.ts';
import { getOrAdd } from './totals.ts';
import { labelOf, recordCommand, type Experiment } from './experiment.ts';
import { briefOf, Highlights, type MatchBrief, type Highlight } from './highlights.ts';
import type { MatchRecord } from './match-record.ts';
import { Pairing } from './pairing.ts';
import { rotationOf } from './input.ts';
import { MatchTotals } from './tally.ts';

/** Also what `--json` prints. It holds nothing of how or where the matches were played. */
export type Results = ReturnType<typeof resultsOf>;
export type VariantResults = Results['variants'][number];
export type Comparison = Results['comparisons'][number];

/** Takes every match of the batch, in order, and keeps none. */
export function resultsOf(experiment: Experiment, records: Iterable<MatchRecord>) {
  const { input, variants } = experiment;
  const tallies = variants.map((variant) => new MatchTotals(variant.teams));
  const overall = variants.length > 1 ? new MatchTotals(pooledTeams(experiment)) : undefined;
  const highlights = new Highlights(experiment);
  const { comparisons, changes } = pairingsOf(experiment);
  const pairings = [...comparisons, ...changes.values()];
  const repeats = variants.map(({ teams }) => new RepeatDetector(input.rotate ? teams.length : 1));
  const ofSeed: MatchBrief[] = [];
  const forfeits: (Forfeit & { readonly seed: string; readonly variant: number })[] = [];
  let [kept, withMistakes] = [0, 0];
  for (const record of records) {
    overall?.add(record);
    tallies[record.variant].add(record);
    repeats[record.variant].add(record);
    highlights.add((ofSeed[record.variant] = briefOf(record)));
    if (record.variant === variants.length - 1) for (const pairing of pairings) pairing.add(ofSeed);
    if (record.kept) kept++;
    if (record.mistake) withMistakes++;
    for (const forfeit of record.forfeits ?? [])
      forfeits.push({ seed: String(record.seed), variant: record.variant, ...forfeit });
  }

  const claims = variants.flatMap(({ abilityClaims }) => abilityClaims);
  const summaries = tallies.map((tally) => tally.summary());
  return {
    name: input.scenarios[0].name,
    rules: input.rules,
    seeds: String(experiment.seeds),
    rotate: input.rotate,
    strategies: input.strategies,
    ...(overall?.summary() ?? summaries[0]),
    sameMatch: repeats.every(({ isSameMatch }) => isSameMatch),
    withMistakes,
    forfeits,
    abilityClaims: [...new Map(claims.map((claim) => [JSON.stringify(claim), claim])).values()],
    kept,
    variants: variants.map((variant, index) => ({
      label: labelOf(variant),
      set: Object.fromEntries(variant.point),
      strategy: variant.strategy,
      ...summaries[index],
      sameMatch: repeats[index].isSameMatch,
      change: changes.has(index) ? { team: experiment.team, ...changes.get(index)!.change() } : undefined,
    })),
    comparisons: comparisons.map((pairing) => pairing.comparison()),
    watch: highlights.list(summaries),
  };
}

/** The same results, with the paths in their commands as they were typed. */
export function withFullPaths(experiment: Experiment, results: Results): Results {
  const asTyped = { ...experiment, showsFullPaths: true };
  const retype = (watch: readonly Highlight[]) =>
    watch.map((match) => ({ ...match, command: recordCommand(asTyped, { ...match, seed: Number(match.seed) }) }));
  const comparisons = results.comparisons.map((comparison) => ({ ...comparison, watch: retype(comparison.watch) }));
  return { ...results, comparisons, watch: retype(results.watch) };
}

/** Finds out whether all seeds of a variant end in the same round and state, apart from choosing the rotation. */
class RepeatDetector {
  readonly #firstByRotation = new Map<number, string>();
  #matches = 0;
  #differs = false;

  constructor(private readonly rotations: number) {}

  add({ seed, hash, rounds }: MatchRecord): void {
    if (this.#differs) return;
    this.#matches++;
    const ending = `${rounds} ${hash}`;
    const first = getOrAdd(this.#firstByRotation, rotationOf(seed, this.rotations), () => ending);
    this.#differs = hash === null || ending !== first;
  }

  get isSameMatch(): boolean {
    return !this.#differs && this.#matches > this.#firstByRotation.size;
  }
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
