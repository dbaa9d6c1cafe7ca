import { InvalidArgumentError, type Command } from 'commander';
import {
  forceOption,
  jsonOption,
  replayName,
  watchOption,
  wholeNumber,
  withSourceOptions,
  type ForceFlag,
  type JsonFlag,
} from '../../options.ts';
import type { InfoFlags } from './info-run.ts';
import type { RecordFlags } from './record-run.ts';

const MOST_THREADS = 64;

export const recordingCommands = [declareSaves, declareRecord, declareInfo, declareNewStrategy];

function yamlName(text: string): string {
  if (/\.ya?ml$/i.test(text)) return text;
  throw new InvalidArgumentError('A save is YAML, so the name must end in .yaml.');
}

function declareSaves(program: Command): void {
  program
    .command('saves')
    .description('list the built-in scenarios, or copy one to edit')
    .argument('[number]', 'the save to print or write')
    .option('-o, --output <file>', 'the scenario to write, such as mine.yaml', yamlName)
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (number: string | undefined, flags: ForceFlag & JsonFlag & { output?: string }) =>
      (await import('./saves-run.ts')).saves(number, flags),
    );
}

function declareRecord(program: Command): void {
  const command = program
    .command('record')
    .description('play a match and write its replay')
    .requiredOption('-o, --output <file>', 'the replay to write, such as fight.rpl', replayName);
  withSourceOptions(command)
    .option('--threads <count>', "share a simultaneous round's decisions among threads", wholeNumber(1, MOST_THREADS))
    .option('--profile', 'print the time that each strategy took')
    .addOption(watchOption())
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (source: string | undefined, flags: RecordFlags) =>
      (await import('./record-run.ts')).runRecord(source, flags),
    );
}

function declareInfo(program: Command): void {
  program
    .command('info')
    .description("show a replay's scenario, outcome, teams and integrity")
    .argument('<file>', "a replay or a report's zip")
    .option('--units', 'add how each unit fared')
    .option('--check', 'check every chunk, even in a file over 8 MB')
    .option('--no-check', 'read only the header and the footer')
    .addOption(jsonOption())
    .action(async (file: string, flags: InfoFlags) => (await import('./info-run.ts')).runInfo(file, flags));
}

function declareNewStrategy(program: Command): void {
  program
    .command('new-strategy')
    .description('write a starter strategy to edit')
    .argument('[file]', 'a .ts, .js, .py or .cpp file that does not exist yet', 'my-bot.ts')
    .option('--test', 'also write a vitest test beside it, or beside a bot that exists')
    .action(async (file: string, flags: { test?: boolean }) =>
      (await import('./new-strategy-run.ts')).newStrategy(file, flags),
    );
}
