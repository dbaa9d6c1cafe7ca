import { Matcher } from '../conditions/matcher.ts';
import { traceLevelFor, type Condition } from '../conditions/condition.ts';
import type { MatchEvent } from '../core/events.ts';
import type { Stage } from '../core/stage.ts';
import type { MatchInput } from '../engine/match-input.ts';
import type { RoundRange, Stop } from '../replay/replay.ts';
import type { MatchRunner } from './match-runner.ts';
import type { Lineage } from './lineage.ts';

/** How a search of a match in play ended: at an `event` that matches, at a `stop`, or with neither. */
export interface SearchResult {
  readonly stage: Stage;
  /** The last round that was played or tried. */
  readonly round: number;
  readonly event?: MatchEvent;
  readonly stop?: Stop;
}

export interface SightingOptions extends Partial<RoundRange> {
  /** Makes the condition's ids those of another match. */
  readonly lineage?: Lineage;
  readonly onRound?: (round: number) => void;
}

/** Plays a match, recording nothing, until the condition first holds. Without one it only looks for a stop. */
export async function firstSighting(
  runner: MatchRunner,
  input: MatchInput,
  condition: Condition | undefined,
  { from = 0, to = Infinity, lineage, onRound }: SightingOptions = {},
): Promise<SearchResult> {
  const { stage, steps } = await runner.play({ ...input, trace: traceLevelFor(condition) });
  const matcher = condition && new Matcher(condition, stage, lineage);
  let played = 0;
  for await (const { round, stop } of steps) {
    if (stop) return { stage, round: stop.round, stop };
    played = round.number;
    lineage?.follow(round);
    const event = matcher?.feed(round).at(0);
    if (event && played >= from) return { stage, round: played, event };
    if (played >= to) break;
    onRound?.(played);
  }
  return { stage, round: played };
}
