import { Command } from 'commander';
import { description, version } from '../../package.json';
import { debuggingCommands } from './commands/debugging/index.ts';
import { experimentsCommands } from './commands/experiments/index.ts';
import { recordingCommands } from './commands/recording/index.ts';
import { sharingCommands } from './commands/sharing/index.ts';
import { watchingCommands } from './commands/watching/index.ts';
import { reportFailure } from './failure.ts';
import { printError } from './output.ts';
import { rememberPasswordsIn } from './passwords.ts';
import { explainSlip } from './slips.ts';

const GROUPS = {
  'Record:': recordingCommands,
  'Watch:': watchingCommands,
  'Debug:': debuggingCommands,
  'Share:': sharingCommands,
  'Experiment:': experimentsCommands,
};

const FIRST_STEPS = `
Start here:
  arena record --save 5 -o fight.rpl
  arena view fight.rpl`;

/** Runs the command that these arguments name, and leaves its status in `process.exitCode`. */
export async function runCommand(args: readonly string[]): Promise<void> {
  rememberPasswordsIn(args);
  await createProgram().parseAsync(args, { from: 'user' }).catch(reportFailure);
}

/** Every command is declared at start-up, so a command's file imports the code that it runs inside its action. */
export function createProgram(): Command {
  const program = new Command('arena')
    .description(description)
    .version(version)
    .exitOverride()
    .addHelpText('after', FIRST_STEPS);
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const declare of commands) declare(program);
  }
  for (const command of [program, ...program.commands]) {
    command.configureOutput({
      outputError: (text) => printError(explainSlip(command, text.replace(/^error: /, '').trimEnd())),
    });
  }
  return program.commandsGroup('Help:').helpCommand('help [command]', 'show the flags of a command');
}
