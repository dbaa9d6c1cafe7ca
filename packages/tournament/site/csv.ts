// The tables for a grade book.
import { csvLine, type Cell } from '../../exports/table-writers.ts';
import type { Seat, Standing, TournamentMatch, TournamentResults } from '../results.ts';

/** Without this mark, Excel reads a name in another script as rubbish. */
const BYTE_ORDER_MARK = '\ufeff';

const FIGURES = [
  'rank',
  'rating',
  'low',
  'high',
  'matches',
  'wins',
  'draws',
  'losses',
  'forfeits',
  'limits',
  'tiedWithNext',
] as const satisfies readonly (keyof Standing)[];
const SEAT_FIELDS = ['entrant', 'place', 'kills', 'damage'] as const satisfies readonly (keyof Seat)[];

const csvOf = (rows: readonly (readonly Cell[])[]) => BYTE_ORDER_MARK + rows.map(csvLine).join('');

/** A row for each entrant. Those that did not load come last, with only their error. */
export function standingsCsv({ standings, rejected }: TournamentResults): string {
  return csvOf([
    ['name', ...FIGURES, 'error'],
    ...standings.map((standing) => [standing.name, ...FIGURES.map((figure) => standing[figure]), null]),
    ...rejected.map(({ name, message }) => [name, ...FIGURES.map(() => null), message.replace(/\s+/g, ' ')]),
  ]);
}

/** A row for each match, with columns for each team that an entrant played. */
export function matchesCsv({ matchList, maps }: TournamentResults): string {
  const taken = matchList.flatMap(({ seats }) => seats.filter(({ entrant }) => entrant !== null));
  const teams = [...new Set(taken.map(({ team }) => team))].sort((a, b) => a - b);
  const teamTitles = teams.flatMap((team) => [...SEAT_FIELDS, 'forfeit'].map((field) => `team${team}.${field}`));
  const rows = matchList.map((match) => {
    const { id, map, seed, outcome, rounds, replay, seats, forfeits } = match;
    const teamCells = teams.flatMap((team) => {
      const seat = seats.find((each) => each.team === team);
      return [...SEAT_FIELDS.map((field) => seat?.[field]), forfeits.find((each) => each.team === team)?.cause];
    });
    return [id, maps[map].name, seed, outcome, winnerOf(match), rounds, replay, ...teamCells];
  });
  return csvOf([['id', 'map', 'seed', 'outcome', 'winner', 'rounds', 'replay', ...teamTitles], ...rows]);
}

function winnerOf({ seats }: TournamentMatch): Cell {
  const first = seats.filter(({ place }) => place === 1);
  return first.length === 1 ? first[0].entrant : null;
}
