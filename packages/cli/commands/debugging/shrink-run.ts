import { parseCondition } from '../../../conditions/parse.ts';
import { ArenaError } from '../../../core/errors.ts';
import { cloneFrame, type Frame } from '../../../core/frame.ts';
import { countOf, printable } from '../../../core/text.ts';
import { OutputFile } from '../../../host/output-file.ts';
import { withChecksum } from '../../../host/replaceable.ts';
import { withReplayFile } from '../../../host/replay-file.ts';
import type { ReplayReader } from '../../../replay/replay.ts';
import { scenarioToYaml } from '../../../scenario/print.ts';
import type { MatchRunner } from '../../../tools/match-runner.ts';
import { recordMatch } from '../../../tools/record.ts';
import { playableInput } from '../../../tools/replay-input.ts';
import { idsOf } from '../../../tools/scenario-parts.ts';
import { shrinkMatch, type ShrinkProgress, type Shrunk, type Symptom } from '../../../tools/shrink.ts';
import { recordedFailure } from '../../../tools/verify.ts';
import { failCheck } from '../../failure.ts';
import { interruptSignal } from '../../interrupt.ts';
import type { ForceFlag, JsonFlag, StrategyFlags } from '../../options.ts';
import { note, print, printJson } from '../../output.ts';
import { showProgress } from '../../progress.ts';
import { runnerFor, requireUsed } from '../../source.ts';
import { shrunkText, shrunkToJson, type Written } from './shrink-report.ts';

export interface ShrinkFlags extends ForceFlag, JsonFlag, StrategyFlags {
  readonly where?: string;
  readonly output: string;
  readonly budget: number;
  readonly use?: readonly string[];
}

export async function shrink(file: string, flags: ShrinkFlags): Promise<void> {
  const source = await withReplayFile(file, async (replay) => replay);
  const symptom = symptomOf(file, source, flags.where);
  const runner = await runnerFor(flags);
  const { input } = playableInput(source.header, runner, { file, use: flags.use });
  requireUsed(runner, input);

  // Both outputs are opened first, so that one that cannot be written is refused before the search.
  const scenarioFile = `${flags.output.replace(/\.rpl$/i, '')}.yaml`;
  const guard = { inputs: [file, ...runner.files], force: flags.force };
  const outputs: OutputFile[] = [];
  try {
    outputs.push(new OutputFile(flags.output, { ...guard, kind: 'replay' }));
    outputs.push(new OutputFile(scenarioFile, { ...guard, kind: 'scenario' }));
    const { budget } = flags;
    const shrunk = await shrinkMatch(runner, input, symptom, {
      budget,
      lastRound: recordedFailure(source)?.round ?? source.lastRound,
      signal: interruptSignal(),
      onProgress: (progress) => showProgress(() => progressText(progress), progress.plays / budget),
    });
    if (!shrunk) return reportAbsence(file, symptom, flags);
    const written = await write(runner, shrunk, outputs);
    if (flags.json) printJson(shrunkToJson(source, shrunk, written));
    else print(await shrunkText(source, shrunk, written));
  } finally {
    for (const output of outputs) output.discard();
  }
}

function symptomOf(file: string, source: ReplayReader, where: string | undefined): Symptom {
  if (where !== undefined) return { condition: parseCondition(where) };
  const failure = recordedFailure(source);
  if (failure) return { failure };
  throw new ArenaError('usage', `${file} ends in no hang or crash, so say what to keep, as in --where 'stuck >= 5'.`);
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

async function write(
  runner: MatchRunner,
  { input }: Shrunk,
  [replay, scenario]: readonly OutputFile[],
): Promise<Written> {
  let frames: Frame[] = [];
  await recordMatch(runner, input, replay.write, {
    onRound: (_, after, stage) => void (frames = [...frames.slice(-1), cloneFrame(stage, after)]),
  });
  scenario.write(
    withChecksum(`# Its seed is ${printable(JSON.stringify(input.seed))}.\n${scenarioToYaml(input.scenario)}`),
  );
  return { file: replay.finish(), scenario: scenario.finish(), bytes: replay.sizeBytes, frames };
}
