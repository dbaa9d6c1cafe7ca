import type { MatchInput } from '../engine/match-input.ts';
import type { Player } from '../tools/player.ts';
import { recordMatch, type Recording, type RecordOptions } from '../tools/record.ts';
import { OutputFile, type OutputOptions } from './output-file.ts';

export interface RecordedFile extends Recording {
  /** Where the replay is. A match that was cut short leaves an older FILE alone, and stays `FILE.part`. */
  readonly file: string;
  readonly sizeBytes: number;
}

export async function recordToFile(
  player: Player,
  input: MatchInput,
  file: string,
  options: RecordOptions & OutputOptions = {},
): Promise<RecordedFile> {
  const output = new OutputFile(file, options);
  try {
    const recording = await recordMatch(player, input, output.write, options);
    const kept = recording.result.stop ? output.finishBesideOlder() : output.finish();
    return { ...recording, file: kept, sizeBytes: output.sizeBytes };
  } catch (error) {
    output.discard();
    throw error;
  }
}
