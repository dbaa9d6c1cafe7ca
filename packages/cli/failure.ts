import { CommanderError } from 'commander';
import { ArenaError } from '../core/errors.ts';
import { fileError } from '../host/file-error.ts';
import { describeProblem } from './advice.ts';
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
    printError(describeProblem(error));
    raiseStatus(error.code === 'damaged' || error.code === 'hang' ? CHECK_FAILED : UNUSABLE_INPUT);
  } else {
    printError(`This is a bug in arena. Please report it.\n${error instanceof Error ? error.stack : String(error)}`);
    process.exitCode = CHECK_FAILED;
  }
}
