import type { Command } from 'commander';
import { jsonOption, type JsonFlag } from '../../options.ts';

export function declareSaves(program: Command): void {
  program
    .command('saves')
    .description('list the built-in scenarios, or print one to edit')
    .argument('[number]', 'the save to print')
    .addOption(jsonOption())
    .action(async (number: string | undefined, flags: JsonFlag) =>
      (await import('./saves-run.ts')).saves(number, flags),
    );
}
