import { killDeathRatio } from '../core/figures.ts';
import type { StageTeam } from '../core/stage.ts';
import { addCount, frequentFirst, getOrAdd, StrategyTotals } from './totals.ts';
import type { MatchRecord, TeamRecord } from './match-record.ts';
import { isWithinNoise, PairedSample, wilsonInterval, type Difference } from './statistics.ts';

const MOST_BINS = 30;

export type Summary = ReturnType<MatchTotals['summary']>;
export type TeamSummary = Summary['teams'][number];
export type StrategySummary = TeamSummary['strategies'][number];

/** Sums up matches. A stopped one counts as a match that nobody won, and is left out of every mean. */
export class MatchTotals {
  readonly #outcomes = { win: 0, draw: 0, limit: 0, stopped: 0 };
  readonly #matchesByRounds = new Map<number, number>();
  readonly #teams: Map<number, TeamTotals>;
  /** How many seeds had each list of winners, which has one for each of the seed's matches. */
  readonly #seedsByWinners = new Map<string, { readonly winners: readonly (number | null)[]; seeds: number }>();
  #seeds = 0;

  /** `rivals` are the teams between which to measure the lead. Without them, it is the two with the most wins. */
  constructor(
    teams: readonly StageTeam[],
    private readonly rivals?: readonly number[],
  ) {
    this.#teams = new Map(teams.map((team) => [team.team, new TeamTotals(team)]));
  }

  /** One seed's match, or its two with a swap. */
  addSeed(records: readonly MatchRecord[]): void {
    for (const { outcome, winner, rounds, teams } of records) {
      this.#outcomes[outcome]++;
      if (outcome !== 'stopped') addCount(this.#matchesByRounds, rounds);
      for (const record of teams) this.#teams.get(record.team)?.add(record, record.team === winner);
    }
    const winners = records.map(({ winner }) => winner);
    getOrAdd(this.#seedsByWinners, winners.join(), () => ({ winners, seeds: 0 })).seeds++;
    this.#seeds++;
  }

  /** The win rate of one team minus that of another. */
  gap(team: number, other: number): Difference {
    const sample = new PairedSample();
    for (const { winners, seeds } of this.#seedsByWinners.values())
      sample.add(shareWonBy(team, winners) - shareWonBy(other, winners), seeds);
    return sample.mean();
  }

  summary() {
    const { win, draw: draws, limit: limits, stopped } = this.#outcomes;
    const matches = win + draws + limits + stopped;
    const teams = [...this.#teams.values()].map((team) => team.summary(matches, this.#seeds));
    return {
      matches,
      draws,
      limits,
      stopped,
      rounds: roundsOf(this.#matchesByRounds),
      teams,
      lead: this.#lead(teams),
    };
  }

  /**
   * Picking the leader and the runner-up after the fact needs no correction, however many teams there are, because the
   * test is two-sided. `test/statistics.test.ts` checks that exactly.
   */
  #lead(teams: readonly { team: number; wins: number }[]) {
    const [first, second] = teams
      .filter(({ team }) => this.rivals?.includes(team) ?? true)
      .sort((a, b) => b.wins - a.wins);
    if (!second || first.wins === 0) return null;
    const gap = this.gap(first.team, second.team);
    return { team: first.team, over: second.team, ...gap, withinNoise: isWithinNoise(gap) };
  }
}

export function shareWonBy(team: number, winners: readonly (number | null)[]): number {
  return winners.filter((winner) => winner === team).length / winners.length;
}

class TeamTotals {
  #played = 0;
  #wins = 0;
  #kills = 0;
  #deaths = 0;
  readonly #places = new Map<number, number>();
  readonly #strategies = new Map<string, StrategyTotals>();

  constructor(private readonly team: StageTeam) {}

  add({ place, kills, deaths, strategies }: TeamRecord, won: boolean): void {
    this.#played++;
    this.#wins += Number(won);
    this.#kills += kills;
    this.#deaths += deaths;
    addCount(this.#places, place);
    for (const totals of strategies)
      getOrAdd(this.#strategies, totals.strategy, () => new StrategyTotals()).add(totals);
  }

  summary(matches: number, seeds: number) {
    const [wins, kills, deaths, played] = [this.#wins, this.#kills, this.#deaths, Math.max(1, this.#played)];
    const places = [...this.#places].sort(([a], [b]) => a - b).map(([place, matches]) => ({ place, matches }));
    return {
      ...this.team,
      wins,
      winRate: wins / Math.max(1, matches),
      // A seed's two matches may well end alike, so together they count as only one trial.
      ...wilsonInterval((wins * seeds) / Math.max(1, matches), seeds),
      kills,
      deaths,
      kd: killDeathRatio(kills, deaths),
      meanPlace: places.reduce((sum, { place, matches }) => sum + place * matches, 0) / played,
      places,
      strategies: [...this.#strategies].map(([strategy, { sums, killedBy, idle, failed, whys }]) => ({
        strategy,
        units: sums.units,
        turns: sums.turns,
        meanRoundsSurvived: sums.rounds / Math.max(1, sums.units),
        meanDamageDealt: sums.dealt / played,
        meanDamageTaken: sums.taken / played,
        meanHealing: sums.healing / played,
        meanCrystals: sums.crystals / played,
        killedBy: frequentFirst(killedBy).map(([team, units]) => ({ team, units })),
        idle: Object.fromEntries(frequentFirst(idle)),
        failed: Object.fromEntries(frequentFirst(failed)),
        whys: Object.fromEntries(frequentFirst(whys)),
      })),
    };
  }
}

function roundsOf(matchesByRounds: ReadonlyMap<number, number>) {
  const ascending = [...matchesByRounds].sort(([a], [b]) => a - b);
  if (ascending.length === 0) return null;
  const [min, max] = [ascending[0][0], ascending.at(-1)![0]];
  const total = ascending.reduce((sum, [, matches]) => sum + matches, 0);
  const mean = ascending.reduce((sum, [rounds, matches]) => sum + rounds * matches, 0) / total;
  let seen = 0;
  const [median] = ascending.find(([, matches]) => (seen += matches) >= total / 2)!;

  const width = Math.ceil((max - min + 1) / MOST_BINS);
  const binOf = (rounds: number) => Math.floor((rounds - min) / width);
  const histogram = Array.from({ length: binOf(max) + 1 }, (_, bin) => {
    const from = min + bin * width;
    return { from, to: from + width - 1, matches: 0 };
  });
  for (const [rounds, matches] of ascending) histogram[binOf(rounds)].matches += matches;
  return { min, median, mean, max, histogram };
}
