// Sums the matches up: the standings, the cross table and each map's results.
import type { Entrant } from './entrants.ts';
import type { Tournament } from './fixtures.ts';
import { meetingsIn, type PlayedFixture } from './outcome.ts';
import { fitRatings } from './ratings.ts';
import type { MapResults, Score, Standing, TournamentMatch } from './results.ts';
import { seatMattersMore } from './seat-effect.ts';

type Sittings = readonly (readonly PlayedFixture[])[];
type Tally = { -readonly [Field in keyof Score]: number };

export interface Ranking {
  /** Both are best first. */
  readonly ranked: readonly Entrant[];
  readonly standings: readonly Standing[];
}

export function rank(given: readonly Entrant[], sittings: Sittings): Ranking {
  // By name, so that not even the last digit depends on the order in which they were given.
  const entrants = given.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const indexes = new Map(entrants.map((entrant, index) => [entrant, index]));
  const ratings = fitRatings(
    entrants.length,
    sittings.map((sitting) =>
      sitting
        .flatMap(meetingsIn)
        .map(({ first, second, score }) => ({ first: indexes.get(first)!, second: indexes.get(second)!, score })),
    ),
  );
  const { estimates } = ratings;
  const order = [...entrants.keys()].sort((a, b) => estimates[b].rating - estimates[a].rating || a - b);
  const scores = scoresOf(entrants, sittings.flat());
  const byEntrant = matchesByEntrant(entrants, sittings.flat());
  const standings = order.map((index, row): Standing => {
    const { name, strategy } = entrants[index];
    const own = byEntrant.get(entrants[index])!.map(({ result }) => result);
    return {
      name,
      rank: 1 + estimates.filter(({ rating }) => rating > estimates[index].rating).length,
      ...estimates[index],
      matches: own.length,
      ...scores[index],
      forfeits: own.filter(({ forfeits }) => forfeits?.some((forfeit) => forfeit.strategy === strategy)).length,
      limits: own.filter(({ outcome }) => outcome === 'limit').length,
      tiedWithNext: row + 1 < order.length && ratings.lead(index, order[row + 1]).low <= 0,
    };
  });
  return { ranked: order.map((index) => entrants[index]), standings };
}

/** Without the stopped ones. */
export function matchesByEntrant(
  entrants: readonly Entrant[],
  matches: readonly PlayedFixture[],
): Map<Entrant, PlayedFixture[]> {
  const byEntrant = new Map(entrants.map((entrant) => [entrant, [] as PlayedFixture[]]));
  for (const match of matches.filter(({ result }) => result.outcome !== 'stopped'))
    for (const entrant of match.seats) if (entrant) byEntrant.get(entrant)!.push(match);
  return byEntrant;
}

export function crossTableOf(ranked: readonly Entrant[], matches: readonly PlayedFixture[]): (Score | null)[][] {
  const indexes = new Map(ranked.map((entrant, index) => [entrant, index]));
  const table = ranked.map(() => ranked.map((): Tally | null => null));
  const cell = (own: Entrant, rival: Entrant) => (table[indexes.get(own)!][indexes.get(rival)!] ??= newTally());
  for (const { first, second, score } of matches.flatMap(meetingsIn))
    count(cell(first, second), cell(second, first), score);
  return table;
}

export function mapResultsOf({ maps }: Tournament, ranked: readonly Entrant[], sittings: Sittings): MapResults[] {
  return maps.map(({ name, kind, teams }, index) => {
    const own = sittings.filter(([{ map }]) => map === index);
    const matches = own.flat();
    const winners = matches.map(({ result: { seats } }) => {
      const firsts = [...seats.keys()].filter((seat) => seats[seat].place === 1);
      return firsts.length === 1 ? firsts[0] : undefined;
    });
    return {
      name,
      kind,
      matches: matches.length,
      limits: matches.filter(({ result }) => result.outcome === 'limit').length,
      scores: scoresOf(ranked, matches),
      seats: teams.map(({ team, name = `Team ${team}` }, seat) => ({
        team,
        name,
        wins: winners.filter((winner) => winner === seat).length,
      })),
      seatMattersMore: seatMattersMore(own),
    };
  });
}

export function listedMatch(
  { maps }: Tournament,
  { id, map, seed, seats, result }: PlayedFixture,
  replay?: string,
): TournamentMatch {
  const nameOf = (strategy: string) => seats.find((entrant) => entrant?.strategy === strategy)?.name ?? strategy;
  return {
    id,
    map,
    seed,
    seats: maps[map].teams.map(({ team }, seat) => {
      const { place = 0, kills = 0, damage = 0 } = result.seats.at(seat) ?? {};
      return { team, entrant: seats[seat]?.name ?? null, place, kills, damage };
    }),
    rounds: result.rounds,
    outcome: result.outcome,
    forfeits: (result.forfeits ?? []).map((forfeit) => ({ ...forfeit, strategy: nameOf(forfeit.strategy) })),
    ...(replay && { replay }),
  };
}

function scoresOf(entrants: readonly Entrant[], matches: readonly PlayedFixture[]): Score[] {
  const tallies = new Map(entrants.map((entrant) => [entrant, newTally()]));
  for (const { first, second, score } of matches.flatMap(meetingsIn))
    count(tallies.get(first)!, tallies.get(second)!, score);
  return [...tallies.values()];
}

function newTally(): Tally {
  return { wins: 0, draws: 0, losses: 0 };
}

function count(first: Tally, second: Tally, score: number): void {
  const fields = ['losses', 'draws', 'wins'] as const;
  first[fields[2 * score]]++;
  second[fields[2 - 2 * score]]++;
}
