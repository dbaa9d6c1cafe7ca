import { findEvents } from '../../../conditions/find.ts';
import type { Condition } from '../../../conditions/parse.ts';
import { ArenaError } from '../../../core/errors.ts';
import type { MatchEvent } from '../../../core/events.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatCount, printable, toJson } from '../../../core/text.ts';
import { findReplayFiles, openReplayFile } from '../../../host/replay-file.ts';
import { describeRounds } from '../../../replay/damage.ts';
import type { ReplayReader, RoundRange } from '../../../replay/replay.ts';
import { describeEvent } from '../../../words/events.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck, reportFailure } from '../../failure.ts';
import { formatLink, unitSelection } from '../../../core/moment.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, note, print, printPiece, warn } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { conditionBeside } from './condition-flag.ts';
import { unitOf } from './wording.ts';

export interface FindFlags extends JsonFlag, Partial<RoundRange> {
  readonly where: string;
  readonly limit?: number;
}

interface Found {
  readonly file: string;
  readonly replay: ReplayReader;
  readonly event: MatchEvent;
}

export async function find(paths: readonly string[], flags: FindFlags): Promise<void> {
  const { from = 0, to = Infinity, limit = Infinity } = flags;
  if (from > to) throw new ArenaError('usage', `--from ${from} comes after --to ${to}.`);
  const condition = conditionBeside(paths, flags.where);
  const files = await findReplayFiles(paths);
  const isOneFile = paths.length === 1 && files[0] === paths[0];
  const describe = lineMaker();
  let count = 0;
  let first: Found | undefined;
  for await (const found of search(files, condition, flags)) {
    first ??= found;
    const json = () => printable(toJson(isOneFile ? found.event : { file: found.file, ...found.event }));
    await printPiece(flags.json ? `${count === 0 ? '[' : ','}\n  ${json()}` : `${await describe(found)}\n`);
    if (++count >= limit) break;
  }
  const isWholeSearch = count < limit && flags.from === undefined && flags.to === undefined && !process.exitCode;
  if (flags.json && count > 0) print('\n]');
  if (isWholeSearch) condition.checkNames();
  if (flags.json && count === 0) print('[]');
  if (!flags.json && (first || !process.exitCode)) note(closingText(first, count, limit));
  if (!first) failCheck();
}

/** A file that cannot be read is reported, and the search goes on with the next. */
async function* search(files: readonly string[], condition: Condition, flags: FindFlags): AsyncGenerator<Found> {
  for (const file of files) {
    const replay = await openReplayFile(file).catch(reportFailure);
    if (!replay) continue;
    const onLost = (lost: RoundRange) => warn(`${file} is damaged: ${describeRounds(lost)} could not be searched.`);
    const onRound = (round: number) => showProgress(() => `${file}: round ${round}`, round / replay.lastRound);
    try {
      if (!replay.complete) warn(`${file} is unfinished: it ends with round ${replay.lastRound}.`);
      const events = findEvents(replay, condition, { from: flags.from, to: flags.to, onLost, onRound });
      for await (const event of events) yield { file, replay, event };
    } finally {
      await replay.close();
    }
  }
}

function linkOf({ file, event }: Found): string {
  return formatLink(file, { round: event.round, selection: unitSelection(unitOf(event)) });
}

/** A second cursor follows the matches, as units' names come from frames. */
function lineMaker(): (found: Found) => Promise<string> {
  const cursors = new WeakMap<ReplayReader, ReturnType<ReplayReader['cursor']>>();
  return async (found) => {
    const { file, replay, event } = found;
    if (!cursors.has(replay)) cursors.set(replay, replay.cursor());
    const { before, after } = await cursors.get(replay)!.seek(event.round);
    const width = printable(
      formatLink(file, { round: replay.lastRound, selection: unitSelection(Math.max(after.nextId, 100)) }),
    ).length;
    const link = colors.cyan(printable(linkOf(found)).padEnd(width));
    return `${link}  ${describeEvent(new Voice(replay.stage, 'en', [before, after]), event)}`;
  };
}

function closingText(first: Found | undefined, count: number, limit: number): string {
  if (!first) return 'Nothing matches.';
  const total = count < limit ? countOf(count, 'match', 'matches') : `Stopped at --limit ${formatCount(limit)}`;
  return `\n${total}. See the first: ${arenaCommand('view', linkOf(first))}`;
}
