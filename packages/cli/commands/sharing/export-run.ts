import { ArenaError, optionError, type Problem } from '../../../core/errors.ts';
import { countOf, formatBytes, formatCount, printable } from '../../../core/text.ts';
import { isFolder } from '../../../host/file-error.ts';
import type { ExportTableOptions, TableProgress } from '../../../library/export-table.ts';
import { exportReplay, type ExportOptions } from '../../../library/export.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag } from '../../options.ts';
import { print, printJson, printPiece } from '../../output.ts';
import { showProgress, showRoundProgress } from '../../progress.ts';
import { onWarning } from '../../source.ts';

export type ExportFlags = Omit<ExportOptions, 'onProgress'> &
  Partial<Pick<ExportTableOptions, 'table' | 'where'>> &
  JsonFlag & { readonly output: string };

type Options = Omit<ExportFlags, 'output'> & Pick<ExportOptions, 'output'>;

const NOT_FOR_TABLES = ['turn', 'unit', 'spawner', 'cell', 'scale', 'fps'] as const;

export async function runExport(sources: readonly string[], flags: ExportFlags): Promise<void> {
  const { output, table } = flags;
  // Standard output leaves no half-written file to remove, so Ctrl-C can simply end the process.
  const signal = output === '-' ? undefined : interruptSignal();
  const options: Options = {
    ...flags,
    output: output === '-' ? printPiece : output,
    signal,
    onWarning(message: string, warning?: Problem) {
      // The status is set at once, since a closed pipe may end the command before the export does.
      if (warning?.details?.kind === 'export-incomplete') failCheck();
      onWarning(message, warning);
    },
  };
  const exported = table ? writeTable(sources, { ...options, table }) : writeReplay(sources, options);
  const { contents, ...result } = await exported.catch((error: unknown) => {
    if (signal?.aborted) throw new ArenaError('usage', 'The export was interrupted, and nothing was written.');
    throw error;
  });
  if (output === '-') return;
  if (flags.json) printJson({ file: output, ...result });
  else print(`Wrote ${printable(output)} (${formatBytes(result.bytes)})${contents}.`);
}

async function writeReplay(sources: readonly string[], options: Options) {
  if (options.where !== undefined) throw optionError('where', undefined, 'It needs --table events.');
  if (sources.length > 1 || isFolder(sources[0]))
    throw new ArenaError(
      'usage',
      'Many replays can only be exported as one table. Add --table events, units or rounds.',
    );
  const { type, bytes } = await exportReplay(sources[0], { ...options, onProgress: showRoundProgress });
  return { type, bytes, contents: '' };
}

async function writeTable(sources: readonly string[], options: Options & Pick<ExportTableOptions, 'table'>) {
  const { round, from = round, to = round } = options;
  const flag = NOT_FOR_TABLES.find((name) => options[name] !== undefined);
  if (flag) throw optionError(flag, undefined, 'It does not apply to a table.');
  if (round !== undefined && (options.from ?? options.to) !== undefined)
    throw new ArenaError('usage', 'A round and a range were both given.', undefined, {
      kind: 'export-round-and-range',
    });
  const { exportTable } = await import('../../../library/export-table.ts');
  const result = await exportTable(sources, { ...options, from, to, onProgress: showTableProgress });
  return { ...result, contents: `: ${countOf(result.rows, 'row')} from ${countOf(result.replays, 'replay')}` };
}

function showTableProgress({ step, done, files, file, round, lastRound }: TableProgress): void {
  const doing = step === 'columns' ? 'finding the columns' : 'writing the rows';
  showProgress(
    () => `${doing}: replay ${formatCount(done + 1)} of ${formatCount(files)}, ${file}`,
    (done + round / (lastRound + 1)) / files,
  );
}
