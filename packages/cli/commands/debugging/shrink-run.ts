import { countOf, formatCount, printable } from '../../../core/text.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import * as library from '../../../library/shrink.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import { unitOf } from '../../../tools/wording.ts';
import { describeStop } from '../../../words/endings.ts';
import { describeEvent } from '../../../words/events.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { colors, note, print, printJson } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { strategyOptions } from '../../source.ts';
import { formatTable } from '../../table.ts';
import { seeItText, wroteText } from './text.ts';

export type ShrinkFlags = JsonFlag &
  StrategyFlags &
  Pick<library.ShrinkOptions, 'where' | 'output' | 'force' | 'budget' | 'use'>;

type ShrinkOutcome = library.ShrinkResult & { readonly found: true };

const PART_NAMES = [
  ['units', 'Units'],
  ['spawners', 'Spawners'],
  ['interventions', "Fork's changes"],
] as const;

export async function shrink(file: string, flags: ShrinkFlags): Promise<void> {
  const result = await library.shrink(file, {
    ...flags,
    ...strategyOptions(flags),
    signal: interruptSignal(),
    onProgress: ({ units, spawners, plays, budget }) =>
      showProgress(
        () => `${countOf(units, 'unit')} and ${countOf(spawners, 'spawner')} left after ${countOf(plays, 'play')}`,
        plays / budget,
      ),
  });
  if (!result.found) {
    failCheck();
    note(`Nothing to shrink. ${result.message}`);
  }
  if (flags.json) printJson(result);
  else if (result.found) print(await withReplayFile(result.file, (small) => shrunkText(small, result)));
}

async function shrunkText(small: ReplayReader, shrunk: ShrinkOutcome): Promise<string> {
  const { file, scenario, rounds, event, stop, plays, minimal } = shrunk;
  const unit = event ? unitOf(event) : stop?.unit;
  const voice = Voice.ofRound(small.stage, await small.cursor().seek(small.lastRound));
  const search = minimal
    ? 'no single part can go'
    : 'the search was cut short: more plays (--budget) may find a smaller match';
  const alone = shrunk.kept.interventions.length > 0 ? ", without the fork's changes" : '';
  return [
    await removalTable(shrunk),
    colors.dim(`After ${countOf(plays, 'play')}, ${search}.`),
    '',
    event ? `Round ${rounds}: ${describeEvent(voice, event)}` : describeStop(voice, stop!),
    ...originLines(shrunk, unit),
    '',
    `${wroteText(shrunk)} and its scenario ${colors.bold(printable(scenario))}${alone}.`,
    seeItText(file, small.lastRound, unit),
  ].join('\n');
}

function originLines({ sourceUnit }: ShrinkOutcome, unit: number | undefined): string[] {
  if (sourceUnit === undefined || sourceUnit === unit) return [];
  return [`Unit ${unit} is ${sourceUnit === null ? 'born only in this match' : `the source's unit ${sourceUnit}`}.`];
}

function removalTable({ kept, removed, rounds }: ShrinkOutcome): Promise<string> {
  const rows = PART_NAMES.map(([part, name]) => ({
    name: name as string,
    removed: removed[part].length,
    after: kept[part].length,
    kept: idsText(kept[part]),
  })).filter((row) => row.removed + row.after > 0);
  return formatTable(
    [
      { title: '', cell: (row) => row.name },
      { title: 'Before', cell: (row) => row.removed + row.after },
      { title: 'Removed', cell: (row) => row.removed },
      { title: 'After', cell: (row) => row.after, paint: (text) => colors.bold(text) },
      { title: "Kept, by the source's ids", cell: (row) => row.kept },
    ],
    [...rows, { name: 'Rounds', removed: removed.rounds, after: rounds, kept: '' }],
  );
}

/** `3, 7-9, 12`, cut short when long. */
function idsText(ids: readonly number[], mostRuns = 12): string {
  const runs: [number, number][] = [];
  for (const id of ids) {
    if (runs.at(-1)?.[1] === id - 1) runs.at(-1)![1] = id;
    else runs.push([id, id]);
  }
  const shown = runs.slice(0, mostRuns).map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`));
  const rest = runs.slice(mostRuns).reduce((count, [from, to]) => count + to - from + 1, 0);
  return `${shown.join(', ')}${rest > 0 ? ` and ${formatCount(rest)} more` : ''}`;
}
