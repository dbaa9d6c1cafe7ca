// `--watch`, for any command that reads bots or a scenario.
import { relative } from 'node:path';
import { countOf } from '../core/text.ts';
import { fileError } from '../host/file-error.ts';
import { watch } from '../library/watch.ts';
import { describeProblem } from './advice.ts';
import { interruptSignal } from './interrupt.ts';
import { note, printError } from './output.ts';

const MOST_NAMED = 4;

/** Runs a command until Ctrl-C, again after each save. `afterError` is what to add to the message of a run that fails. */
export async function runOnEachSave(
  run: (signal: AbortSignal) => Promise<void>,
  afterError?: () => string | undefined,
): Promise<void> {
  const runs = watch(
    ({ signal, changed }) => {
      if (changed.length > 0) note(`\n── ${new Date().toTimeString().slice(0, 8)}  ${listOf(changed)} changed ──`);
      return run(signal).catch((error: unknown) => Promise.reject(fileError(error)));
    },
    { signal: interruptSignal() },
  );
  for await (const { error, files } of runs) {
    if (error) printError(describeProblem(error));
    const waiting = files.length > 0 ? `Watching ${listOf(files)}.` : 'Waiting for the file.';
    note([error && afterError?.(), waiting, 'Press Ctrl-C to stop.'].filter(Boolean).join(' '));
  }
  // Ctrl-C is how watching is meant to end.
  process.exitCode = 0;
}

function listOf(paths: readonly string[]): string {
  const names = paths.slice(0, MOST_NAMED).map((path) => relative('.', path));
  const others = paths.length - names.length;
  return names.join(', ') + (others > 0 ? ` and ${countOf(others, 'other file')}` : '');
}
