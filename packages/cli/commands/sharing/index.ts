import { InvalidArgumentError, Option, type Command } from 'commander';
import { examples, forceOption, jsonOption, wholeNumber, withStrategyOptions } from '../../options.ts';
import type { ExplainFlags } from './explain-run.ts';
import type { ExportFlags } from './export-run.ts';
import type { ReportFlags } from './report-run.ts';

const FILE_OR_LINK = 'a replay or a report’s zip, or a link that `find` prints';

export const sharingCommands: readonly ((program: Command) => void)[] = [declareExplain, declareExport, declareReport];

function declareExplain(program: Command): void {
  const command = program
    .command('explain')
    .description('say why a unit did what it did')
    .argument('<file>', FILE_OR_LINK)
    .option('--round <round>', 'the round', wholeNumber(0))
    .option('--unit <id>', 'the unit', wholeNumber(0))
    .option('--turn <turn>', 'in place of --unit, the turn of the round, counted from 1', wholeNumber(1))
    .addOption(new Option('--lang <language>', 'English or Chinese').choices(['en', 'zh']).default('en'))
    .option('--rerun', 'play up to that turn again, and print the unit’s view, memory and full trace')
    .option('--recorded-actions', 'with --rerun, reach that turn by the recorded actions, whatever a bot does now');
  withStrategyOptions(command)
    .addOption(jsonOption())
    .addHelpText('after', examples('explain fight.rpl --round 40 --unit 7', `explain 'fight.rpl#round=40&unit=7'`))
    .action(async (file: string, flags: ExplainFlags) => (await import('./explain-run.ts')).runExplain(file, flags));
}

function declareExport(program: Command): void {
  const command = program
    .command('export')
    .description('write a replay as data, a page or a picture, or many as one table')
    .argument('<file...>', `${FILE_OR_LINK}; with --table, any number of replays and folders`)
    .requiredOption('-o, --output <file>', '.jsonl, .csv, .yaml, .html, .gif or .png; - prints JSON Lines')
    .addOption(
      new Option('--table <table>', 'write one flat table, as .csv or .parquet').choices(['events', 'units', 'rounds']),
    )
    .option('--where <condition>', 'with --table events, only the events that match')
    .option('--from <round>', 'the first round to include', wholeNumber(0))
    .option('--to <round>', 'the last round to include', wholeNumber(0));
  withMomentOptions(command, 'the round that a picture shows, or at which a page opens')
    .option('--scale <pixels>', 'the side of a cell in a picture (default: to fit the map)', wholeNumber(1))
    .option('--fps <frames>', 'a GIF’s frames a second (default: 10)', Number)
    .addOption(forceOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'export fight.rpl -o fight.html',
        'export fight.rpl --from 20 --to 60 -o clash.gif',
        'export matches --table events -o events.parquet',
      ),
    )
    .action(async (files: string[], flags: ExportFlags) => (await import('./export-run.ts')).runExport(files, flags));
}

function declareReport(program: Command): void {
  const command = program
    .command('report')
    .description('pack a bug report: the replay, a page, a picture and text to paste')
    .argument('<file>', FILE_OR_LINK)
    .requiredOption('-o, --output <file>', 'the .zip to write');
  withMomentOptions(command, 'the round in question (default: the last)')
    .option('--note <text>', 'what you expected, and what happened')
    .option('--with-source', 'include the source of each --strategy and --program');
  withStrategyOptions(command)
    .addOption(jsonOption())
    .action(async (file: string, flags: ReportFlags) => (await import('./report-run.ts')).runReport(file, flags));
}

function withMomentOptions(command: Command, roundHelp: string): Command {
  return command
    .option('--round <round>', roundHelp, wholeNumber(0))
    .option('--turn <turn>', 'show the board just after this turn of the round, counted from 1', wholeNumber(1))
    .option('--unit <id>', 'a unit to point out', wholeNumber(0))
    .option('--spawner <id>', 'a spawner to point out', wholeNumber(0))
    .option('--cell <x,y>', 'a cell to point out', cell);
}

function cell(text: string): [x: number, y: number] {
  const [, x, y] = /^[[(]?\s*(\d+)\s*,\s*(\d+)\s*[\])]?$/.exec(text.trim()) ?? [];
  if (x === undefined) throw new InvalidArgumentError('Expected a cell, as in 3,4.');
  return [Number(x), Number(y)];
}
