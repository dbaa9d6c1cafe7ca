import { traceLevelFor, type Condition } from '../conditions/condition.ts';
import { Matcher, type MatcherOptions, type UntestedTurns } from '../conditions/matcher.ts';
import type { MatchEvent } from '../core/events.ts';
import type { Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { RoundRange, Stop } from '../replay/replay.ts';
import type { Lineage } from './lineage.ts';
import type { MatchRunner } from './match-runner.ts';

/** How the search ended: at an `event` that matches, at a `stop`, or with neither. */
export interface SearchResult {
  readonly stage: Stage;
  /** The last round that was played or tried. */
  readonly round: number;
  readonly event?: MatchEvent;
  readonly stop?: Stop;
  readonly untested: readonly UntestedTurns[];
}

export interface SearchOptions extends Partial<RoundRange>, Pick<MatcherOptions, 'recordedAt'> {
  /** Makes the condition's ids those of the match that this one was reduced from. */
  readonly lineage?: Lineage;
  /** Called after each round in which the condition does not hold. Returning true ends the search. */
  readonly onRound?: (round: Round, stage: Stage) => boolean | void | Promise<boolean | void>;
}

/**
 * Plays a match, recording nothing, until the condition first holds. Without a condition it only looks for a hang or a
 * crash. The condition sees every traced value, whatever the match's own trace level.
 */
export async function searchMatch(
  runner: MatchRunner,
  input: MatchInput,
  condition: Condition | undefined,
  { from = 0, to = Infinity, lineage, recordedAt, onRound }: SearchOptions = {},
): Promise<SearchResult> {
  const trace = traceLevelFor(condition) === 'full' ? 'full' : input.trace;
  const { stage, steps } = await runner.play({ ...input, trace });
  const matcher = condition && new Matcher(condition, stage, { sourceIds: lineage, recordedAt });
  const endAt = (round: number) => ({ stage, round, untested: matcher?.untested ?? [] });
  let played = 0;
  for await (const { round, stop } of steps) {
    if (stop) return { ...endAt(stop.round), stop };
    played = round.number;
    lineage?.follow(round);
    const event = matcher?.feed(round).at(0);
    if (event && played >= from) return { ...endAt(played), event };
    if ((await onRound?.(round, stage)) || played >= to) break;
  }
  return endAt(played);
}
