import type { Frame } from '../../../core/frame.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatBytes, printable } from '../../../core/text.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import { idsOf, type Part } from '../../../tools/scenario-parts.ts';
import type { Shrunk } from '../../../tools/shrink.ts';
import { recordedFailure } from '../../../tools/verify.ts';
import { describeStop } from '../../../words/endings.ts';
import { describeEvent } from '../../../words/events.ts';
import { Voice } from '../../../words/voice.ts';
import { formatLink, unitSelection } from '../../../core/moment.ts';
import { colors } from '../../output.ts';
import { formatTable } from '../../table.ts';
import { idsText, unitOf } from './wording.ts';

export interface Written {
  readonly file: string;
  readonly scenario: string;
  readonly bytes: number;
  /** Before and after the last round. They name its units. */
  readonly frames: readonly Frame[];
}

const PART_NAMES = { unit: 'Units', spawner: 'Spawners', change: "Fork's changes" } as const;

function removedIds({ all, kept }: Shrunk, type: Part['type']): number[] {
  const stayed = new Set(idsOf(kept, type));
  return idsOf(all, type).filter((id) => !stayed.has(id));
}

export function shrunkToJson(source: ReplayReader, shrunk: Shrunk, { file, scenario, bytes }: Written) {
  const { kept, sighting, plays, minimal } = shrunk;
  const byType = (idsFor: (type: Part['type']) => number[]) => ({
    units: idsFor('unit'),
    spawners: idsFor('spawner'),
    interventions: idsFor('change'),
  });
  return {
    found: true,
    file,
    scenario,
    bytes,
    rounds: sighting.round,
    kept: byType((type) => idsOf(kept, type)),
    removed: { ...byType((type) => removedIds(shrunk, type)), rounds: Math.max(0, source.lastRound - sighting.round) },
    event: sighting.event,
    stop: sighting.stop,
    plays,
    minimal,
  };
}

export async function shrunkText(
  source: ReplayReader,
  shrunk: Shrunk,
  { file, scenario, bytes, frames }: Written,
): Promise<string> {
  const { sighting, input, plays, minimal } = shrunk;
  const { round, event, stop } = sighting;
  const unit = event ? unitOf(event) : stop?.unit;
  const voice = new Voice(sighting.stage, 'en', frames);
  const search = minimal
    ? 'no single part can go'
    : 'the search was cut short: more plays (--budget) may find a smaller match';
  const alone = input.interventions.length > 0 ? ", without the fork's changes" : '';
  const origin = event && unit !== undefined ? originLines(shrunk, unit) : [];
  return [
    await removalTable(source, shrunk),
    colors.dim(`After ${countOf(plays, 'play')}, ${search}.`),
    '',
    event ? `Round ${round}: ${describeEvent(voice, event)}` : describeStop(voice, stop!),
    ...origin,
    '',
    `Wrote ${colors.bold(printable(file))} (${formatBytes(bytes)}) and its scenario ${colors.bold(printable(scenario))}${alone}.`,
    `${colors.dim('See it:')} ${arenaCommand('view', formatLink(file, { round: stop ? round - 1 : round, selection: unitSelection(unit) }))}`,
  ].join('\n');
}

function originLines({ lineage }: Shrunk, unit: number): string[] {
  if (!lineage.isInSource(unit)) return [`Unit ${unit} is born only in this match.`];
  return lineage.unit(unit) === unit ? [] : [`Unit ${unit} is the source's unit ${lineage.unit(unit)}.`];
}

function removalTable(source: ReplayReader, shrunk: Shrunk): Promise<string> {
  const types = Object.keys(PART_NAMES) as Part['type'][];
  const rows = types
    .map((type) => ({
      name: PART_NAMES[type] as string,
      before: idsOf(shrunk.all, type).length,
      kept: idsOf(shrunk.kept, type),
    }))
    .filter(({ before }) => before > 0)
    .map(({ name, before, kept }) => ({ name, before, after: kept.length, kept: idsText(kept) }));
  const before = recordedFailure(source)?.round ?? source.lastRound;
  return formatTable(
    [
      { title: '', cell: (row) => row.name },
      { title: 'Before', cell: (row) => row.before },
      { title: 'Removed', cell: (row) => row.before - row.after },
      { title: 'After', cell: (row) => row.after, paint: (text) => colors.bold(text) },
      { title: "Kept, by the source's ids", cell: (row) => row.kept },
    ],
    [...rows, { name: 'Rounds', before, after: shrunk.sighting.round, kept: '' }],
  );
}
