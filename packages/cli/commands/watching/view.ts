import type { Command } from 'commander';
import { wholeNumber } from '../../options.ts';

export const DEFAULT_PORT = 7350;

export interface ViewFlags {
  readonly port?: number;
  readonly host: string;
  readonly open: boolean;
}

export function declareView(program: Command): void {
  program
    .command('view')
    .description("open a replay, or a folder's list of them, in the browser")
    .argument('[path]', "a replay, a report's zip or a folder", '.')
    .option(
      '--port <port>',
      `the port; 0 takes any (default: ${DEFAULT_PORT}, or the next that is free)`,
      wholeNumber(0, 65_535),
    )
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--no-open', 'only print the address')
    .action(async (path: string, flags: ViewFlags) => (await import('./view-run.ts')).view(path, flags));
}
