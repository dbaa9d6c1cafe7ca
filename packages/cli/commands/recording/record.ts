import type { Command } from 'commander';
import {
  forceOption,
  jsonOption,
  replayName,
  wholeNumber,
  withSourceOptions,
  type ForceFlag,
  type JsonFlag,
  type SourceFlags,
} from '../../options.ts';

export interface RecordFlags extends SourceFlags, ForceFlag, JsonFlag {
  readonly output: string;
  readonly profile?: boolean;
  readonly threads?: number;
}

const MOST_THREADS = 64;

export function declareRecord(program: Command): void {
  const command = program
    .command('record')
    .description('play a match and write its replay')
    .requiredOption('-o, --output <file>', 'the replay to write, such as fight.rpl', replayName);
  withSourceOptions(command)
    .option('--threads <count>', "share a simultaneous round's decisions among threads", wholeNumber(1, MOST_THREADS))
    .option('--profile', 'print the time that each strategy took')
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (source: string | undefined, flags: RecordFlags) =>
      (await import('./record-run.ts')).record(source, flags),
    );
}
