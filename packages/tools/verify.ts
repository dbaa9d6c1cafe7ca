import type { Ending } from '../core/round.ts';
import { RULES_VERSION } from '../core/versions.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { Integrity, ReplayReader, Stop } from '../replay/replay.ts';
import { holdsRound } from './first-difference.ts';
import { isSameValue } from './frame-difference.ts';
import type { MatchRunner } from './match-runner.ts';
import { changedStrategies, strategiesUsed } from './replay-input.ts';
import { lengthDifference, roundDifference, transitionMaker, type Difference } from './round-difference.ts';

/** The likely reason that a match plays differently today. `chance` is an input other than the seed, and `sandbox` another JavaScript engine. */
export type Cause =
  | { readonly type: 'rules'; readonly recorded: number; readonly current: number }
  | { readonly type: 'strategy' | 'chance' | 'sandbox'; readonly strategies: readonly string[] }
  | { readonly type: 'scenario' | 'unknown' };

export type Verdict =
  /** `fixed` is a recorded hang or crash whose round now plays through. */
  | { readonly status: 'verified'; readonly fixed?: Stop }
  /** In the difference, `a` is recorded and `b` replayed. */
  | { readonly status: 'mismatch' | 'other-rules'; readonly difference: Difference; readonly cause: Cause }
  /** Today's match hangs or crashes. It is `reproduced` when the recording ends in the same way. */
  | { readonly status: 'stopped'; readonly stop: Stop; readonly reproduced: boolean }
  /** Every intact round is the same. */
  | { readonly status: 'damaged'; readonly integrity: Integrity };

interface CompareOptions {
  /** The strategies that only repeat their recorded actions, and so cannot be the cause. */
  readonly repeated?: readonly string[];
  readonly onRound?: (round: number) => void;
}

/** Plays `input` from round 0 and compares it with the replay's turns and frames. */
export async function verifyReplay(
  replay: ReplayReader,
  runner: MatchRunner,
  input: MatchInput,
  { repeated = [], onRound }: CompareOptions = {},
): Promise<Verdict> {
  const integrity = await replay.checkIntegrity();
  const failure = recordedFailure(replay);
  const differs = (difference: Difference): Verdict => {
    const cause = likelyCause(replay, runner, input, repeated);
    return { status: cause.type === 'rules' ? 'other-rules' : 'mismatch', difference, cause };
  };
  const agrees = (fixed?: Stop): Verdict =>
    integrity.intact ? { status: 'verified', ...(fixed && { fixed }) } : { status: 'damaged', integrity };

  const { stage, steps } = await runner.play(input);
  const transitionOf = transitionMaker(stage);
  const cursor = replay.cursor();
  for await (const { round, ending, stop } of steps) {
    if (stop) return { status: 'stopped', stop, reproduced: isSameStop(stop, failure) };
    const { number } = round;
    if (number > replay.lastRound) return agrees(failure);
    const replayed = { stage, transition: transitionOf(round) };
    const isHeld = holdsRound(replay, number, integrity.lost);
    const difference =
      (isHeld
        ? roundDifference({ stage: replay.stage, transition: await cursor.seek(number) }, replayed)
        : undefined) ?? endingDifference(replay, number, ending);
    if (difference) return differs(difference);
    if (number === replay.lastRound && !failure) break;
    onRound?.(number);
  }
  return agrees();
}

/** The hang or crash in the round after the file's last, if that is how it ends. */
export function recordedFailure({ result: { stop }, lastRound }: ReplayReader): Stop | undefined {
  return stop && stop.cause !== 'interrupted' && stop.round === lastRound + 1 ? stop : undefined;
}

export function isSameStop(stop: Stop, other: Stop | undefined): boolean {
  const essenceOf = ({ cause, round, unit }: Stop) => [cause, round, unit];
  return other !== undefined && isSameValue(essenceOf(stop), essenceOf(other));
}

function endingDifference({ lastRound, result }: ReplayReader, round: number, ending?: Ending): Difference | undefined {
  if (round < lastRound) return ending && lengthDifference(round + 1, 'a');
  if (result.outcome === 'stopped' || result.rounds !== round) return undefined;
  if (!ending) return lengthDifference(round + 1, 'b');
  const field = (['outcome', 'winner'] as const).find((name) => result[name] !== ending[name]);
  return field && { round, in: 'state', field, a: result[field], b: ending[field] };
}

function likelyCause(
  { header }: ReplayReader,
  runner: MatchRunner,
  input: MatchInput,
  repeated: readonly string[],
): Cause {
  if (header.rules !== RULES_VERSION) return { type: 'rules', recorded: header.rules, current: RULES_VERSION };
  if (!isSameValue(input.scenario, header.scenario)) return { type: 'scenario' };
  const used = strategiesUsed(input);
  const changed = changedStrategies(header, runner).filter((name) => used.has(name));
  if (changed.length > 0) return { type: 'strategy', strategies: changed };
  const unchanged = header.strategies.map(({ name }) => name).filter((name) => !repeated.includes(name));
  if (unchanged.length === 0) return { type: 'unknown' };
  return { type: Boolean(input.sandbox) === Boolean(header.sandbox) ? 'chance' : 'sandbox', strategies: unchanged };
}
