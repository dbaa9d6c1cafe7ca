import type { Command } from 'commander';
import { forceOption, jsonOption, replayName } from '../../options.ts';
import type { RepairFlags } from './repair-run.ts';

export function declareRepair(program: Command): void {
  program
    .command('repair')
    .description('save every intact round of a damaged or unfinished replay')
    .argument('<file>', 'a replay, or a left-over .part file')
    .requiredOption('-o, --output <file>', 'the replay to write', replayName)
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (file: string, flags: RepairFlags) => (await import('./repair-run.ts')).repair(file, flags));
}
