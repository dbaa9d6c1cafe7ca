import type { Command } from 'commander';
import { forceOption, jsonOption, replayName, wholeNumber } from '../../options.ts';
import type { ClipFlags } from './clip-run.ts';

export function declareClip(program: Command): void {
  program
    .command('clip')
    .description('keep a range of rounds as a replay of its own')
    .argument('<file>', 'a replay')
    .option('--from <round>', 'the first round to keep (default: the first)', wholeNumber(0))
    .option('--to <round>', 'the last round to keep (default: the last)', wholeNumber(0))
    .requiredOption('-o, --output <file>', 'the replay to write', replayName)
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (file: string, flags: ClipFlags) => (await import('./clip-run.ts')).clip(file, flags));
}
