import { formatBytes, printable } from '../../../core/text.ts';
import { rangeWithin } from '../../../exports/range.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import { clipReplay } from '../../../replay/clip.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { RoundRange } from '../../../replay/replay.ts';
import type { ForceFlag, JsonFlag } from '../../options.ts';
import { colors, note, print, printJson } from '../../output.ts';

export interface ClipFlags extends ForceFlag, JsonFlag, Partial<RoundRange> {
  readonly output: string;
}

export function clip(file: string, { output, force, json, ...asked }: ClipFlags): Promise<void> {
  return withReplayFile(file, async (replay) => {
    const range = rangeWithin(replay, asked);
    if ((asked.from ?? range.from) !== range.from || (asked.to ?? range.to) !== range.to) {
      note(
        `The range is cut short: ${file} holds ${describeRounds({ from: replay.firstRound, to: replay.lastRound })}.`,
      );
    }

    const bytes = await writeOutput(output, (write) => clipReplay(replay, range, write), {
      inputs: [file],
      kind: 'replay',
      force,
    });
    if (json) printJson({ file: output, bytes, ...range });
    else print(`Wrote ${colors.bold(printable(output))} (${formatBytes(bytes)}) with ${describeRounds(range)}.`);
  });
}
