import type { Command } from 'commander';
import { jsonOption, wholeNumber } from '../../options.ts';
import { examples } from '../../examples.ts';
import type { FindFlags } from './find-run.ts';

export function declareFind(program: Command): void {
  program
    .command('find')
    .description('list the events that match a condition, each with its viewer link')
    .argument('<files...>', "replays, reports' zips, or folders of them")
    .requiredOption('--where <condition>', 'what to look for')
    .option('--from <round>', 'the first round to search', wholeNumber(0))
    .option('--to <round>', 'the last round to search', wholeNumber(0))
    .option('--limit <count>', 'stop after this many matches', wholeNumber(1))
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(`find fight.rpl --where 'type == "death" and team == 1'`, `find replays/ --where 'stuck >= 5'`),
    )
    .action(async (files: string[], flags: FindFlags) => (await import('./find-run.ts')).find(files, flags));
}
