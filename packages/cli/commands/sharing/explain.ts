import { Option, type Command } from 'commander';
import { examples } from '../../examples.ts';
import { jsonOption, wholeNumber, withStrategyOptions } from '../../options.ts';
import type { ExplainFlags } from './explain-run.ts';

export function declareExplain(program: Command): void {
  const command = program
    .command('explain')
    .description('say why a unit did what it did')
    .argument('<file>', 'a replay or a report’s zip, or a link that `find` prints')
    .option('--round <round>', 'the round', wholeNumber(0))
    .option('--unit <id>', 'the unit', wholeNumber(0))
    .addOption(new Option('--lang <language>', 'English or Chinese').choices(['en', 'zh']).default('en'))
    .option('--rerun', 'play up to that turn again, and print the unit’s view, memory and full trace');
  withStrategyOptions(command)
    .addOption(jsonOption())
    .addHelpText('after', examples('explain fight.rpl --round 40 --unit 7', `explain 'fight.rpl#round=40&unit=7'`))
    .action(async (file: string, flags: ExplainFlags) => (await import('./explain-run.ts')).explain(file, flags));
}
