import { ArenaError, type Problem } from '../../../core/errors.ts';
import { formatBytes, printable } from '../../../core/text.ts';
import { exportReplay, type ExportOptions } from '../../../library/export.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag } from '../../options.ts';
import { print, printJson, printPiece } from '../../output.ts';
import { showRoundProgress } from '../../progress.ts';
import { onWarning } from '../../source.ts';

export type ExportFlags = ExportOptions & JsonFlag & { readonly output: string };

export async function runExport(source: string, flags: ExportFlags): Promise<void> {
  const { output } = flags;
  // Standard output leaves no half-written file to remove, so Ctrl-C can simply end the process.
  const signal = output === '-' ? undefined : interruptSignal();
  const { type, bytes } = await exportReplay(source, {
    ...flags,
    output: output === '-' ? printPiece : output,
    signal,
    onProgress: showRoundProgress,
    onWarning(message: string, warning?: Problem) {
      // The status is set at once, since a closed pipe may end the command before the export does.
      if (warning?.details?.kind === 'export-incomplete') failCheck();
      onWarning(message, warning);
    },
  }).catch((error: unknown) => {
    if (signal?.aborted) throw new ArenaError('usage', 'The export was interrupted, and nothing was written.');
    throw error;
  });
  if (output === '-') return;
  if (flags.json) printJson({ file: output, type, bytes });
  else print(`Wrote ${printable(output)} (${formatBytes(bytes)}).`);
}
