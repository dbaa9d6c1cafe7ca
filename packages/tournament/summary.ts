import type { Entrant } from './entrants.ts';
import { momentsIn, reportOn, tellingMatches, withReplays } from './entrant-report.ts';
import type { Tournament } from './fixtures.ts';
import type { PlayedFixture } from './outcome.ts';
import type { EntrantReport, TournamentResults } from './results.ts';
import { crossTableOf, listedMatch, mapResultsOf, matchesByEntrant, rank, type Ranking } from './standings.ts';

/** All that a tournament's matches say. It first chooses the replays to keep, and gives the results once those are recorded. */
export class Summary {
  readonly matches: readonly PlayedFixture[];
  /** The ids of the matches whose replays the entrants' pages link to. */
  readonly worthKeeping = new Set<string>();
  readonly #ranking: Ranking;
  readonly #reports: readonly EntrantReport[];

  constructor(
    private readonly tournament: Tournament,
    private readonly sittings: readonly (readonly PlayedFixture[])[],
    fuel: number | undefined,
  ) {
    this.matches = sittings.flat();
    this.#ranking = rank(tournament.entrants, sittings);
    const { ranked } = this.#ranking;
    const byEntrant = matchesByEntrant(ranked, this.matches);
    this.#reports = ranked.map((entrant) => this.#reportOn(entrant, byEntrant.get(entrant)!, fuel));
  }

  /** `pathOf` gives the path of a match's replay, if it is kept. */
  results(
    pathOf: (id: string) => string | undefined,
  ): Pick<TournamentResults, 'standings' | 'crossTable' | 'maps' | 'entrants' | 'matchList'> {
    const { tournament, sittings, matches } = this;
    const { ranked, standings } = this.#ranking;
    return {
      standings,
      crossTable: crossTableOf(ranked, matches),
      maps: mapResultsOf(tournament, ranked, sittings),
      entrants: this.#reports.map((report) => withReplays(report, pathOf)),
      matchList: matches.map((match) => listedMatch(tournament, match, pathOf(match.id))),
    };
  }

  /** Its telling matches are kept in any case, so its mistakes are shown in those where they can be. */
  #reportOn(entrant: Entrant, matches: readonly PlayedFixture[], fuel: number | undefined): EntrantReport {
    const telling = tellingMatches(entrant, matches, this.#ranking.ranked);
    const report = reportOn(entrant, [...new Set([...telling, ...matches])], fuel);
    for (const { id } of telling) this.worthKeeping.add(id);
    for (const { match } of momentsIn(report)) this.worthKeeping.add(match);
    return report;
  }
}
