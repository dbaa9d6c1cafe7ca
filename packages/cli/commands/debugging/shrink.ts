import type { Command } from 'commander';
import { forceOption, jsonOption, replayName, useOption, wholeNumber, withStrategyOptions } from '../../options.ts';
import { examples } from '../../examples.ts';
import type { ShrinkFlags } from './shrink-run.ts';

const DEFAULT_BUDGET = 2000;

export function declareShrink(program: Command): void {
  const command = program
    .command('shrink')
    .description('cut a match down to a small one that still shows a bug')
    .argument('<file>', 'a replay')
    .option('--where <condition>', "what must still occur (default: the replay's hang or crash)")
    .requiredOption(
      '-o, --output <file>',
      'the small replay to write; its scenario goes beside it as .yaml',
      replayName,
    )
    .option('--budget <plays>', 'the most smaller matches to try', wholeNumber(0), DEFAULT_BUDGET);
  withStrategyOptions(command)
    .addOption(useOption())
    .addOption(forceOption())
    .addOption(jsonOption())
    .addHelpText('after', examples(`shrink fight.rpl --where 'stuck >= 5' -o small.rpl`))
    .action(async (file: string, flags: ShrinkFlags) => (await import('./shrink-run.ts')).shrink(file, flags));
}
