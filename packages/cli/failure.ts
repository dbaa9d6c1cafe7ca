import { CommanderError } from 'commander';
import { ArenaError } from '../core/errors.ts';
import { arenaCommand } from '../core/shell.ts';
import { fileError } from '../host/file-error.ts';
import { readLink } from './link.ts';
import { printError } from './output.ts';

const CHECK_FAILED = 1;
const UNUSABLE_INPUT = 2;

/** Ends the command with status 1: a difference, damage, no match, a strategy that hung. */
export function failCheck(): void {
  raiseStatus(CHECK_FAILED);
}

/** A command that goes through many files ends with the worst status among them. */
function raiseStatus(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

/** Gives whatever ended a command one message and an exit status. Only a bug shows its stack. */
export function reportFailure(thrown: unknown): void {
  if (thrown instanceof CommanderError) {
    process.exitCode = thrown.exitCode === 0 ? 0 : UNUSABLE_INPUT;
    return;
  }
  const error = fileError(thrown);
  if (error instanceof ArenaError) {
    printError(error.message + adviceOnFile(error));
    raiseStatus(error.code === 'damaged' || error.code === 'hang' ? CHECK_FAILED : UNUSABLE_INPUT);
  } else {
    printError(`This is a bug in arena. Please report it.\n${error instanceof Error ? error.stack : String(error)}`);
    process.exitCode = CHECK_FAILED;
  }
}

/** For a file argument that another command would have taken. */
function adviceOnFile({ code, place }: ArenaError): string {
  const file = place?.file;
  if (file === undefined) return '';
  if (code === 'exists') return ' Give the output another name, or add --force to replace it.';
  if (code === 'file' && readLink(file).file !== file)
    return '\nOnly view, explain and report take a link. Here, name the file without the # and what follows it.';
  if (code === 'not-a-replay' && /\.(ya?ml|json)$/i.test(file))
    return `\nIf it is a scenario, record it first: ${arenaCommand('record', file, '-o', file.replace(/\w+$/, 'rpl'))}`;
  return '';
}
