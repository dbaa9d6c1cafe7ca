import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { ArenaError, optionError } from '../core/errors.ts';
import { ReadFiles } from '../host/read-files.ts';

/** Polling works on every drive, network shares and containers' mounts included, and for folders that do not exist yet. */
const POLL_MS = 100;

export interface WatchOptions {
  /** Ends the watching, and the run in hand. */
  readonly signal?: AbortSignal;
}

export interface WatchContext {
  /** Aborted by a save during the run, whose result is then dropped. */
  readonly signal: AbortSignal;
  /** The files whose saving started this run. The first run has none. */
  readonly changed: readonly string[];
}

/** A run that ended: with the task's `result`, or with an `error` in the input, such as a syntax error. */
export type WatchRun<Result> = { readonly files: readonly string[] } & (
  | { readonly result: Result; readonly error?: undefined }
  | { readonly result?: undefined; readonly error: ArenaError }
);

/** Runs a task now, and again whenever a scenario, a bot or an import that arena read for it is saved. */
export async function* watch<Result>(
  task: (context: WatchContext) => Promise<Result>,
  { signal }: WatchOptions = {},
): AsyncGenerator<WatchRun<Result>, void> {
  let changed: readonly string[] = [];
  while (!signal?.aborted) {
    const files = new ReadFiles();
    const stop = new AbortController();
    const abort = () => stop.abort();
    signal?.addEventListener('abort', abort);
    const saved = nextSave(files, stop.signal).finally(abort);
    try {
      const ending = await files.collect(() => attempt(task, { signal: stop.signal, changed }));
      if (ending && !stop.signal.aborted) {
        if (files.paths.length === 0) throw ending.error ?? nothingToWatch();
        yield { ...ending, files: files.existing };
      }
      changed = await saved;
    } finally {
      abort();
      signal?.removeEventListener('abort', abort);
    }
  }
}

/** Undefined if the task gave up for its signal. Any other error that is not in the input is a bug, and is thrown. */
async function attempt<Result>(task: (context: WatchContext) => Promise<Result>, context: WatchContext) {
  try {
    return { result: await task(context) };
  } catch (error) {
    if (context.signal.aborted) return undefined;
    if (error instanceof ArenaError) return { error };
    throw error;
  }
}

function nothingToWatch(): ArenaError {
  return optionError('watch', undefined, 'There is nothing to watch, as neither the scenario nor any bot is a file.');
}

/** The files that changed, once they have stood still for a moment: many editors save in several steps. */
async function nextSave(files: ReadFiles, signal: AbortSignal): Promise<string[]> {
  let before = new Map<string, string>();
  for (;;) {
    await setTimeout(POLL_MS, undefined, { signal }).catch(() => {});
    if (signal.aborted) return [];
    const changes = files.changes();
    if (changes.size > 0 && isDeepStrictEqual(changes, before)) return [...changes.keys()];
    before = changes;
  }
}
