import type { Command } from 'commander';
import {
  forceOption,
  jsonOption,
  repeatable,
  replayName,
  useOption,
  wholeNumber,
  withStrategyOptions,
} from '../../options.ts';
import { examples } from '../../examples.ts';
import type { ForkFlags } from './fork-run.ts';

export function declareFork(program: Command): void {
  const unitIds = (text: string, earlier: number[] = []) => [...earlier, ...text.split(',').map(wholeNumber(0))];
  const command = program
    .command('fork')
    .description('keep a match through one round, change something, and play on')
    .argument('<file>', 'a replay')
    .requiredOption('--round <round>', 'the last round to keep', wholeNumber(0))
    .requiredOption('-o, --output <file>', 'the replay to write', replayName)
    .option('--set <unit.ID.field=value>', "change a unit's stat, place (at) or strategy (repeatable)", repeatable)
    .option('--remove <ids>', 'take units off the board (repeatable)', unitIds)
    .option('--seed <text>', 'a new seed for the rounds that follow, or "random"')
    .option('--rounds <count>', 'end after this many rounds in all', wholeNumber(0))
    .option('--drop-later', 'when the source is a fork, leave out its changes after this round');
  withStrategyOptions(command)
    .addOption(useOption())
    .addOption(forceOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'fork fight.rpl --round 40 --set unit.7.hp=1 -o what-if.rpl',
        'fork fight.rpl --round 40 --set unit.7.at=3,4 --set unit.7.strategy=prophet --remove 9 -o what-if.rpl',
      ),
    )
    .action(async (file: string, flags: ForkFlags) => (await import('./fork-run.ts')).fork(file, flags));
}
