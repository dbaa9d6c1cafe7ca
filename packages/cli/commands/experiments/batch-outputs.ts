import { mkdirSync } from 'node:fs';
import { extname } from 'node:path';
import { matchCsv } from '../../../batch/csv.ts';
import type { Experiment } from '../../../batch/experiment.ts';
import type { Journal } from '../../../batch/journal.ts';
import { resultsPage } from '../../../batch/page/page.ts';
import type { Results } from '../../../batch/results.ts';
import { ArenaError } from '../../../core/errors.ts';
import { fileError } from '../../../host/file-error.ts';
import { OutputFile, writeOutput } from '../../../host/output-file.ts';

interface Finished {
  readonly experiment: Experiment;
  readonly results: Results;
  readonly journal: Journal;
}

const FORMATS: Record<string, ((batch: Finished) => Iterable<string>) | undefined> = {
  '.json': ({ results }) => [`${JSON.stringify(results, undefined, 2)}\n`],
  '.csv': ({ experiment, journal }) => matchCsv(experiment, journal.records()),
  '.html': ({ experiment, results }) => [resultsPage(experiment, results)],
};

const formatOf = (file: string) => FORMATS[extname(file).toLowerCase()];

/** Finds out before the first match, and not after the last, that an output cannot be written. */
export function prepareOutputs(
  files: readonly string[],
  keepFolder: string | undefined,
  inputs: readonly string[],
): void {
  for (const file of files) {
    if (!formatOf(file)) throw new ArenaError('usage', `-o ${file}: Results are written as .json, .csv or .html.`);
  }
  try {
    if (keepFolder !== undefined) mkdirSync(keepFolder, { recursive: true });
  } catch (error) {
    throw fileError(error, 'write', keepFolder);
  }
  for (const file of files) new OutputFile(file, { inputs }).discard();
}

export async function writeResults(file: string, batch: Finished): Promise<void> {
  await writeOutput(file, (write) => {
    for (const piece of formatOf(file)!(batch)) write(piece);
  });
}
