import type { Command } from 'commander';
import { jsonOption } from '../../options.ts';
import type { InfoFlags } from './info-run.ts';

export function declareInfo(program: Command): void {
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
