import { setImmediate } from 'node:timers/promises';
import { ArenaError } from '../../../core/errors.ts';
import { formatBytes, formatCount, printable } from '../../../core/text.ts';
import { checkRound } from '../../../exports/range.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { ReplayReader, RoundRange } from '../../../replay/replay.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { ForceFlag, JsonFlag } from '../../options.ts';
import { print, printJson, printPiece, warn } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { formatFor, SHAPING_FLAGS, YAML, type Shaping } from './formats.ts';

export interface ExportFlags extends Shaping, ForceFlag, JsonFlag {
  readonly output: string;
}

export async function exportReplay(file: string, flags: ExportFlags): Promise<void> {
  const { output } = flags;
  const format = formatFor(output);
  const stray = SHAPING_FLAGS.find((flag) => flags[flag] !== undefined && !format.takes.includes(flag));
  if (stray) {
    const takes = format.takes.map((flag) => `--${flag}`).join(', ') || 'only -o';
    throw new ArenaError('usage', `--${stray} does not apply to a .${format.name} export, which takes ${takes}.`);
  }

  await withReplayFile(file, async (replay) => {
    if (flags.round !== undefined) checkRound(replay, flags.round);
    if (flags.unit !== undefined) await (await import('../../../reading/life.ts')).checkUnit(replay, flags.unit);
    for (const problem of replay.damage.problems) warn(`${file}: ${problem}`);
    const pieces = format.pieces(replay, { ...flags, file, onLost, onRound: progressOf(replay, flags) });
    if (output === '-') {
      for await (const piece of pieces) await printPiece(piece);
      return;
    }
    const guard = { inputs: [file], kind: format === YAML ? 'scenario' : undefined, force: flags.force } as const;
    const bytes = await writeOutput(output, (write) => pour(pieces, write), guard);
    if (flags.json) printJson({ file: output, type: format.name, bytes });
    else print(`Wrote ${printable(output)} (${formatBytes(bytes)}).`);
  });
}

/** Ctrl-C ends it with an error, so that the half-written file is removed. */
async function pour<Piece>(pieces: AsyncIterable<Piece>, write: (piece: Piece) => void): Promise<void> {
  const signal = interruptSignal();
  for await (const piece of pieces) {
    write(piece);
    await setImmediate();
    if (signal.aborted) throw new ArenaError('usage', 'The export was interrupted, and nothing was written.');
  }
}

function onLost(lost: RoundRange): void {
  warn(`The export leaves out ${describeRounds(lost)}, lost to damage.`);
  failCheck();
}

function progressOf({ firstRound, lastRound }: ReplayReader, { from = firstRound, to = lastRound }: Shaping) {
  const last = Math.min(to, lastRound);
  return (round: number) =>
    showProgress(() => `round ${formatCount(round)} of ${formatCount(last)}`, (round - from) / (last - from + 1));
}
