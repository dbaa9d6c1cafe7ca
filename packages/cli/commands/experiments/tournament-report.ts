import { matchesText } from '../../../batch/wording.ts';
import { countOf, formatCount, printable } from '../../../core/text.ts';
import type { EntrantReport, MapResults, Standing, TournamentResults } from '../../../tournament/results.ts';
import { SPRT_BOUND } from '../../../tournament/sprt.ts';
import { colors } from '../../output.ts';
import { formatTable, type Column } from '../../table.ts';
import { wrapped } from '../../wrap.ts';

const TIED = '≈';

const signed = (rating: number) => `${Math.round(rating) > 0 ? '+' : ''}${Math.round(rating)}`;

const COLUMNS: readonly Column<Standing>[] = [
  { title: '#', cell: ({ rank }) => rank },
  { title: 'Entrant', cell: ({ name }) => name },
  { title: 'Rating', cell: ({ rating }) => signed(rating), align: 'right' },
  { title: '', cell: ({ tiedWithNext }) => (tiedWithNext ? TIED : '') },
  { title: '95% interval', cell: ({ low, high }) => `${signed(low)} to ${signed(high)}`, align: 'right' },
  { title: 'Won', cell: ({ wins }) => wins },
  { title: 'Drawn', cell: ({ draws }) => draws },
  { title: 'Lost', cell: ({ losses }) => losses },
  { title: 'Forfeits', cell: ({ forfeits }) => forfeits },
  { title: 'At limit', cell: ({ limits }) => limits },
];

/** The results in paragraphs, whose sentences fit the `width` of a terminal. */
export async function formatTournament(results: TournamentResults, width = Infinity): Promise<string> {
  const { standings, rejected, maps, entrants, matches, played, seeds, opponents, sprt } = results;
  const prose = (line: string) => wrapped(printable(line), width).join('\n');
  const titled = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? [colors.bold(title), ...lines.map(prose)] : [];
  const cap = opponents === undefined ? '' : `, at most ${opponents} opponents each`;
  const paragraphs = [
    [
      prose(
        `${countOf(standings.length, 'entrant')}${cap}, seeds ${seeds}: ${matchesText(matches)}, ${formatCount(played)} played now.`,
      ),
    ],
    [
      await formatTable(COLUMNS, standings),
      ...(standings.some(({ tiedWithNext }) => tiedWithNext)
        ? [colors.dim(prose(`${TIED} marks an entrant that these results cannot tell apart from the next.`))]
        : []),
    ],
    sprt ? [colors.bold(prose(describeSprt(sprt, standings)))] : [],
    titled('Wins by seat', maps.map(describeSeats)),
    titled('Trouble', entrants.flatMap(describeTrouble)),
    titled(
      'Did not load',
      rejected.map(({ name, message }) => `${name}: ${message}`),
    ),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function describeSprt(
  { verdict, first, elo0, elo1, llr, pairs }: NonNullable<TournamentResults['sprt']>,
  standings: readonly Standing[],
): string {
  const second = standings.find(({ name }) => name !== first)!.name;
  const evidence = `LLR ${llr.toFixed(2)} after ${countOf(pairs, 'pair')}; it decides at ±${SPRT_BOUND.toFixed(2)}`;
  if (verdict === 'undecided') return `Undecided (${evidence}). To go on, give more --seeds.`;
  const [nearer, further] = verdict === 'better' ? [elo1, elo0] : [elo0, elo1];
  return `${first} is ${verdict.replace('-', ' ')} than ${second}: its lead is nearer ${nearer} Elo than ${further} (${evidence}).`;
}

function describeSeats({ name, seats, matches, seatMattersMore }: MapResults): string {
  const wins = seats.map((seat) => `${seat.name} won ${formatCount(seat.wins)}`).join(', ');
  return `${name}: ${wins} of ${matchesText(matches)}.${seatMattersMore ? ' Here the seat matters more than the bot.' : ''}`;
}

/** Its most frequent forfeit and error. The site has the rest. */
function describeTrouble({
  name,
  kind,
  forfeits: [forfeit],
  errors: [error],
  withheldAbilities,
}: EntrantReport): string[] {
  return [
    forfeit && `${name} forfeited ${matchesText(forfeit.matches)} (${forfeit.cause}). ${forfeit.message}`,
    error &&
      `${name} lost ${countOf(error.count, 'turn')}${error.source ? ` at ${error.source}` : ''}: ${error.message}`,
    kind !== 'built-in' &&
      withheldAbilities.length > 0 &&
      `${name} declares abilities that its seats did not grant: ${withheldAbilities.join(', ')}.`,
  ].filter((line) => typeof line === 'string');
}
