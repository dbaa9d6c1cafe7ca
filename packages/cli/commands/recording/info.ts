import type { Command } from 'commander';
import { formatBytes } from '../../../core/text.ts';
import { jsonOption, type JsonFlag } from '../../options.ts';

export const LARGEST_CHECKED_BYTES = 8_000_000;

export interface InfoFlags extends JsonFlag {
  readonly check?: boolean;
  readonly units?: boolean;
}

export function declareInfo(program: Command): void {
  program
    .command('info')
    .description("show a replay's scenario, outcome, teams and integrity")
    .argument('<file>', "a replay or a report's zip")
    .option('--units', 'add how each unit fared')
    .option('--check', `check every chunk, even in a file over ${formatBytes(LARGEST_CHECKED_BYTES)}`)
    .option('--no-check', 'read only the header and the footer')
    .addOption(jsonOption())
    .action(async (file: string, flags: InfoFlags) => (await import('./info-run.ts')).info(file, flags));
}
