import { existsSync } from 'node:fs';
import { parseCondition } from '../../../conditions/parse.ts';
import { ArenaError } from '../../../core/errors.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { countOf, formatBytes, printable } from '../../../core/text.ts';
import { OutputFile } from '../../../host/output-file.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import { readScenarioText } from '../../../host/scenario-file.ts';
import type { Replay } from '../../../replay/replay.ts';
import { scenarioToYaml } from '../../../scenario/print.ts';
import type { Player } from '../../../tools/player.ts';
import { recordMatch } from '../../../tools/record.ts';
import { playableInput } from '../../../tools/replay-input.ts';
import { idsOf, type Part } from '../../../tools/scenario-parts.ts';
import { shrinkMatch, type ShrinkProgress, type Shrunk, type Symptom } from '../../../tools/shrink.ts';
import { recordedFailure } from '../../../tools/verify.ts';
import { describeStop } from '../../../words/endings.ts';
import { describeEvent } from '../../../words/events.ts';
import { Voice } from '../../../words/voice.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { JsonFlag, StrategyFlags } from '../../options.ts';
import { colors, note, print, printJson } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { playerFor, requireUsed } from '../../source.ts';
import { formatTable } from '../../table.ts';
import { idsText, unitOf, viewerLink } from './wording.ts';

export interface ShrinkFlags extends JsonFlag, StrategyFlags {
  readonly where?: string;
  readonly output: string;
  readonly budget: number;
  readonly use?: readonly string[];
}

interface Written {
  readonly file: string;
  readonly scenario: string;
  readonly bytes: number;
}

const SCENARIO_MARK = '# Written by arena shrink.';
const PART_NAMES = { unit: 'Units', spawner: 'Spawners', change: "Fork's changes" } as const;

export async function shrink(file: string, flags: ShrinkFlags): Promise<void> {
  const source = await withReplayFile(file, async (replay) => replay);
  const symptom = symptomOf(file, source, flags.where);
  const player = await playerFor(flags);
  const { input } = playableInput(source.header, player, { file, use: flags.use });
  requireUsed(player, input);

  // Both outputs are opened first, so that one that cannot be written is refused before the search.
  const scenarioFile = await scenarioFileFor(flags.output);
  const outputs: OutputFile[] = [];
  try {
    for (const name of [flags.output, scenarioFile])
      outputs.push(new OutputFile(name, { inputs: [file, ...player.files] }));
    const { budget } = flags;
    const shrunk = await shrinkMatch(player, input, symptom, {
      budget,
      lastRound: recordedFailure(source)?.round ?? source.lastRound,
      signal: interruptSignal(),
      onProgress: (progress) => showProgress(() => progressText(progress), progress.plays / budget),
    });
    if (!shrunk) return reportAbsence(file, symptom, flags);
    const written = await write(player, shrunk, outputs);
    if (flags.json) printJson(shrunkToJson(source, shrunk, written));
    else print(await shrunkText(source, shrunk, written));
  } finally {
    for (const output of outputs) output.discard();
  }
}

function symptomOf(file: string, source: Replay, where: string | undefined): Symptom {
  if (where !== undefined) return { condition: parseCondition(where) };
  const failure = recordedFailure(source);
  if (failure) return { failure };
  throw new ArenaError('usage', `${file} ends in no hang or crash, so say what to keep, as in --where 'stuck >= 5'.`);
}

/** The user did not name this file, so it never replaces one of their own. */
async function scenarioFileFor(output: string): Promise<string> {
  const file = `${output.replace(/\.rpl$/i, '')}.yaml`;
  if (existsSync(file) && !(await readScenarioText(file)).startsWith(SCENARIO_MARK)) {
    const problem = `The small scenario would replace ${file}, which shrink did not write.`;
    throw new ArenaError('usage', `${problem} Give the output another name.`);
  }
  return file;
}

function progressText({ plays, kept }: ShrinkProgress): string {
  const [units, spawners] = [idsOf(kept, 'unit').length, idsOf(kept, 'spawner').length];
  return `${countOf(units, 'unit')} and ${countOf(spawners, 'spawner')} left after ${countOf(plays, 'play')}`;
}

function reportAbsence(file: string, { condition, failure }: Symptom, flags: ShrinkFlags): void {
  condition?.checkNames();
  const problem = failure ? `the ${failure.cause} no longer occurs` : 'the condition never holds';
  note(`Nothing to shrink: when ${file} is played again, ${problem}.`);
  if (flags.json) printJson({ found: false });
  failCheck();
}

async function write(player: Player, { input }: Shrunk, [replay, scenario]: readonly OutputFile[]): Promise<Written> {
  await recordMatch(player, input, replay.write);
  scenario.write(
    `${SCENARIO_MARK} Its seed is ${printable(JSON.stringify(input.seed))}.\n${scenarioToYaml(input.scenario)}`,
  );
  return { file: replay.finish(), scenario: scenario.finish(), bytes: replay.sizeBytes };
}

function removedIds({ all, kept }: Shrunk, type: Part['type']): number[] {
  const stayed = new Set(idsOf(kept, type));
  return idsOf(all, type).filter((id) => !stayed.has(id));
}

function shrunkToJson(source: Replay, shrunk: Shrunk, written: Written) {
  const { kept, sighting, plays, minimal } = shrunk;
  const byType = (idsFor: (type: Part['type']) => number[]) => ({
    units: idsFor('unit'),
    spawners: idsFor('spawner'),
    interventions: idsFor('change'),
  });
  return {
    found: true,
    ...written,
    rounds: sighting.round,
    kept: byType((type) => idsOf(kept, type)),
    removed: { ...byType((type) => removedIds(shrunk, type)), rounds: Math.max(0, source.lastRound - sighting.round) },
    event: sighting.event,
    stop: sighting.stop,
    plays,
    minimal,
  };
}

async function shrunkText(source: Replay, shrunk: Shrunk, { file, scenario, bytes }: Written): Promise<string> {
  const { sighting, input, plays, minimal } = shrunk;
  const { round, event, stop } = sighting;
  const unit = event ? unitOf(event) : stop?.unit;
  const voice = new Voice(sighting.stage);
  const search = minimal ? 'no single part can go' : 'a larger --budget may find a smaller match';
  const alone = input.interventions.length > 0 ? ", without the fork's changes" : '';
  const origin = event && unit !== undefined ? [`Unit ${unit} is the source's unit ${shrunk.lineage.unit(unit)}.`] : [];
  return [
    await removalTable(source, shrunk),
    colors.dim(`After ${countOf(plays, 'play')}, ${search}.`),
    '',
    event ? `Round ${round}: ${describeEvent(voice, event)}` : describeStop(voice, stop!),
    ...origin,
    '',
    `Wrote ${colors.bold(printable(file))} (${formatBytes(bytes)}) and its scenario ${colors.bold(printable(scenario))}${alone}.`,
    `${colors.dim('See it:')} ${arenaCommand('view', viewerLink(file, stop ? round - 1 : round, unit))}`,
  ].join('\n');
}

function removalTable(source: Replay, shrunk: Shrunk): Promise<string> {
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
