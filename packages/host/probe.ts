import { applyRound } from '../core/apply-round.ts';
import { isTurnEvent, type TurnEvent } from '../core/events.ts';
import { cloneFrame, createFrame } from '../core/frame.ts';
import { eventsOf } from '../core/round-events.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { slotOf } from '../core/units.ts';
import type { MatchInput, ViewSnapshot } from '../engine/match-input.ts';
import type { Stop } from '../replay/replay.ts';
import { answeredTransition } from '../tools/answers.ts';
import type { HostRunner } from './runner.ts';

export interface ProbedDecision {
  readonly stage: Stage;
  /** What the unit knew. Absent if it made no decision in that round. */
  readonly view?: ViewSnapshot;
  /** The round, with every trace. Absent if the match did not get through it. */
  readonly transition?: Transition;
  readonly turn?: TurnEvent;
  /** Set if the match hung or crashed in that round or an earlier one. */
  readonly stop?: Stop;
}

/**
 * Plays a match up to one unit's decision, and gives what went into it and what came out. Where the round's actions
 * are recorded ones, what came out is the bot's answer.
 */
export async function probeDecision(
  runner: HostRunner,
  input: MatchInput,
  at: { readonly round: number; readonly unit: number },
): Promise<ProbedDecision> {
  let view: ViewSnapshot | undefined;
  const probe = { ...at, report: (snapshot: ViewSnapshot) => (view = structuredClone(snapshot)) };
  const recordedActions = input.recordedActions && { ...input.recordedActions, question: { ...at, focus: at } };
  const { stage, steps } = await runner.play({ ...input, trace: 'full', recordedActions }, { probe });
  const before = createFrame(stage);
  for await (const { round, stop } of steps) {
    if (stop) return { stage, view, stop };
    if (round.number < at.round) {
      applyRound(stage, before, round);
      continue;
    }
    const played = { before, round, after: cloneFrame(stage, before) };
    applyRound(stage, played.after, round);
    const slot = slotOf(before.units, at.unit);
    const transition = round.answers?.bySlot.has(slot)
      ? answeredTransition(stage, played, round.answers, slot)
      : played;
    const turn = [...eventsOf(stage, transition)].filter(isTurnEvent).find(({ unit }) => unit === at.unit);
    return { stage, view, transition, turn };
  }
  return { stage };
}
