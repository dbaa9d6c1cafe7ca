import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable } from '../../../core/text.ts';
import * as library from '../../../library/verify.ts';
import type { VerifyReport } from '../../../tools/verify-report.ts';
import { describeProblem } from '../../advice.ts';
import { failCheck, reportFailure } from '../../failure.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { colors, print, printJson } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { strategyOptions } from '../../source.ts';
import { formatFacts } from '../../table.ts';
import { printWrapped } from '../../wrap.ts';
import { indented } from './text.ts';

export type VerifyFlags = JsonFlag &
  StrategyFlags &
  Pick<library.VerifyOptions, 'never' | 'update' | 'recordedActions' | 'use'>;

export async function verify(paths: readonly string[], flags: VerifyFlags): Promise<void> {
  const { reports } = await library.verify(paths, {
    ...flags,
    ...strategyOptions(flags),
    onProgress: ({ file, round, lastRound }) =>
      showProgress(() => `${file}: round ${formatCount(round)}`, round / Math.max(1, lastRound)),
    onReport(report) {
      if (!report.ok) failCheck();
      if (report.error) reportFailure(report.error);
      else if (!flags.json) printWrapped(reportLines(report));
    },
  });
  if (flags.json) printJson(reports.map(jsonOf));
  else if (reports.length > 1) print(`\n${tally(reports)}`);
}

function jsonOf(report: VerifyReport): object {
  const message = report.error && describeProblem(report.error);
  return { ...report, message, description: undefined, error: undefined };
}

function reportLines(report: VerifyReport): string[] {
  const { summary, facts, remarks } = report.description;
  const mark = report.updated ? colors.yellow('↻') : report.ok ? colors.green('✓') : colors.red('✗');
  const details = [...(facts ? [formatFacts(facts)] : []), ...remarks, ...adviceOn(report)];
  return [`${mark} ${colors.bold(printable(report.file))}  ${summary}`, ...indented(details)];
}

function adviceOn({ file, status, recordedActions = [] }: VerifyReport): string[] {
  if (status === 'damaged') return [`To save them: ${arenaCommand('repair', file, '-o', 'repaired.rpl')}`];
  if ((status !== 'diverged' && status !== 'untested') || recordedActions.length === 0) return [];
  return [`To check it, add ${recordedActions.map((name) => `--strategy ${printable(name)}=FILE`).join(' ')}.`];
}

function tally(reports: readonly VerifyReport[]): string {
  const failed = reports.filter(({ ok }) => !ok).length;
  const replays = countOf(reports.length, 'replay');
  const updated = reports.filter((report) => report.updated).length;
  const verdict = failed === 0 ? `All ${replays} pass.` : `${formatCount(failed)} of ${replays} failed.`;
  return updated === 0 ? verdict : `Updated ${countOf(updated, 'replay')}. ${verdict}`;
}
