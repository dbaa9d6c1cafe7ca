import { labelOf, type Experiment } from '../../../batch/experiment.ts';
import type { Highlight } from '../../../batch/highlights.ts';
import type { Results } from '../../../batch/results.ts';
import { listedTeams, STRATEGY_TABLE_KEY, strategyTable, teamTable, variantTable } from '../../../batch/tables.ts';
import { describeBatch, describeEndings, describeFlips, findingsOf } from '../../../batch/verdicts.ts';
import { countOf, printable } from '../../../core/text.ts';
import { colors } from '../../output.ts';
import { wrapped } from '../../wrap.ts';
import { formatToFit } from './batch-table.ts';

const MOST_SEEDS = 12;
const MOST_ERRORS = 5;

/** The results in paragraphs. Tables and sentences fit the `width` of a terminal; commands stay whole, to be copied. */
export async function formatResults(experiment: Experiment, results: Results, width = Infinity): Promise<string> {
  const prose = (line: string) => wrapped(line, width).join('\n');
  const hasVariants = results.variants.length > 1;
  const unlisted = hasVariants ? 0 : results.teams.length - listedTeams(results).length;
  const paragraphs = [
    [prose(`${colors.bold(printable(results.name))}: ${describeBatch(results)}`)],
    [
      await (hasVariants
        ? formatToFit(variantTable(results, experiment.team), width)
        : formatToFit(teamTable(results), width)),
      unlisted > 0 ? colors.dim(`and ${countOf(unlisted, 'more team')}; --json lists all`) : '',
      prose(describeEndings(results)),
    ],
    ...findingsOf(experiment, results).map(({ headline, evidence }, index) => {
      const flips = experiment.compare ? describeFlips(results.comparisons[index], MOST_SEEDS) : [];
      return [colors.bold(printable(headline)), ...[evidence, ...flips].map(printable)].map(prose);
    }),
    results.rounds
      ? [await formatToFit(strategyTable(results, experiment.team), width), prose(colors.dim(STRATEGY_TABLE_KEY))]
      : [],
    [
      colors.bold('Worth watching'),
      ...watchList(results).flatMap((match) => [
        prose(describeHighlight(experiment, match)),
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

function describeHighlight({ variants }: Experiment, { reason, seed, variant, note }: Highlight): string {
  const label = variants.length > 1 ? `, ${labelOf(variants[variant])}` : '';
  return printable(`${reason.padEnd(8)}  seed ${seed}${label}: ${note}`);
}
