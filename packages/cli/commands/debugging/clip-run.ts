import { ArenaError } from '../../../core/errors.ts';
import { formatBytes, printable } from '../../../core/text.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import { clipReplay } from '../../../replay/clip.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { RoundRange } from '../../../replay/replay.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, note, print, printJson } from '../../output.ts';

export interface ClipFlags extends JsonFlag, Partial<RoundRange> {
  readonly output: string;
}

export function clip(file: string, { output, json, ...asked }: ClipFlags): Promise<void> {
  return withReplayFile(file, async (replay) => {
    const { from = replay.firstRound, to = replay.lastRound } = asked;
    const held = `${file} holds ${describeRounds({ from: replay.firstRound, to: replay.lastRound })}`;
    const range = { from: Math.max(from, replay.firstRound), to: Math.min(to, replay.lastRound) };
    if (from > (asked.to ?? Infinity)) throw new ArenaError('usage', `--from ${from} comes after --to ${to}.`);
    if (range.from > range.to) throw new ArenaError('usage', `There is no such round to keep: ${held}.`);
    if (range.from !== from || range.to !== to) note(`The range is cut short: ${held}.`);

    const bytes = await writeOutput(output, (write) => clipReplay(replay, range, write), { inputs: [file] });
    if (json) printJson({ file: output, bytes, ...range });
    else print(`Wrote ${colors.bold(printable(output))} (${formatBytes(bytes)}) with ${describeRounds(range)}.`);
  });
}
