import type { Command } from 'commander';
import { jsonOption, withSourceOptions, type JsonFlag, type SourceFlags } from '../../options.ts';

export interface RecordFlags extends SourceFlags, JsonFlag {
  readonly output: string;
  readonly profile?: boolean;
}

export function declareRecord(program: Command): void {
  const command = program
    .command('record')
    .description('play a match and write its replay')
    .requiredOption('-o, --output <file>', 'the replay to write, such as fight.rpl');
  withSourceOptions(command)
    .option('--profile', 'print the time that each strategy took')
    .addOption(jsonOption())
    .action(async (source: string | undefined, flags: RecordFlags) => (await import('./record-run.ts')).record(source, flags));
}
