import { labelOf, type Experiment } from '../../../batch/experiment.ts';
import type { Highlight } from '../../../batch/highlights.ts';
import type { Results } from '../../../batch/results.ts';
import { listedTeams, STRATEGY_TABLE_KEY, strategyTable, teamTable, variantTable } from '../../../batch/tables.ts';
import type { Table } from '../../../batch/tables.ts';
import { describeBatch, describeEndings, describeFlips, findingsOf } from '../../../batch/verdicts.ts';
import { countOf, printable } from '../../../core/text.ts';
import { inTeamColor } from '../../match-summary.ts';
import { colors } from '../../output.ts';
import { formatTable } from '../../table.ts';

const MOST_SEEDS = 12;
const MOST_ERRORS = 5;

/** The results for a terminal, in paragraphs. */
export async function formatResults(experiment: Experiment, results: Results): Promise<string> {
  const hasVariants = results.variants.length > 1;
  const unlisted = hasVariants ? 0 : results.teams.length - listedTeams(results).length;
  const paragraphs = [
    [`${colors.bold(printable(results.name))}: ${describeBatch(results)}`],
    [
      await (hasVariants ? format(variantTable(results, experiment.team)) : format(teamTable(results))),
      unlisted > 0 ? colors.dim(`and ${countOf(unlisted, 'more team')}; --json lists all`) : '',
      describeEndings(results),
    ],
    ...findingsOf(experiment, results).map(({ headline, evidence }, index) => {
      const flips = experiment.compare ? describeFlips(results.comparisons[index], MOST_SEEDS) : [];
      return [colors.bold(printable(headline)), ...[evidence, ...flips].map(printable)];
    }),
    results.rounds
      ? [
          await format(strategyTable(results.variants, hasVariants ? experiment.team : undefined)),
          colors.dim(STRATEGY_TABLE_KEY),
        ]
      : [],
    [colors.bold('Worth watching'), ...watchList(results).map((highlight) => formatHighlight(experiment, highlight))],
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

function format<Row>({ columns, rows }: Table<Row>): Promise<string> {
  const painted = columns.map(({ teamOf, ...column }) => ({
    ...column,
    paint: teamOf && ((text: string, row: Row) => inTeamColor(text, teamOf(row))),
  }));
  return formatTable(painted, rows);
}

/** The first of each kind, and a few errors. */
function watchList({ watch, comparisons }: Results): Highlight[] {
  const firsts = watch.filter(({ reason }, index) => reason !== 'error' && reason !== watch[index - 1]?.reason);
  const errors = watch.filter(({ reason }) => reason === 'error').slice(0, MOST_ERRORS);
  return [...(comparisons.length === 1 ? comparisons[0].watch : []), ...firsts, ...errors];
}

function formatHighlight({ variants }: Experiment, { reason, seed, variant, note, command }: Highlight): string {
  const label = variants.length > 1 ? `, ${labelOf(variants[variant])}` : '';
  return `${printable(`${reason.padEnd(8)}  seed ${seed}${label}: ${note}`)}\n  ${colors.cyan(command)}`;
}
