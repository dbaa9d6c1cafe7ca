import { Option, type Command } from 'commander';
import { jsonOption, useOption, withStrategyOptions } from '../../options.ts';
import { examples } from '../../examples.ts';
import type { VerifyFlags } from './verify-run.ts';

export function declareVerify(program: Command): void {
  const update = new Option('--update', 'record the files that differ again, in place');
  const command = program
    .command('verify')
    .description('play replays again and compare them, round by round')
    .argument('<files...>', "replays, reports' zips, or folders of them")
    .option('--never <condition>', 'compare nothing, and fail only if this occurs in the new match')
    .addOption(update.conflicts(['never', 'recordedActions']))
    .option('--recorded-actions', 'let a missing strategy repeat its recorded actions');
  withStrategyOptions(command)
    .addOption(useOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('verify replays/', `verify bug.rpl --strategy my-bot.ts --never 'stuck >= 5'`))
    .action(async (files: string[], flags: VerifyFlags) => (await import('./verify-run.ts')).verify(files, flags));
}
