import { extname } from 'node:path';
import { optionError } from '../core/errors.ts';
import { OutputFile, writeOutput } from '../host/output-file.ts';
import { matchCsv } from './csv.ts';
import type { Experiment } from './experiment.ts';
import type { Journal } from './journal.ts';
import { ReplayLinks } from './page/replay-links.ts';
import { resultsPage } from './page/page.ts';
import type { Results } from './results.ts';

interface FinishedBatch {
  readonly experiment: Experiment;
  readonly results: Results;
  readonly journal: Journal;
}

const FORMATS: Record<string, ((batch: FinishedBatch, file: string) => Iterable<string>) | undefined> = {
  '.json': ({ results }) => [`${JSON.stringify(results, undefined, 2)}\n`],
  '.csv': ({ experiment, journal }) => matchCsv(experiment, journal.records()),
  '.html': ({ experiment, results, journal }, file) => [
    resultsPage(experiment, results, new ReplayLinks(experiment, journal.records(), file)),
  ],
};

const formatOf = (file: string) => FORMATS[extname(file).toLowerCase()];

export function checkOutputFormats(files: readonly string[]): void {
  const unknown = files.find((file) => !formatOf(file));
  if (unknown !== undefined) throw optionError('output', unknown, 'Results are written as .json, .csv or .html.');
}

/** Finds out before the first match, and not after the last, that an output cannot be written. */
export function checkOutputsWritable(files: readonly string[], inputs: readonly string[]): void {
  for (const file of files) new OutputFile(file, { inputs }).discard();
}

export async function writeResults(file: string, batch: FinishedBatch): Promise<void> {
  await writeOutput(file, (write) => {
    for (const piece of formatOf(file)!(batch, file)) write(piece);
  });
}
