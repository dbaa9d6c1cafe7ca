// All that `verify` does with one replay, apart from reading and writing files.
import type { Condition } from '../conditions/condition.ts';
import { ArenaError } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { ReplayReader, Stop } from '../replay/replay.ts';
import type { MatchRunner } from './match-runner.ts';
import { lastRoundCovered } from './record-again.ts';
import { recordedInput, replayInput } from './replay-input.ts';
import { searchMatch } from './search-match.ts';
import { verifyNever, type NeverVerdict } from './verify-never.ts';
import { recordedFailure, verifyReplay, type Verdict } from './verify.ts';
import { quotedNames } from './wording.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'strategies-to-verify': { readonly strategies: readonly string[] };
  }
}

export interface CheckOptions {
  /** The replay's name, for messages. */
  readonly file: string;
  readonly use?: readonly string[];
  /** A condition to look for, instead of comparing the matches. */
  readonly never?: Condition;
  /** Lets a missing strategy repeat its recorded actions. */
  readonly recordedActions?: boolean;
  readonly onRound?: (round: number) => void;
}

/** The recorded hang or crash came in a round that has no recorded actions, so it could not be tried again. */
interface NotRetried {
  readonly status: 'untested';
  readonly round: number;
  readonly failure: Stop;
}

export interface Check {
  readonly replay: ReplayReader;
  readonly input: MatchInput;
  readonly finding: Verdict | NeverVerdict | NotRetried;
  /** The frames around a turn that differs, for naming its units. */
  readonly frames: readonly Frame[];
  /** The strategies whose recorded actions stood in for them. */
  readonly repeated: readonly string[];
}

/** The replay's match, and a runner that can play it. Throws if a strategy is missing and may not be stood in for. */
export async function prepareCheck(replay: ReplayReader, loaded: MatchRunner, options: CheckOptions) {
  const { file, use } = options;
  const { input, missing } = replayInput(replay.header, loaded, { file, use, forfeits: replay.result.forfeits });
  if (missing.length > 0 && options.recordedActions) {
    const recorded = (await recordedInput(replay, loaded, { file, use })).input;
    const repeating = { ...recorded, recordedActions: { ...recorded.recordedActions, repeatsAbsent: true } };
    return { input: repeating, runner: endingAt(replay.lastRound, loaded), repeated: missing };
  }
  // A strategy that has only played in the recorded rounds is not needed.
  if (replay.header.recordedThrough !== undefined)
    return { input: (await recordedInput(replay, loaded, { file, use })).input, runner: loaded, repeated: [] };
  if (missing.length === 0) return { input, runner: loaded, repeated: missing };
  const problem = `${file} was played with the ${missing.length === 1 ? 'strategy' : 'strategies'} ${quotedNames(missing)}.`;
  throw new ArenaError('strategy', problem, { file }, { kind: 'strategies-to-verify', strategies: missing });
}

/** Its matches give no round after the last that has recorded actions. */
function endingAt(lastRound: number, runner: MatchRunner): MatchRunner {
  return {
    ...runner,
    async play(input) {
      const { stage, steps } = await runner.play(input);
      async function* cut() {
        for await (const step of steps) {
          yield step;
          if (!step.round || step.round.number >= lastRound) return;
        }
      }
      return { stage, steps: cut() };
    },
  };
}

export async function checkReplay(replay: ReplayReader, loaded: MatchRunner, options: CheckOptions): Promise<Check> {
  const { never, onRound } = options;
  const { input, runner, repeated } = await prepareCheck(replay, loaded, options);
  let finding: Check['finding'] = never
    ? await verifyNever(replay, runner, input, never, { onRound, repeated })
    : await verifyReplay(replay, runner, input, { onRound, repeated });
  const failure = repeated.length > 0 ? recordedFailure(replay) : undefined;
  // The failure of a strategy that is not loaded is no part of what was asked.
  if (failure && !repeated.includes(failure.strategy ?? '') && isPass(finding))
    finding = { status: 'untested', round: failure.round, failure };
  const around =
    'difference' in finding && finding.difference.turns && (await replay.cursor().seek(finding.difference.round));
  return { replay, input, finding, frames: around ? [around.before, around.after] : [], repeated };
}

export function isPass({ status }: Check['finding']): boolean {
  return status === 'verified' || status === 'absent';
}

/** Shows a condition the team names and traced values of a recording, for `Condition.checkNames`. */
export async function showRecordedNames(condition: Condition, replay: ReplayReader): Promise<void> {
  condition.seeStage(replay.stage);
  if (!condition.hasUnseenNames) return;
  for await (const { round } of replay.transitions({ onLost() {} })) {
    condition.seeTraces(round);
    if (!condition.hasUnseenNames) return;
  }
}

/** The same for today's match, which also has the values that the recording dropped. */
export async function showPlayedNames(
  condition: Condition,
  replay: ReplayReader,
  loaded: MatchRunner,
  options: CheckOptions,
): Promise<void> {
  const { input, runner } = await prepareCheck(replay, loaded, options);
  await searchMatch(runner, { ...input, trace: 'full' }, undefined, {
    to: lastRoundCovered(replay),
    onRound(round) {
      options.onRound?.(round.number);
      condition.seeTraces(round);
      return !condition.hasUnseenNames;
    },
  });
}
