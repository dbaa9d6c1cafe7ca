import type { Forfeit } from '../core/forfeit.ts';
import type { StageTeam } from '../core/stage.ts';
import { getOrAdd } from './totals.ts';
import { contenderOf, labelOf, matchesPerSeed, recordCommand, type Experiment } from './experiment.ts';
import { briefOf, Highlights, type Highlight } from './highlights.ts';
import type { MatchRecord } from './match-record.ts';
import { Pairing } from './pairing.ts';
import { nameOf, keyOf, rotationOf, type MatchKey } from './input.ts';
import { isWithinNoise, PairedSample } from './statistics.ts';
import { MatchTotals } from './tally.ts';

/** Also what `--json` prints. It holds nothing of how or where the matches were played. */
export type Results = ReturnType<typeof resultsOf>;
export type VariantResults = Results['variants'][number];
export type Comparison = Results['comparisons'][number];

/** Takes every match of the batch, in order, and keeps none. */
export function resultsOf(experiment: Experiment, records: Iterable<MatchRecord>) {
  const { input, variants, swap } = experiment;
  const rivals = swap?.map(({ team }) => team);
  const tallies = variants.map(({ contenders }) => new MatchTotals(contenders, rivals));
  const overall = variants.length > 1 ? new MatchTotals(pooledTeams(experiment), rivals) : undefined;
  const seats = swap && new SeatTotals(swap);
  const highlights = new Highlights(experiment);
  const { comparisons, changes } = pairingsOf(experiment);
  const pairings = [...comparisons, ...changes.values()];
  const repeats = variants.map(({ teams }) => new RepeatDetector(input.rotate ? teams.length : 1));
  const forfeits: (Forfeit & Omit<MatchKey, 'seed'> & { readonly seed: string })[] = [];
  let [kept, withMistakes] = [0, 0];
  for (const byVariant of bySeed(experiment, records)) {
    seats?.addSeed(byVariant.flat());
    for (const [variant, played] of byVariant.entries()) {
      const credited = played.map((record) => byContender(experiment, record));
      overall?.addSeed(credited);
      tallies[variant].addSeed(credited);
      repeats[variant].addSeed(played);
      for (const record of credited) {
        if (record.kept) kept++;
        if (record.mistake) withMistakes++;
        for (const forfeit of record.forfeits ?? [])
          forfeits.push({ ...keyOf(record), seed: String(record.seed), ...forfeit });
      }
    }
    const briefs = byVariant.map((played) => played.map((record) => briefOf(experiment, record)));
    for (const brief of briefs.flat()) highlights.add(brief);
    for (const pairing of pairings) pairing.add(briefs);
  }

  const claims = variants.flatMap(({ abilityClaims }) => abilityClaims);
  const summaries = tallies.map((tally) => tally.summary());
  return {
    name: nameOf(input),
    rules: input.rules,
    seeds: String(experiment.seeds),
    rotate: input.rotate,
    swap: seats?.summary() ?? null,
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
    watch: highlights.list(summaries, tallies),
  };
}

/** Gives one seed's matches at a time, by variant. */
function* bySeed(experiment: Experiment, records: Iterable<MatchRecord>): Generator<MatchRecord[][]> {
  const ofSeed: MatchRecord[] = [];
  for (const record of records) {
    if (ofSeed.push(record) < matchesPerSeed(experiment)) continue;
    const each = ofSeed.length / experiment.variants.length;
    yield experiment.variants.map(() => ofSeed.splice(0, each));
  }
}

/** The record with each team's number replaced by that of the team that it counts for. */
function byContender(experiment: Experiment, record: MatchRecord): MatchRecord {
  if (!record.swapped) return record;
  const credit = (team: number) => contenderOf(experiment, record, team);
  const teams = record.teams.map((own) => ({
    ...own,
    team: credit(own.team),
    strategies: own.strategies.map((strategy) => ({
      ...strategy,
      killedBy: strategy.killedBy.map(([team, units]): [number, number] => [credit(team), units]),
    })),
  }));
  const forfeits = record.forfeits?.map((forfeit) => ({ ...forfeit, team: credit(forfeit.team) }));
  return { ...record, winner: record.winner === null ? null : credit(record.winner), teams, forfeits };
}

/** The wins of a swap's two seats, whichever strategy played in them. */
class SeatTotals {
  readonly #wins = [0, 0];
  readonly #gap = new PairedSample();

  constructor(private readonly seats: readonly StageTeam[]) {}

  addSeed(records: readonly MatchRecord[]): void {
    const wins = this.seats.map(({ team }) => records.filter(({ winner }) => winner === team).length);
    for (const [seat, count] of wins.entries()) this.#wins[seat] += count;
    this.#gap.add((wins[0] - wins[1]) / records.length);
  }

  summary() {
    const gap = this.#gap.mean();
    const seats = this.seats.map((seat, index) => ({ ...seat, wins: this.#wins[index] }));
    return { seats, ...gap, withinNoise: isWithinNoise(gap) };
  }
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
  #seeds = 0;
  #differs = false;

  constructor(private readonly rotations: number) {}

  addSeed(records: readonly MatchRecord[]): void {
    if (this.#differs) return;
    this.#seeds++;
    const endings = records.map(({ rounds, hash }) => `${rounds} ${hash}`).join();
    const first = getOrAdd(this.#firstByRotation, rotationOf(records[0].seed, this.rotations), () => endings);
    this.#differs = endings !== first || records.some(({ hash }) => hash === null);
  }

  get isSameMatch(): boolean {
    return !this.#differs && this.#seeds > this.#firstByRotation.size;
  }
}

/** A team that takes the name of each variant's strategy goes by its number, or one would get the credit for all. */
function pooledTeams({ variants }: Experiment): StageTeam[] {
  const pooled = new Map<number, StageTeam>();
  for (const team of variants.flatMap(({ contenders }) => contenders)) {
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
