import { killDeathRatio } from '../core/figures.ts';
import type { StageTeam } from '../core/stage.ts';
import { addCount, frequentFirst, getOrAdd, StrategyTotals } from './totals.ts';
import type { MatchRecord, TeamRecord } from './match-record.ts';
import { isWithinNoise, pairedDifference, wilsonInterval } from './statistics.ts';

const MOST_BINS = 30;

export type Summary = ReturnType<MatchTotals['summary']>;
export type TeamSummary = Summary['teams'][number];
export type StrategySummary = TeamSummary['strategies'][number];

/** Sums up matches. A stopped one counts as a match that nobody won, and is left out of every mean. */
export class MatchTotals {
  readonly #outcomes = { win: 0, draw: 0, limit: 0, stopped: 0 };
  readonly #matchesByRounds = new Map<number, number>();
  readonly #teams: Map<number, TeamTotals>;

  constructor(teams: readonly StageTeam[]) {
    this.#teams = new Map(teams.map((team) => [team.team, new TeamTotals(team)]));
  }

  add({ outcome, winner, rounds, teams }: MatchRecord): void {
    this.#outcomes[outcome]++;
    if (outcome !== 'stopped') addCount(this.#matchesByRounds, rounds);
    for (const record of teams) this.#teams.get(record.team)?.add(record, record.team === winner);
  }

  summary() {
    const { win, draw: draws, limit: limits, stopped } = this.#outcomes;
    const matches = win + draws + limits + stopped;
    const teams = [...this.#teams.values()].map((team) => team.summary(matches));
    return {
      matches,
      draws,
      limits,
      stopped,
      rounds: roundsOf(this.#matchesByRounds),
      teams,
      lead: leadOf(teams, matches),
    };
  }
}

class TeamTotals {
  #played = 0;
  #wins = 0;
  #kills = 0;
  #deaths = 0;
  readonly #places = new Map<number, number>();
  readonly #squads = new Map<string, StrategyTotals>();

  constructor(private readonly team: StageTeam) {}

  add({ place, kills, deaths, squads }: TeamRecord, won: boolean): void {
    this.#played++;
    this.#wins += Number(won);
    this.#kills += kills;
    this.#deaths += deaths;
    addCount(this.#places, place);
    for (const totals of squads) getOrAdd(this.#squads, totals.strategy, () => new StrategyTotals()).add(totals);
  }

  summary(matches: number) {
    const [wins, kills, deaths, played] = [this.#wins, this.#kills, this.#deaths, Math.max(1, this.#played)];
    const places = [...this.#places].sort(([a], [b]) => a - b).map(([place, matches]) => ({ place, matches }));
    return {
      ...this.team,
      wins,
      winRate: wins / Math.max(1, matches),
      ...wilsonInterval(wins, matches),
      kills,
      deaths,
      kd: killDeathRatio(kills, deaths),
      meanPlace: places.reduce((sum, { place, matches }) => sum + place * matches, 0) / played,
      places,
      strategies: [...this.#squads].map(([strategy, { sums, killedBy, idle, failed }]) => ({
        strategy,
        units: sums.units,
        turns: sums.turns,
        meanRoundsSurvived: sums.rounds / Math.max(1, sums.units),
        meanDamageDealt: sums.dealt / played,
        meanDamageTaken: sums.taken / played,
        killedBy: frequentFirst(killedBy).map(([team, units]) => ({ team, units })),
        idle: Object.fromEntries(frequentFirst(idle)),
        failed: Object.fromEntries(frequentFirst(failed)),
      })),
    };
  }
}

/**
 * Compares the team with the most wins with the runner-up. Picking them after the fact needs no correction, however
 * many teams there are, because the test is two-sided. `test/statistics.test.ts` checks that exactly.
 */
function leadOf(teams: readonly { team: number; wins: number }[], matches: number) {
  const [first, second] = teams.toSorted((a, b) => b.wins - a.wins);
  if (!second || first.wins === 0) return null;
  const gap = pairedDifference(first.wins, second.wins, matches);
  return { team: first.team, over: second.team, ...gap, withinNoise: isWithinNoise(gap) };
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
