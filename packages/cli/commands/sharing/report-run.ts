import { basename } from 'node:path';
import { version } from '../../../../package.json';
import { ArenaError } from '../../../core/errors.ts';
import { formatBytes, printable } from '../../../core/text.ts';
import { reportOf } from '../../../exports/report.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import { checkUnit } from '../../../reading/life.ts';
import { selectedUnit } from '../../../core/moment.ts';
import { readLink } from '../../link.ts';
import type { JsonFlag } from '../../options.ts';
import { note, print, printJson, warn } from '../../output.ts';
import { sourcesFor, type SourceFlags } from './sources.ts';
import { readStandaloneViewer } from './standalone.ts';

export interface ReportFlags extends SourceFlags, JsonFlag {
  readonly output: string;
  readonly round?: number;
  readonly unit?: number;
  readonly note?: string;
}

const GITHUB_ATTACHMENT_BYTES = 25_000_000;

export async function report(link: string, given: ReportFlags): Promise<void> {
  const { file, moment } = readLink(link);
  const linked = { round: moment.round, unit: selectedUnit(moment) };
  const flags = { ...linked, ...given };
  const { output, unit } = flags;
  if (!/\.zip$/i.test(output)) throw new ArenaError('usage', `A report is a zip, so ${output} must end in .zip.`);
  await withReplayFile(file, async (replay) => {
    const { lastRound, result } = replay;
    // The round of a hang or a crash never finished, so the report shows the board that it started from.
    const round = flags.round === undefined || flags.round === result.stop?.round ? lastRound : flags.round;
    if (unit !== undefined) await checkUnit(replay, unit);
    for (const problem of (await replay.checkIntegrity()).problems) warn(`${file}: ${problem}`);
    const { sources, files } = await sourcesFor(replay.header, flags);
    const { zip, markdown } = await reportOf(replay, {
      viewer: await readStandaloneViewer(),
      fileName: basename(output),
      version,
      round,
      unit: unit ?? (round === lastRound ? result.stop?.unit : undefined),
      note: flags.note,
      sources,
    });
    const bytes = await writeOutput(output, zip, { inputs: [file, ...files] });
    if (files.length > 0) {
      const names = sources.flatMap((source) => [...source.files.keys()]).join(', ');
      warn(`--with-source put your code in the zip, for anyone who gets it to read: ${names}.`);
    }
    if (bytes > GITHUB_ATTACHMENT_BYTES) {
      warn(`GitHub takes attachments of up to 25 MB. Make the replay smaller with \`arena clip\` or \`arena shrink\`.`);
    }
    if (flags.json) return printJson({ file: output, bytes, markdown });
    print(markdown);
    note(`Wrote ${printable(output)} (${formatBytes(bytes)}). Attach it, and paste the text above (report.md in it).`);
  });
}
