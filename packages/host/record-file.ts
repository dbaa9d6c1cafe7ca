import type { MatchInput } from '../engine/match-input.ts';
import type { ByteSink } from '../replay/replay.ts';
import type { MatchRunner } from '../tools/match-runner.ts';
import { recordMatch, type Recording, type RecordMatchOptions } from '../tools/record.ts';
import { OutputFile, type OutputOptions } from './output-file.ts';

export interface RecordedFile extends Recording {
  /** Where the replay is. A match that was cut short leaves an older FILE alone, and stays `FILE.part`. */
  readonly file: string;
  readonly sizeBytes: number;
}

export function recordToFile(
  runner: MatchRunner,
  input: MatchInput,
  file: string,
  options: RecordMatchOptions & OutputOptions = {},
): Promise<RecordedFile> {
  return keepRecording(file, (sink) => recordMatch(runner, input, sink, options), options);
}

/** The same for a recording of any kind, such as a fork. */
export async function keepRecording(
  file: string,
  record: (sink: ByteSink) => Promise<Recording>,
  options?: OutputOptions,
): Promise<RecordedFile> {
  const output = new OutputFile(file, { ...options, kind: 'replay' });
  try {
    const recording = await record(output.write);
    const kept = recording.result.stop ? output.finishBesideOlder() : output.finish();
    return { ...recording, file: kept, sizeBytes: output.sizeBytes };
  } catch (error) {
    output.discard();
    throw error;
  }
}
