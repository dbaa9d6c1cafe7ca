// What a bot answered in a recorded position: as plain data, and as a round that the inspector can explain.
import { applyRound, applyOpening, orderOfTurns } from '../core/apply-round.ts';
import { copyRound } from '../core/copy-round.ts';
import { cloneFrame } from '../core/frame.ts';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../core/grid.ts';
import { ACTION_NAMES, FIRST_FAILURE, FIXED_WHYS, MOVE, NO_TURN, RESULT_NAMES, whyOf } from '../core/round.ts';
import type { ActionName, FailureReason, Round, Transition, TurnDetail } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import type { Trace } from '../core/trace.ts';
import type { Answer, RoundAnswers } from '../engine/decision.ts';
import { idAt } from '../engine/recorded-turns.ts';
import type { Point } from '../engine/strategy.ts';

/** An action as a bot returns it, with its target as an id. Its type is `unknown` if the bot threw or gave no action. */
export interface TakenAction {
  readonly type: ActionName;
  readonly why: string;
  readonly target?: number;
  readonly to?: Point;
  /** These three are an ability's. */
  readonly name?: string;
  readonly at?: Point;
  readonly rounds?: number;
  /** Why it fails in that position, if it does. */
  readonly reason?: FailureReason;
  /** Of a throw or an illegal action, with the line that made it. */
  readonly message?: string;
  readonly source?: string;
}

export interface AnsweredAction extends TakenAction {
  readonly trace: Trace;
}

/** `from` is the unit's cell as it decided. */
export function actionIn({ before, round }: Omit<Transition, 'after'>, slot: number, from: Point): TakenAction {
  const { action, result, direction, target } = round.turns;
  const { ability, at, rounds, message, source } = round.details.get(slot) ?? {};
  const step = direction[slot];
  const cell =
    step === NO_DIRECTION ? at && { x: at[0], y: at[1] } : { x: from.x + STEP_X[step], y: from.y + STEP_Y[step] };
  const fields = {
    target: idAt(before, target[slot]),
    [action[slot] === MOVE ? 'to' : 'at']: cell,
    name: ability,
    rounds,
    reason: result[slot] >= FIRST_FAILURE ? RESULT_NAMES[result[slot]] : undefined,
    message,
    source,
  };
  return {
    type: ACTION_NAMES[action[slot]] as ActionName,
    why: whyOf(round, slot),
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
  };
}

/** A copy of the round with these answers in their units' rows. Its turns no longer follow from one another. */
export function withAnswers({ round, after }: Transition, answers: Iterable<readonly [number, Answer]>): Round {
  const copy = copyRound(round, after);
  const { turns } = copy;
  const whys = [...copy.whys];
  const codes = new Map<string, number>([...FIXED_WHYS, ...whys].map((why, code) => [why, code]));
  const [details, traces] = [copy.details as Map<number, TurnDetail>, copy.traces as Map<number, Trace>];
  for (const [slot, answer] of answers) {
    if (!codes.has(answer.why)) codes.set(answer.why, FIXED_WHYS.length + whys.push(answer.why) - 1);
    turns.why[slot] = codes.get(answer.why)!;
    for (const column of ['action', 'result', 'direction', 'target', 'damage'] as const)
      turns[column][slot] = answer[column];
    const changes = answer.differs ? undefined : details.get(slot)?.changes;
    if (answer.detail || changes) details.set(slot, { ...answer.detail, ...(changes && { changes }) });
    else details.delete(slot);
    if (answer.trace) traces.set(slot, answer.trace);
    else traces.delete(slot);
  }
  return { ...copy, whys };
}

/**
 * The round as it would have gone with one unit's answer, and its bot's plan. If the answer differs, the round ends
 * with that turn, and an ability's effects are left out. The result is a copy.
 */
export function answeredTransition(stage: Stage, played: Transition, answers: RoundAnswers, slot: number): Transition {
  const answer = answers.bySlot.get(slot)!;
  const [before, after] = [cloneFrame(stage, played.before), cloneFrame(stage, played.after)];
  const round = { ...withAnswers({ ...played, after }, [[slot, answer]]), plans: answers.plans };
  if (!answer.differs) return { before, round, after };
  const opened = cloneFrame(stage, before);
  applyOpening(stage, opened, round.opening);
  const order = orderOfTurns(stage, opened, round);
  for (const later of order.subarray(order.indexOf(slot) + 1)) {
    round.turns.action[later] = NO_TURN;
    (round.details as Map<number, TurnDetail>).delete(later);
  }
  const cut = { ...round, closing: [], rewind: undefined, forfeits: undefined };
  const ended = cloneFrame(stage, before);
  applyRound(stage, ended, cut);
  return { before, round: cut, after: ended };
}
