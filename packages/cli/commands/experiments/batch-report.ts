import stringWidth from 'string-width';
import type { Highlight } from '../../../batch/highlights.ts';
import type { Results } from '../../../batch/results.ts';
import {
  listedTeams,
  STRATEGY_TABLE_KEY,
  strategyTable,
  teamTable,
  variantTable,
  type Column,
  type Table,
} from '../../../batch/tables.ts';
import {
  describeBatch,
  describeConduct,
  describeEndings,
  describeFlips,
  describeSeats,
  findingsOf,
  judgedTeam,
} from '../../../batch/verdicts.ts';
import { countOf, printable } from '../../../core/text.ts';
import { inTeamColor } from '../../match-summary.ts';
import { colors } from '../../output.ts';
import { formatTable } from '../../table.ts';
import { wrapped } from '../../wrap.ts';

const MOST_SEEDS = 12;
const MOST_ERRORS = 5;
const NARROWEST_COLUMN = 20;

/** The results in paragraphs. Tables and sentences fit the `width` of a terminal; commands stay whole, to be copied. */
export async function formatResults(results: Results, width = Infinity): Promise<string> {
  const prose = (line: string) => wrapped(line, width).join('\n');
  const hasVariants = results.variants.length > 1;
  const unlisted = hasVariants ? 0 : results.teams.length - listedTeams(results).length;
  const paragraphs = [
    [prose(`${colors.bold(printable(results.name))}: ${printable(describeBatch(results))}`)],
    [
      await (hasVariants
        ? formatToFit(variantTable(results, judgedTeam(results)), width)
        : formatToFit(teamTable(results), width)),
      unlisted > 0 ? colors.dim(`and ${countOf(unlisted, 'more team')}; --json lists all`) : '',
      ...[describeEndings(results), ...describeSeats(results).map(printable)].map(prose),
    ],
    describeConduct(results).map((line) => prose(printable(line))),
    ...findingsOf(results).map(({ headline, evidence, place = '' }, index) => {
      const flips =
        results.comparisons.length > 0 ? describeFlips(results, results.comparisons[index], MOST_SEEDS) : [];
      return [colors.bold(printable(headline)), ...[evidence, place, ...flips].map(printable)].map(prose);
    }),
    results.rounds
      ? [await formatToFit(strategyTable(results, judgedTeam(results)), width), prose(colors.dim(STRATEGY_TABLE_KEY))]
      : [],
    [
      colors.bold('Worth watching'),
      ...watchList(results).flatMap((match) => [
        prose(describeHighlight(results, match)),
        `  ${colors.cyan(match.command)}`,
      ]),
    ],
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

/** The first of each kind, and a few errors. */
function watchList({ watch, comparisons }: Results): Highlight[] {
  const firsts = watch.filter(({ reason }, index) => reason !== 'error' && reason !== watch[index - 1]?.reason);
  const errors = watch.filter(({ reason }) => reason === 'error').slice(0, MOST_ERRORS);
  return [...(comparisons.length === 1 ? comparisons[0].watch : []), ...firsts, ...errors];
}

function describeHighlight({ variants }: Results, { reason, seed, variant, swapped, note }: Highlight): string {
  const label = variants.length > 1 ? `, ${variants[variant].label}` : '';
  return printable(`${reason.padEnd(8)}  seed ${seed}${label}${swapped ? ', swapped' : ''}: ${note}`);
}

/** Columns that do not fit in `width` go on in another table below, which names the rows again. */
async function formatToFit<Row>({ columns, rows, keyColumns }: Table<Row>, width: number): Promise<string> {
  const format = (part: readonly Column<Row>[]) =>
    formatTable([...columns.slice(0, keyColumns), ...part].map(painted), rows);
  const fits = (table: string) => table.split('\n').every((line) => stringWidth(line) <= width);
  const parts: Column<Row>[][] = [];
  for (const column of columns.slice(keyColumns)) {
    const last = parts.at(-1);
    if (last && fits(await format([...last, column]))) last.push(column);
    else parts.push([column]);
  }
  const formatPart = async (part: readonly Column<Row>[]) => {
    const table = await format(part);
    return fits(table) ? table : formatWrapped(columns.slice(0, keyColumns), part[0], rows, width);
  };
  return (await Promise.all(parts.map(formatPart))).join('\n\n');
}

/** For a column that is too wide even alone. Its text goes on in the lines below. */
async function formatWrapped<Row>(
  keys: readonly Column<Row>[],
  column: Column<Row>,
  rows: readonly Row[],
  width: number,
) {
  const keyLines = (await formatTable(keys, rows)).split('\n');
  const room = Math.max(NARROWEST_COLUMN, width - Math.max(...keyLines.map((line) => stringWidth(line))) - 2);
  const lines = rows.flatMap((row) =>
    wrapped(printable(String(column.cell(row))), room).map((text, index) => ({ row, text, isFirst: index === 0 })),
  );
  type Line = (typeof lines)[number];
  const named = keys.map(({ title, cell, teamOf }) =>
    painted<Line>({
      title,
      cell: ({ row, isFirst }) => (isFirst ? cell(row) : ''),
      teamOf: teamOf && (({ row }) => teamOf(row)),
    }),
  );
  return formatTable([...named, { title: column.title, cell: ({ text }) => text }], lines);
}

function painted<Row>({ teamOf, ...column }: Column<Row>) {
  return { ...column, paint: teamOf && ((text: string, row: Row) => inTeamColor(text, teamOf(row))) };
}
