import type { Experiment } from './experiment.ts';
import { highlightOf, type Highlight, type MatchBrief } from './highlights.ts';
import { isWithinNoise, PairedSample, type Difference } from './statistics.ts';
import { shareWonBy } from './tally.ts';

export type Verdict = 'better' | 'worse' | 'no-difference';

/** One team's wins and places in two variants, seed by seed. */
export class Pairing {
  readonly #wins = new PairedSample();
  readonly #places: PairedSample;
  /** The sums of the mean places in the first variant and in the second. */
  readonly #placeSums = [0, 0];
  /** The seeds on which the second variant won more, and those on which the first did. */
  readonly #seeds = { gained: [] as number[], lost: [] as number[] };
  readonly #examples: Highlight[] = [];
  #identical = 0;

  constructor(
    private readonly experiment: Experiment,
    private readonly variants: readonly [first: number, second: number],
    private readonly options: { keepsSeeds: boolean },
  ) {
    this.#places = new PairedSample(Math.max(...variants.map((index) => experiment.variants[index].teams.length)) - 1);
  }

  /** One seed's matches by variant: one each, or two with a swap. */
  add(matches: readonly (readonly MatchBrief[])[]): void {
    const [first, second] = this.variants.map((variant) => matches[variant]);
    if (first.every(({ hash }, index) => hash !== null && hash === second[index].hash)) this.#identical++;
    this.#addPlaces(first, second);
    const shareWon = (own: readonly MatchBrief[]) =>
      shareWonBy(
        this.experiment.team,
        own.map(({ credited }) => credited),
      );
    const gain = shareWon(second) - shareWon(first);
    this.#wins.add(gain);
    if (gain === 0 || !this.options.keepsSeeds) return;
    const way = gain > 0 ? 'gained' : 'lost';
    if (this.#seeds[way].push(first[0].seed) > 1) return;
    const flipped = first.findIndex((match, index) => shareWon([match]) !== shareWon([second[index]]));
    for (const match of [first[flipped], second[flipped]])
      this.#examples.push(highlightOf(this.experiment, way, match, shareWon([match]) ? 'won' : 'did not win'));
  }

  /** A seed with a stopped match has no places to compare. */
  #addPlaces(...sides: (readonly MatchBrief[])[]): void {
    const means = sides.map((own) => own.reduce((sum, { place = NaN }) => sum + place, 0) / own.length);
    if (means.some(Number.isNaN)) return;
    this.#places.add(means[1] - means[0]);
    for (const [side, mean] of means.entries()) this.#placeSums[side] += mean;
  }

  change() {
    const [wins, places, pairs] = [this.#wins.mean(), this.#places.mean(), this.#places.seeds];
    const [old, next] = this.#placeSums.map((sum) => sum / pairs);
    const place = pairs === 0 ? null : { old, new: next, ...places, verdict: verdictOn(places, 'lower') };
    return { ...wins, verdict: verdictOn(wins, 'higher'), place };
  }

  comparison() {
    const { team, compare, variants } = this.experiment;
    return {
      team,
      old: compare![0],
      new: compare![1],
      set: Object.fromEntries(variants[this.variants[0]].point),
      variants: this.variants,
      pairs: this.#wins.seeds,
      identical: this.#identical,
      ...this.change(),
      gained: this.#seeds.gained.map(String),
      lost: this.#seeds.lost.map(String),
      watch: this.#examples.toSorted((a, b) => a.reason.localeCompare(b.reason, 'en')),
    };
  }
}

function verdictOn(gap: Difference, better: 'higher' | 'lower'): Verdict {
  if (isWithinNoise(gap)) return 'no-difference';
  return gap.difference > 0 === (better === 'higher') ? 'better' : 'worse';
}
