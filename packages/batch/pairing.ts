import type { Experiment } from './experiment.ts';
import { highlightOf, type MatchBrief, type Highlight } from './highlights.ts';
import { isWithinNoise, pairedDifference } from './statistics.ts';

export type Verdict = 'better' | 'worse' | 'no-difference';

/** One team's wins in two variants, seed by seed. */
export class Pairing {
  /** The seeds that only the second variant won, and those that only the first did. */
  readonly #seeds = { gained: [] as number[], lost: [] as number[] };
  readonly #counts = { gained: 0, lost: 0, pairs: 0, identical: 0 };
  readonly #examples: Highlight[] = [];

  constructor(
    private readonly experiment: Experiment,
    private readonly variants: readonly [first: number, second: number],
    private readonly options: { keepsSeeds: boolean },
  ) {}

  /** One seed's matches, by variant. */
  add(matches: readonly MatchBrief[]): void {
    const [first, second] = this.variants.map((variant) => matches[variant]);
    const { team } = this.experiment;
    this.#counts.pairs++;
    if (first.hash !== null && first.hash === second.hash) this.#counts.identical++;
    if ((first.winner === team) === (second.winner === team)) return;
    const way = second.winner === team ? 'gained' : 'lost';
    this.#counts[way]++;
    if (!this.options.keepsSeeds) return;
    this.#seeds[way].push(first.seed);
    if (this.#counts[way] > 1) return;
    for (const match of [first, second]) {
      this.#examples.push(highlightOf(this.experiment, way, match, match.winner === team ? 'won' : 'did not win'));
    }
  }

  change() {
    const { gained, lost, pairs } = this.#counts;
    const gap = pairedDifference(gained, lost, pairs);
    const verdict: Verdict = isWithinNoise(gap) ? 'no-difference' : gap.difference > 0 ? 'better' : 'worse';
    return { ...gap, verdict };
  }

  comparison() {
    const { team, compare, variants } = this.experiment;
    return {
      team,
      old: compare![0],
      new: compare![1],
      set: Object.fromEntries(variants[this.variants[0]].point),
      variants: this.variants,
      pairs: this.#counts.pairs,
      identical: this.#counts.identical,
      ...this.change(),
      gained: this.#seeds.gained.map(String),
      lost: this.#seeds.lost.map(String),
      watch: this.#examples.toSorted((a, b) => a.reason.localeCompare(b.reason, 'en')),
    };
  }
}
