import { ArenaError } from '../core/errors.ts';
import { withReplayFile } from '../host/replay-file.ts';
import { describeRounds, mergeRanges } from '../replay/damage.ts';
import type { MatchResult, ReplayReader, RoundRange } from '../replay/replay.ts';
import { commonRounds, firstDifference, firstTurnDifference } from '../tools/first-difference.ts';
import { inputDifferences, type InputDifference } from '../tools/input-differences.ts';
import type { Difference } from '../tools/round-difference.ts';
import type { RoundProgress, TaskOptions } from './options.ts';

export type DiffOptions = TaskOptions<RoundProgress>;

type Outcome = Pick<MatchResult, 'rounds' | 'outcome' | 'winner' | 'teams'>;

export interface DiffResult {
  /** True if the rounds that both files hold are the same, and neither file is damaged. */
  readonly same: boolean;
  readonly round: number | null;
  readonly difference: Difference | null;
  /** The first turn that differs, which may come long after a difference in the state. */
  readonly firstTurn: Difference | null;
  readonly inputs: readonly InputDifference[];
  readonly outcomes: { readonly a: Outcome; readonly b: Outcome };
  /** The rounds that either file has lost, which were not compared. */
  readonly lost: readonly RoundRange[];
}

/** Finds where two replays first differ. It plays nothing, so it needs no strategy. */
export function diff(fileA: string, fileB: string, options: DiffOptions = {}): Promise<DiffResult> {
  return withReplayFile(fileA, (a) => withReplayFile(fileB, (b) => compare([fileA, a], [fileB, b], options)));
}

type NamedReplay = readonly [file: string, replay: ReplayReader];

async function compare(first: NamedReplay, second: NamedReplay, options: DiffOptions): Promise<DiffResult> {
  const [[, a], [, b]] = [first, second];
  const integrities = [await checkAndWarn(first, options), await checkAndWarn(second, options)];
  const lost = mergeRanges(integrities.flatMap((integrity) => integrity.lost));
  const { from, to } = commonRounds(a, b);
  if (lost.some((gap) => gap.from <= from && gap.to >= to))
    throw new ArenaError('damaged', 'Every round that the replays have in common is lost.');
  const onRound = (round: number) => {
    options.signal?.throwIfAborted();
    options.onProgress?.({ round, lastRound: to });
  };
  const difference = await firstDifference(a, b, { lost, onRound });
  const firstTurn =
    !difference || difference.in === 'turn' ? difference : await firstTurnDifference(a, b, { lost, onRound });
  return {
    same: !difference && integrities.every(({ intact }) => intact),
    round: difference?.round ?? null,
    difference: difference ?? null,
    firstTurn: firstTurn ?? null,
    inputs: inputDifferences(a.header, b.header),
    outcomes: { a: outcomeOf(a), b: outcomeOf(b) },
    lost,
  };
}

async function checkAndWarn([file, replay]: NamedReplay, { onWarning }: DiffOptions) {
  const integrity = await replay.checkIntegrity();
  for (const problem of integrity.problems) onWarning?.(`${file}: ${problem}`);
  for (const rounds of integrity.lost)
    onWarning?.(`${file} has lost ${describeRounds(rounds)}, so the comparison leaves that out.`);
  return integrity;
}

function outcomeOf({ result: { rounds, outcome, winner, teams } }: ReplayReader): Outcome {
  return { rounds, outcome, winner, teams };
}
