import type { Command } from 'commander';
import { withStrategyOptions, type StrategyFlags } from '../../options.ts';
import { jobsOption } from './jobs-option.ts';

export interface WorkerFlags extends StrategyFlags {
  readonly redis: string;
  readonly jobs?: number;
}

export function declareWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('play the matches that batches queue on a Redis')
    .requiredOption('--redis <url>', 'as in redis://:PASSWORD@HOST:6379')
    .addOption(jobsOption());
  withStrategyOptions(command).action(async (flags: WorkerFlags) => (await import('./worker-run.ts')).worker(flags));
}
