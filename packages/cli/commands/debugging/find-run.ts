import { statSync } from 'node:fs';
import { ArenaError } from '../../../core/errors.ts';
import { formatLink, unitSelection } from '../../../core/moment.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable, toJson } from '../../../core/text.ts';
import * as library from '../../../library/find.ts';
import { failCheck, reportFailure } from '../../failure.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, note, print, printPiece } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { onWarning } from '../../source.ts';

export type FindFlags = JsonFlag & Pick<library.FindOptions, 'where' | 'from' | 'to' | 'limit'>;

export async function find(paths: readonly string[], flags: FindFlags): Promise<void> {
  const isOneFile = paths.length === 1 && !statSync(paths[0], { throwIfNoEntry: false })?.isDirectory();
  let linkWidth = 0;
  const matches = library.find(paths, {
    ...flags,
    onWarning,
    // A file that is searched alone simply fails.
    onError: isOneFile ? undefined : reportFailure,
    onProgress({ file, round, lastRound }) {
      linkWidth = Math.max(linkWidth, formatLink(file, { round: lastRound, selection: unitSelection(100) }).length);
      showProgress(() => `${file}: round ${round}`, round / lastRound);
    },
  });
  let count = 0;
  let firstLink: string | undefined;
  try {
    for await (const { file, event, link, text } of matches) {
      firstLink ??= link;
      linkWidth = Math.max(linkWidth, link.length);
      await printPiece(
        flags.json
          ? `${count === 0 ? '[' : ','}\n  ${printable(toJson(isOneFile ? event : { file, ...event }))}`
          : `${colors.cyan(printable(link).padEnd(linkWidth))}  ${text}\n`,
      );
      count++;
    }
  } catch (error) {
    if (flags.json && error instanceof ArenaError && error.code === 'incomplete') print('[]');
    throw error;
  } finally {
    if (flags.json && count > 0) print('\n]');
  }
  if (count === 0) failCheck();
  if (!flags.json) note(closingText(firstLink, count, flags.limit));
  else if (count === 0) print('[]');
}

function closingText(firstLink: string | undefined, count: number, limit = Infinity): string {
  if (firstLink === undefined) return 'Nothing matches.';
  const total = count < limit ? countOf(count, 'match', 'matches') : `Stopped at --limit ${formatCount(limit)}`;
  return `\n${total}. See the first: ${arenaCommand('view', firstLink)}`;
}
