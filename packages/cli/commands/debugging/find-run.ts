import { statSync } from 'node:fs';
import { ArenaError } from '../../../core/errors.ts';
import { formatLink, unitSelection } from '../../../core/moment.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable, toJson } from '../../../core/text.ts';
import * as library from '../../../library/find.ts';
import { failCheck, reportFailure } from '../../failure.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, note, print, printJson, printPiece } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { onWarning } from '../../source.ts';
import { formatTable, type Column } from '../../table.ts';

export type FindFlags = JsonFlag &
  Pick<library.FindOptions, 'where' | 'from' | 'to' | 'limit'> & { readonly count?: boolean; readonly by?: string };

export async function find(paths: readonly string[], flags: FindFlags): Promise<void> {
  const isOneFile = paths.length === 1 && !statSync(paths[0], { throwIfNoEntry: false })?.isDirectory();
  let linkWidth = 0;
  const { count: wantsCount, by, ...search } = flags;
  const options: library.FindOptions = {
    ...search,
    onWarning,
    // A file that is searched alone simply fails.
    onError: isOneFile ? undefined : reportFailure,
    onProgress({ file, round, lastRound }) {
      linkWidth = Math.max(linkWidth, formatLink(file, { round: lastRound, selection: unitSelection(100) }).length);
      showProgress(() => `${file}: round ${round}`, round / lastRound);
    },
  };
  if (wantsCount || by !== undefined)
    return printCount(await library.find(paths, { ...options, count: true, by }), flags);
  const matches = library.find(paths, options);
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

async function printCount(result: library.FindCount, { json, limit = Infinity }: FindFlags): Promise<void> {
  const { count, by = '', groups } = result;
  if (count === 0) failCheck();
  if (json) printJson(result);
  else if (!groups) print(String(count));
  else if (count === 0) note('Nothing matches.');
  else {
    const columns: Column<(typeof groups)[number]>[] = [
      { title: by, cell: ({ value }) => String(value ?? '(none)') },
      { title: 'Count', cell: (group) => group.count },
      { title: 'Share', cell: (group) => `${((100 * group.count) / count).toFixed(1)}%`, align: 'right' },
    ];
    print(await formatTable(columns, groups));
    note(`\n${countOf(count, 'match', 'matches')}.`);
  }
  if (count >= limit) note(`Stopped at --limit ${formatCount(limit)}.`);
}

function closingText(firstLink: string | undefined, count: number, limit = Infinity): string {
  if (firstLink === undefined) return 'Nothing matches.';
  const total = count < limit ? countOf(count, 'match', 'matches') : `Stopped at --limit ${formatCount(limit)}`;
  return `\n${total}. See the first: ${arenaCommand('view', firstLink)}`;
}
