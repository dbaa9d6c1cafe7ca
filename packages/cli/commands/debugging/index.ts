// The debugging commands and their flags. Each loads its code only when it is run.
import { Option, type Command } from 'commander';
import { ArenaError } from '../../../core/errors.ts';
import { DEFAULT_SHRINK_BUDGET } from '../../../core/limits.ts';
import {
  examples,
  forceOption,
  jsonOption,
  repeatable,
  replayName,
  useOption,
  watchOption,
  wholeNumber,
  withStrategyOptions,
} from '../../options.ts';
import type { AskFlags } from './ask-run.ts';
import type { ClipFlags, RepairFlags } from './copy-run.ts';
import type { DiffFlags } from './diff-run.ts';
import type { FindFlags } from './find-run.ts';
import type { ForkFlags } from './fork-run.ts';
import type { ShrinkFlags } from './shrink-run.ts';
import type { VerifyFlags } from './verify-run.ts';

/** A shell splits a condition that lacks its quotes, and all but the first word arrive among the files. */
function requireQuotedCondition(files: readonly string[]): void {
  if (files.some((file) => /^([=!<>]=?|and|or)$/i.test(file)))
    throw new ArenaError('usage', `Put the whole condition in quotes, as in 'why == "approach" and team == 1'.`);
}

function declareFind(program: Command): void {
  program
    .command('find')
    .description('list the events that match a condition, each with its viewer link')
    .argument('<files...>', "replays, reports' zips, or folders of them")
    .requiredOption('--where <condition>', 'what to look for')
    .option('--from <round>', 'the first round to search', wholeNumber(0))
    .option('--to <round>', 'the last round to search', wholeNumber(0))
    .option('--limit <count>', 'stop after this many matches', wholeNumber(1))
    .option('--count', 'print only how many events match')
    .option('--by <field>', 'count them for each value of a field, such as why, team or file')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        `find fight.rpl --where 'type == "death" and team == 1'`,
        `find replays/ --where 'stuck >= 5'`,
        `find replays/ --where 'type == "idle"' --by why`,
      ),
    )
    .action(async (files: string[], flags: FindFlags) => {
      requireQuotedCondition(files);
      await (await import('./find-run.ts')).find(files, flags);
    });
}

function declareAsk(program: Command): void {
  const command = program
    .command('ask')
    .description('put recorded positions to an edited bot, and list where it answers otherwise')
    .argument('<files...>', "replays, reports' zips, or folders of them")
    .option('--never <condition>', 'compare nothing, and fail only if an answer matches this')
    .option('--round <round>', "only this round's positions", wholeNumber(1))
    .option('--unit <id>', "only this unit's positions", wholeNumber(0))
    .option('--where <condition>', 'only the positions in which the recorded event matches this')
    .option('--limit <count>', 'list no more positions than this, but count them all', wholeNumber(0));
  withStrategyOptions(command)
    .option('--use <team=name>', "ask this strategy about that team's positions (repeatable)", repeatable)
    .addOption(watchOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'ask losses/ --strategy my-bot.ts',
        `ask bug.zip --strategy my-bot.ts --never 'reason == "out-of-range"'`,
        'ask fight.rpl --use 0=prophet --round 40',
      ),
    )
    .action(async (files: string[], flags: AskFlags) => {
      if (flags.never !== undefined || flags.where !== undefined) requireQuotedCondition(files);
      await (await import('./ask-run.ts')).ask(files, flags);
    });
}

function declareVerify(program: Command): void {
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
    .action(async (files: string[], flags: VerifyFlags) => {
      if (flags.never !== undefined) requireQuotedCondition(files);
      await (await import('./verify-run.ts')).verify(files, flags);
    });
}

function declareDiff(program: Command): void {
  program
    .command('diff')
    .description('show where two replays part, and what follows from it')
    .argument('<first>', 'a replay')
    .argument('<second>', 'another')
    .addOption(jsonOption())
    .action(async (a: string, b: string, flags: DiffFlags) => (await import('./diff-run.ts')).diff(a, b, flags));
}

function declareFork(program: Command): void {
  const unitIds = (text: string, earlier: number[] = []) => [...earlier, ...text.split(',').map(wholeNumber(0))];
  const command = program
    .command('fork')
    .description('keep a match through one round, change something, and play on')
    .argument('<file>', 'a replay')
    .requiredOption('--round <round>', 'the last round to keep', wholeNumber(0))
    .option('-o, --output <file>', 'the replay to write', replayName)
    .option('--recorded-actions', 'keep the past as it was recorded, and let an edited bot play on')
    .option('--seeds <seeds>', 'play on once for each seed, as in 1..100, and count the wins')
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
        'fork loss.rpl --round 30 --recorded-actions --strategy my-bot.ts --seeds 1..100',
      ),
    )
    .action(async (file: string, flags: ForkFlags) => (await import('./fork-run.ts')).fork(file, flags));
}

function declareShrink(program: Command): void {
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
    .option('--budget <plays>', 'the most smaller matches to try', wholeNumber(0), DEFAULT_SHRINK_BUDGET);
  withStrategyOptions(command)
    .addOption(useOption())
    .addOption(forceOption())
    .addOption(jsonOption())
    .addHelpText('after', examples(`shrink fight.rpl --where 'stuck >= 5' -o small.rpl`))
    .action(async (file: string, flags: ShrinkFlags) => (await import('./shrink-run.ts')).shrink(file, flags));
}

function declareClip(program: Command): void {
  program
    .command('clip')
    .description('keep a range of rounds as a replay of its own')
    .argument('<file>', 'a replay, or a link to the moment at which the clip should open')
    .option('--from <round>', 'the first round to keep (default: the first)', wholeNumber(0))
    .option('--to <round>', 'the last round to keep (default: the last)', wholeNumber(0))
    .requiredOption('-o, --output <file>', 'the replay to write', replayName)
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (file: string, flags: ClipFlags) => (await import('./copy-run.ts')).clip(file, flags));
}

function declareRepair(program: Command): void {
  program
    .command('repair')
    .description('save every intact round of a damaged or unfinished replay')
    .argument('<file>', 'a replay, or a left-over .part file')
    .requiredOption('-o, --output <file>', 'the replay to write', replayName)
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (file: string, flags: RepairFlags) => (await import('./copy-run.ts')).repair(file, flags));
}

export const debuggingCommands: readonly ((program: Command) => void)[] = [
  declareFind,
  declareAsk,
  declareVerify,
  declareDiff,
  declareFork,
  declareShrink,
  declareClip,
  declareRepair,
];
