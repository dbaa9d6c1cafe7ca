import { ArenaError } from '../core/errors.ts';
import { cloneFrame } from '../core/frame.ts';
import type { Intervention } from '../core/intervention.ts';
import type { Transition, Round } from '../core/round.ts';
import { printable } from '../core/text.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { ByteSink, ReplayReader } from '../replay/replay.ts';
import { holdsRound } from './first-difference.ts';
import type { ForkPoint } from './fork-changes.ts';
import type { MatchRunner } from './match-runner.ts';
import { recordMatch, type Recording, type RecordMatchOptions } from './record.ts';
import { inputOf, recordedInput } from './replay-input.ts';
import { roundDifference, transitionMaker } from './round-difference.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    /** Today's match differs from the source in this round, which the fork should share. */
    'fork-not-reproduced': { readonly round: number };
    'fork-match-ended': { readonly round: number };
    /** The source is a fork itself, and its change in this round cannot be made any more. */
    'fork-later-change': { readonly round: number };
    'fork-absent-unit': { readonly round: number; readonly unit: number };
  }
}

export interface Fork {
  /** The last round that the fork shares with its source. */
  readonly round: number;
  /** Each change is made at the start of `round + 1`. */
  readonly changes: readonly Intervention[];
  /** Leaves out the changes that the source, itself a fork, makes after `round`. */
  readonly dropLater?: boolean;
}

/** The source's world after `round`. */
export async function forkPoint(source: ReplayReader, round: number): Promise<ForkPoint> {
  const { stage } = source;
  return { stage, round, frame: cloneFrame(stage, (await source.cursor().seek(round)).after) };
}

/**
 * The source's match, to be forked at `round`. With `recordedActions` its past is played from the source's own actions,
 * and so needs only the strategies that play on.
 */
export async function inputToFork(
  source: ReplayReader,
  runner: MatchRunner,
  options: {
    readonly round: number;
    readonly file?: string;
    readonly rounds?: number;
    readonly recordedActions?: boolean;
  },
): Promise<MatchInput> {
  const { round, file, rounds, recordedActions } = options;
  const { recordedThrough } = source.header;
  if (!recordedActions && recordedThrough === undefined) return (await inputOf(source, runner, { file, rounds })).input;
  const through = recordedActions ? round : Math.min(round, recordedThrough!);
  return (await recordedInput(source, runner, { file, rounds, through })).input;
}

/** The source's match with the fork's changes among its own. */
export function forkedInput(input: MatchInput, { round, changes, dropLater }: Fork): MatchInput {
  const kept = input.interventions.filter((change) => !dropLater || change.round <= round);
  // After a change the bot meets other positions, and may not fail in them.
  const isChanged = changes.length > 0 || kept.length < input.interventions.length;
  const knownForfeits = input.knownForfeits?.filter((forfeit) => !isChanged || forfeit.round <= round);
  return {
    ...input,
    ...(knownForfeits && { knownForfeits }),
    interventions: [...kept, ...changes].toSorted((a, b) => a.round - b.round),
  };
}

/** Records a fork of `source`, whose match is `input`. Rejects unless it is the same through the fork's round. */
export async function forkReplay(
  source: ReplayReader,
  runner: MatchRunner,
  input: MatchInput,
  fork: Fork,
  sink: ByteSink,
  options: RecordMatchOptions = {},
): Promise<Recording> {
  await requireOnBoard(source, fork);
  const cursor = source.cursor();
  let transitionOf: ((round: Round) => Transition) | undefined;
  let played = -1;
  const onRound: RecordMatchOptions['onRound'] = async (round, after, stage) => {
    played = round.number;
    if (played <= fork.round) {
      const transition = (transitionOf ??= transitionMaker(stage))(round);
      const recorded = holdsRound(source, played) && { stage: source.stage, transition: await cursor.seek(played) };
      if (recorded && roundDifference(recorded, { stage, transition })) throw notReproduced(played);
    }
    await options.onRound?.(round, after, stage);
  };
  try {
    const recording = await recordMatch(runner, forkedInput(input, fork), sink, { ...options, onRound });
    requireReached(recording, fork);
    return recording;
  } catch (error) {
    const isLaterChange = played > fork.round && error instanceof ArenaError && error.code === 'usage';
    if (!isLaterChange) throw error;
    const problem = `The source's own change in round ${played + 1} no longer applies. ${error.message}`;
    throw new ArenaError('usage', problem, undefined, { kind: 'fork-later-change', round: played + 1 });
  }
}

function notReproduced(round: number): ArenaError {
  const problem = `The match plays otherwise today from round ${round} on, so the fork would not share its past.`;
  return new ArenaError('usage', problem, undefined, { kind: 'fork-not-reproduced', round });
}

function requireReached({ result: { rounds, stop } }: Recording, { round, changes }: Fork): void {
  if (stop?.cause === 'interrupted') return;
  if (rounds < round && stop?.strategy !== undefined) {
    const problem = `"${printable(stop.strategy)}" does not get through round ${stop.round}, which the fork keeps. ${printable(stop.message ?? '')}`;
    throw new ArenaError(stop.cause === 'hang' ? 'hang' : 'strategy', problem.trim());
  }
  if (rounds < round) throw notReproduced(rounds + 1);
  if (rounds === round && !stop && changes.length > 0) {
    throw new ArenaError(
      'usage',
      `The match ends in round ${round}, so no change can follow. Fork at an earlier round.`,
      undefined,
      { kind: 'fork-match-ended', round },
    );
  }
}

/** Refuses a change to an absent unit before anything is played, and says what became of the unit. */
async function requireOnBoard(source: ReplayReader, { round, changes }: Fork): Promise<void> {
  const { frame } = await forkPoint(source, round);
  for (const change of changes) {
    if (change.type === 'seed' || slotOf(frame.units, change.unit) !== NO_UNIT) continue;
    const fate =
      change.unit < frame.nextId
        ? await fateOf(source, change.unit, round)
        : `the ids so far run from 0 to ${frame.nextId - 1}`;
    throw new ArenaError('usage', `Unit ${change.unit} is not on the board after round ${round}: ${fate}.`, undefined, {
      kind: 'fork-absent-unit',
      round,
      unit: change.unit,
    });
  }
}

async function fateOf(source: ReplayReader, unit: number, by: number): Promise<string> {
  let lastSeen: number | undefined;
  for await (const { round, after } of source.transitions({ to: by, onLost() {} })) {
    if (slotOf(after.units, unit) !== NO_UNIT) lastSeen = round.number;
  }
  if (lastSeen === undefined) return 'it is dead';
  return `it died or left in round ${lastSeen + 1}. Fork at round ${lastSeen} or earlier`;
}
