import type { Command } from 'commander';
import { jsonOption } from '../../options.ts';
import type { DiffFlags } from './diff-run.ts';

export function declareDiff(program: Command): void {
  program
    .command('diff')
    .description('show where two replays part, and what follows from it')
    .argument('<first>', 'a replay')
    .argument('<second>', 'another')
    .addOption(jsonOption())
    .action(async (a: string, b: string, flags: DiffFlags) => (await import('./diff-run.ts')).diff(a, b, flags));
}
