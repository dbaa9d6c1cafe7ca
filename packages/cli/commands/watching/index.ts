import type { Command } from 'commander';
import { DEFAULT_PORT, wholeNumber, withSourceOptions } from '../../options.ts';
import type { PlayFlags } from './play-run.ts';
import type { ViewFlags } from './view-run.ts';

export const watchingCommands = [declareView, declarePlay];

const PUBLISHING = `
To write a bot in the browser, press Workshop there. To hand out one link, copy
the package's folder dist/viewer to any static host, and link to it:

  cp -r "$(npm root -g)/arena-replay/dist/viewer" my-site/arena
  https://example.com/arena/?workshop`;

function declareView(program: Command): void {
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
    .addHelpText('after', PUBLISHING)
    .action(async (path: string, flags: ViewFlags) => (await import('./view-run.ts')).view(path, flags));
}

function declarePlay(program: Command): void {
  const command = program.command('play').description('watch a replay, a scenario or a save in the terminal');
  withSourceOptions(command, 'a replay, a report’s zip, a link or a scenario; with none, choose from the saves')
    .option('--speed <rounds>', 'rounds a second', wholeNumber(1, 1000), 8)
    .option('--paused', 'start paused, to step by hand')
    .action(async (source: string | undefined, flags: PlayFlags) =>
      (await import('./play-run.ts')).play(source, flags),
    );
}
