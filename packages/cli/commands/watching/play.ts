import type { Command } from 'commander';
import { wholeNumber, withSourceOptions, type SourceFlags } from '../../options.ts';

export interface PlayFlags extends SourceFlags {
  readonly speed: number;
  readonly paused?: boolean;
}

export function declarePlay(program: Command): void {
  const command = program.command('play').description('watch a replay, a scenario or a save in the terminal');
  withSourceOptions(command, 'a replay, a report’s zip or a scenario; with none, choose from the saves')
    .option('--speed <rounds>', 'rounds a second', wholeNumber(1, 1000), 8)
    .option('--paused', 'start paused, to step by hand')
    .action(async (source: string | undefined, flags: PlayFlags) =>
      (await import('./play-run.ts')).play(source, flags),
    );
}
