import { Match } from '../packages/engine/match.ts';
import { loadScenario } from '../packages/scenario/load.ts';
import { findSave } from '../packages/scenario/saves.ts';
import { BUILT_IN_STRATEGIES } from '../packages/strategies/built-in.ts';
import { localRunner } from '../packages/tools/match-runner.ts';

/** The least and the most that any one hero should win of each contest. */
export const FAIR_SHARES = [
  { save: 9, least: 0.1, most: 0.45 },
  { save: 10, least: 0.03, most: 0.4 },
] as const;

export interface Contest {
  readonly shares: readonly { readonly hero: string; readonly share: number }[];
  /** The share of matches that end before the round limit. */
  readonly finished: number;
  /** The length of each match, shortest first. */
  readonly rounds: readonly number[];
}

/** Plays seeds 1 to `seeds` of a save, moving the heroes on by one starting cell each time. */
export function playContest(save: number, seeds: number, set: readonly string[] = []): Contest {
  const strategies = localRunner().signatures;
  const load = (rotate: number) =>
    loadScenario(findSave(save).text, { strategies, set: [...set, `rules.rotate=${rotate}`] }).scenario;
  const { units } = load(0);
  const rotations = units.map((_, rotate) => load(rotate));
  const results = Array.from({ length: seeds }, (_, index) => {
    const scenario = rotations[index % rotations.length];
    const input = { scenario, seed: String(index + 1), interventions: [], trace: 'basic' } as const;
    const match = new Match(input, { strategies: BUILT_IN_STRATEGIES });
    let rounds = 0;
    while (!match.ending) rounds = match.playRound().number;
    return { ...match.ending, rounds };
  });
  return {
    shares: units.map(({ strategy, team }) => ({
      hero: strategy,
      share: results.filter(({ winner }) => winner === team).length / seeds,
    })),
    finished: results.filter(({ outcome }) => outcome !== 'limit').length / seeds,
    rounds: results.map(({ rounds }) => rounds).sort((a, b) => a - b),
  };
}

export function quantile(sorted: readonly number[], share: number): number {
  return sorted[Math.floor(share * (sorted.length - 1))];
}

/** What keeps a contest from being fair and worth watching. */
export function faultsOf({ shares, finished, rounds }: Contest, fair: { least: number; most: number }): string[] {
  const median = quantile(rounds, 0.5);
  return [
    ...shares.filter(({ share }) => share < fair.least).map(({ hero }) => `${hero} wins too seldom`),
    ...shares.filter(({ share }) => share > fair.most).map(({ hero }) => `${hero} wins too often`),
    ...(finished < 0.95 ? ['under 95% of matches end before the round limit'] : []),
    ...(median < 40 || median > 300 ? ['the median match is outside 40 to 300 rounds'] : []),
  ];
}
