import { formatBytes, printable } from '../../../core/text.ts';
import { report, type ReportOptions } from '../../../library/report.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { note, print, printJson, warn } from '../../output.ts';
import { onWarning } from '../../source.ts';

export type ReportFlags = ReportOptions & StrategyFlags & JsonFlag;

const GITHUB_ATTACHMENT_BYTES = 25_000_000;

export async function runReport(source: string, flags: ReportFlags): Promise<void> {
  const { output, strategy: strategies, program: programs, withSource } = flags;
  if ((strategies ?? programs) && !withSource) warn('The strategies’ source is left out. --with-source puts it in.');
  const { bytes, markdown, sourceFiles } = await report(source, { ...flags, strategies, programs, onWarning });
  if (sourceFiles.length > 0)
    warn(`--with-source put your code in the zip, for anyone who gets it to read: ${sourceFiles.join(', ')}.`);
  if (bytes > GITHUB_ATTACHMENT_BYTES)
    warn('GitHub takes attachments of up to 25 MB. Make the replay smaller with `arena clip` or `arena shrink`.');
  if (flags.json) return printJson({ file: output, bytes, markdown });
  print(markdown);
  note(`Wrote ${printable(output)} (${formatBytes(bytes)}). Attach it, and paste the text above (report.md in it).`);
}
