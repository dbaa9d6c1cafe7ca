import { parseCondition } from '../conditions/parse.ts';
import { ArenaError } from '../core/errors.ts';
import type { MatchEvent } from '../core/events.ts';
import { DEFAULT_SHRINK_BUDGET } from '../core/limits.ts';
import { printable } from '../core/text.ts';
import { LARGEST_TRACED_BAND } from '../core/trace.ts';
import type { MatchInput } from '../engine/match-input.ts';
import { OutputFile } from '../host/output-file.ts';
import { withChecksum } from '../host/replaceable.ts';
import { withReplayFile } from '../host/replay-file.ts';
import type { ReplayReader, Stop } from '../replay/replay.ts';
import { scenarioToYaml } from '../scenario/print.ts';
import { recordMatch } from '../tools/record.ts';
import { playableInput } from '../tools/replay-input.ts';
import { idsOf, type Part } from '../tools/scenario-parts.ts';
import { shrinkMatch, type ShrinkOutcome, type Symptom } from '../tools/shrink.ts';
import { recordedFailure } from '../tools/verify.ts';
import { unitOf, untestedText } from '../tools/wording.ts';
import { describeStop } from '../words/endings.ts';
import { Voice } from '../words/voice.ts';
import { requireLists, requireUsed, withRunner } from './match-setup.ts';
import type { OutputOptions, StrategyOptions, TaskOptions } from './options.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'shrink-needs-condition': object;
  }
}

export interface ShrinkProgress {
  readonly plays: number;
  readonly budget: number;
  /** What is left in the smallest match so far. */
  readonly units: number;
  readonly spawners: number;
}

export interface ShrinkOptions extends OutputOptions, StrategyOptions, TaskOptions<ShrinkProgress> {
  /** What must still occur. Default: the replay's hang or crash. */
  readonly where?: string;
  /** The most smaller matches to try. Default 2,000. */
  readonly budget?: number;
  /** Strategies for whole teams, each `TEAM=NAME`. */
  readonly use?: readonly string[];
}

/** By the source's ids. */
interface PartIds {
  readonly units: readonly number[];
  readonly spawners: readonly number[];
  readonly interventions: readonly number[];
}

export type ShrinkResult =
  /** Today's match does not show the symptom, and `message` says what it does. */
  | { readonly found: false; readonly message: string }
  | {
      readonly found: true;
      readonly file: string;
      readonly scenario: string;
      readonly bytes: number;
      readonly rounds: number;
      readonly kept: PartIds;
      readonly removed: PartIds & { readonly rounds: number };
      readonly event?: MatchEvent;
      /** The source's id of the event's unit, or null if that unit is born only in the small match. */
      readonly sourceUnit?: number | null;
      readonly stop?: Stop;
      readonly plays: number;
      /** True if no single part can be removed. */
      readonly minimal: boolean;
    };

/** Cuts a match down to a small one that still shows a bug. Aborting writes the smallest so far. */
export async function shrink(file: string, options: ShrinkOptions): Promise<ShrinkResult> {
  const { output, force, use, budget = DEFAULT_SHRINK_BUDGET, signal, onProgress } = options;
  requireLists({ use });
  const source = await withReplayFile(file, async (replay) => replay);
  const symptom = symptomOf(file, source, options.where);
  // The runner does not get the signal, as the result still has to be recorded after an abort.
  return withRunner(
    { ...options, signal: undefined },
    async (runner) => {
      const { input } = playableInput(source.header, runner, { file, use });
      requireUsed(runner, input);
      // Both outputs are opened first, so that one that cannot be written is refused before the search.
      const guard = { inputs: [file, ...runner.files], force };
      const replay = new OutputFile(output, { ...guard, kind: 'replay' });
      let scenario: OutputFile | undefined;
      try {
        scenario = new OutputFile(`${output.replace(/\.rpl$/i, '')}.yaml`, { ...guard, kind: 'scenario' });
        const shrunk = await shrinkMatch(runner, input, symptom, {
          budget,
          lastRound: recordedFailure(source)?.round ?? source.lastRound,
          signal,
          onProgress: ({ plays, kept }) =>
            onProgress?.({ plays, budget, units: idsOf(kept, 'unit').length, spawners: idsOf(kept, 'spawner').length }),
        });
        if ('absent' in shrunk) return { found: false, message: describeAbsence(file, symptom, shrunk.absent) };
        await recordMatch(runner, withNeededTraces(shrunk, symptom), replay.write);
        const { seed, scenario: small } = shrunk.input;
        scenario.write(withChecksum(`# Its seed is ${printable(JSON.stringify(seed))}.\n${scenarioToYaml(small)}`));
        const written = { file: replay.finish(), scenario: scenario.finish(), bytes: replay.sizeBytes };
        return { found: true, ...written, ...summaryOf(source, shrunk) };
      } finally {
        replay.discard();
        scenario?.discard();
      }
    },
    { file, header: source.header },
  );
}

function symptomOf(file: string, source: ReplayReader, where: string | undefined): Symptom {
  if (where !== undefined) return { condition: parseCondition(where) };
  const failure = recordedFailure(source);
  if (failure) return { failure };
  const problem = `${file} ends in no hang or crash, so a condition must say what to keep.`;
  throw new ArenaError('usage', problem, { file }, { kind: 'shrink-needs-condition' });
}

function describeAbsence(file: string, { condition, failure }: Symptom, end: ShrinkOutcome['occurrence']): string {
  const { stage, round, stop, untested } = end;
  const again = `When ${file} is played again`;
  if (stop) return `${again}, it stops before the symptom. ${describeStop(new Voice(stage), stop)}`;
  if (failure) return `${again}, the ${failure.cause} no longer occurs.`;
  condition.checkNames();
  const verb = untested.length > 0 ? 'holds in no turn that could be tested' : 'never holds';
  return [`${again}, the condition ${verb}, through round ${round}.`, ...untested.map(untestedText)].join(' ');
}

/** The small replay must show the symptom, so it keeps the traces that the source's level would drop. */
function withNeededTraces({ input, kept, lineage }: ShrinkOutcome, { condition }: Symptom): MatchInput {
  const mayDrop = input.trace === 'basic' || kept.length + lineage.births > LARGEST_TRACED_BAND;
  return mayDrop && condition?.hasSeenAnyTraced ? { ...input, trace: 'full' } : input;
}

function summaryOf(source: ReplayReader, { all, kept, occurrence, lineage, plays, minimal }: ShrinkOutcome) {
  const { round, event, stop } = occurrence;
  const removedIds = (type: Part['type']) => {
    const stayed = new Set(idsOf(kept, type));
    return idsOf(all, type).filter((id) => !stayed.has(id));
  };
  const unit = event && unitOf(event);
  return {
    rounds: round,
    kept: byType((type) => idsOf(kept, type)),
    removed: { ...byType(removedIds), rounds: Math.max(0, source.lastRound - round) },
    event,
    ...(unit !== undefined && { sourceUnit: lineage.isInSource(unit) ? lineage.unit(unit) : null }),
    stop,
    plays,
    minimal,
  };
}

function byType(idsFor: (type: Part['type']) => number[]): PartIds {
  return { units: idsFor('unit'), spawners: idsFor('spawner'), interventions: idsFor('change') };
}
