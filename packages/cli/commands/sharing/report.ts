import type { Command } from 'commander';
import { jsonOption, repeatable, wholeNumber } from '../../options.ts';
import type { ReportFlags } from './report-run.ts';

export function declareReport(program: Command): void {
  program
    .command('report')
    .description('pack a bug report: the replay, a page, a picture and text to paste')
    .argument('<file>', 'a replay or a report’s zip, or a link that `find` prints')
    .requiredOption('-o, --output <file>', 'the .zip to write')
    .option('--round <round>', 'the round in question (default: the last)', wholeNumber(0))
    .option('--unit <id>', 'the unit in question', wholeNumber(0))
    .option('--note <text>', 'what you expected, and what happened')
    .option('--with-source', 'include the source of each --strategy')
    .option('--strategy <[name=]file>', 'a strategy’s file, for --with-source (repeatable)', repeatable)
    .addOption(jsonOption())
    .action(async (file: string, flags: ReportFlags) => (await import('./report-run.ts')).report(file, flags));
}
