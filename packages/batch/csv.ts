import { csvLine, type Cell } from '../exports/table-writers.ts';
import { keptFile, recordCommand, shownPath, type Experiment } from './experiment.ts';
import type { MatchRecord, StrategyRecord, TeamRecord } from './match-record.ts';
import { rotationOf } from './input.ts';
import { describeTrouble } from './wording.ts';

/** A spreadsheet has room for 16,384 columns. */
const MOST_TEAMS = 1000;
const ROWS_PER_PIECE = 500;

type Column = readonly [title: string, cell: (record: MatchRecord) => Cell];

const sumOf = (strategies: readonly StrategyRecord[], figure: (totals: StrategyRecord) => number) =>
  strategies.reduce((sum, totals) => sum + figure(totals), 0);
const turnsIn = (reasons: StrategyRecord['idle']) => reasons.reduce((sum, [, turns]) => sum + turns, 0);

const TEAM_FIGURES: Record<string, (team: TeamRecord) => number> = {
  place: ({ place }) => place,
  alive: ({ alive }) => alive,
  kills: ({ kills }) => kills,
  deaths: ({ deaths }) => deaths,
  damageDealt: ({ strategies }) => sumOf(strategies, ({ dealt }) => dealt),
  damageTaken: ({ strategies }) => sumOf(strategies, ({ taken }) => taken),
  idle: ({ strategies }) => sumOf(strategies, ({ idle }) => turnsIn(idle)),
  failed: ({ strategies }) => sumOf(strategies, ({ failed }) => turnsIn(failed)),
};

/** A row a match, in pieces that end on whole lines. */
export function* matchCsv(experiment: Experiment, records: Iterable<MatchRecord>): Generator<string> {
  const columns = matchColumns(experiment);
  const numbers = new Set(experiment.variants.flatMap(({ teams }) => teams.map(({ team }) => team)));
  const teams = [...numbers].sort((a, b) => a - b).slice(0, MOST_TEAMS);
  const figures = Object.entries(TEAM_FIGURES);
  const teamTitles = teams.flatMap((team) => figures.map(([name]) => `team${team}.${name}`));
  const rows = [csvLine([...columns.map(([title]) => title), ...teamTitles])];
  for (const record of records) {
    const byTeam = new Map(record.teams.map((team) => [team.team, team]));
    const teamCells = teams.flatMap((team) =>
      figures.map(([, figure]) => (byTeam.has(team) ? figure(byTeam.get(team)!) : null)),
    );
    rows.push(csvLine([...columns.map(([, cell]) => cell(record)), ...teamCells]));
    if (rows.length === ROWS_PER_PIECE) yield rows.splice(0).join('');
  }
  yield rows.join('');
}

function matchColumns(experiment: Experiment): Column[] {
  const { variants, sweeps, compare, input } = experiment;
  const when = (isWanted: unknown, column: Column) => (isWanted ? [column] : []);
  return [
    ['seed', ({ seed }) => seed],
    ['variant', ({ variant }) => variant],
    ...sweeps.map(({ path }, index): Column => [path, ({ variant }) => variants[variant].point[index][1]]),
    ...when(compare, ['strategy', ({ variant }) => variants[variant].strategy]),
    ...when(input.rotate, ['rotate', ({ seed, variant }) => rotationOf(seed, variants[variant].teams.length)]),
    ...when(experiment.swap, ['swapped', ({ swapped }) => String(swapped ?? false)]),
    ['outcome', ({ outcome }) => outcome],
    ['winner', ({ winner }) => winner],
    ['rounds', ({ rounds }) => rounds],
    ['hash', ({ hash }) => hash],
    ['error', describeTrouble],
    ...when(input.keep, [
      'replay',
      (record) => (record.kept ? shownPath(experiment, keptFile(experiment, record)) : null),
    ]),
    ['command', (record) => recordCommand(experiment, record)],
  ];
}
