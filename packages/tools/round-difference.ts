import { applyChange } from '../core/apply-change.ts';
import { applyRound } from '../core/apply-round.ts';
import { isTurnEvent, type TurnEvent } from '../core/events.ts';
import { cloneFrame, copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { eventsOf } from '../core/round-events.ts';
import { NO_TURN, whyOf, type Transition, type Round } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { frameDifference, isSameValue, type FieldDifference } from './frame-difference.ts';

export interface Difference extends FieldDifference {
  readonly round: number;
  /** A unit's turn, the order of turns, the world's state, or a round that only one of the matches has. */
  readonly in: 'turn' | 'order' | 'state' | 'length';
  /** For a turn: what the unit did on each side, or `null` where it had no turn. */
  readonly turns?: { readonly a: TurnEvent | null; readonly b: TurnEvent | null };
}

/** One match's side of a comparison. */
export interface Side {
  readonly stage: Stage;
  readonly transition: Transition;
}

/** Gives each round of a match in play its frames, as a replay would. A transition is valid until the next call. */
export function transitionMaker(stage: Stage): (round: Round) => Transition {
  const [before, after] = [createFrame(stage), createFrame(stage)];
  return (round) => {
    copyFrame(after, before);
    applyRound(stage, after, round);
    return { before, round, after };
  };
}

/** Traces, and a failure's message and source line, are left out: they change with a comment or a log line. */
const TURN_FIELDS = ['type', 'action', 'ability', 'target', 'to', 'at', 'reason', 'damage', 'cost', 'why'];

/** The earliest thing that differs within one round of two matches. */
export function roundDifference(a: Side, b: Side): Difference | undefined {
  const closing = frameDifference(a.transition.after, b.transition.after);
  if (!closing && a.stage.order === b.stage.order && haveSameRows(a.transition.round, b.transition.round))
    return undefined;

  const round = a.transition.round.number;
  const opening = frameDifference(openedFrame(a), openedFrame(b));
  if (opening) return { round, in: 'state', ...opening };
  const [turnsA, turnsB] = [turnsOf(a), turnsOf(b)];
  return (
    turnDifference(round, turnsA, turnsB) ??
    (closing && { round, in: 'state', ...closing }) ??
    orderDifference(round, [...turnsA.keys()], [...turnsB.keys()])
  );
}

/** The first turn of one round that differs, whatever else does. */
export function roundTurnDifference(a: Side, b: Side): Difference | undefined {
  const [idsA, idsB] = [a, b].map(({ transition: { before } }) => before.units.id.subarray(0, before.units.count));
  if (haveSameRows(a.transition.round, b.transition.round) && idsA.every((id, slot) => id === idsB[slot]))
    return undefined;
  return turnDifference(a.transition.round.number, turnsOf(a), turnsOf(b));
}

/** A quick comparison of the columns, so that equal rounds need not be turned into events. */
function haveSameRows(a: Round, b: Round): boolean {
  if (a.key !== b.key || a.turns.count !== b.turns.count) return false;
  const [left, right] = [a.turns, b.turns];
  for (let slot = 0; slot < left.count; slot++) {
    if (left.action[slot] !== right.action[slot]) return false;
    if (left.action[slot] === NO_TURN) continue;
    const isSame =
      left.result[slot] === right.result[slot] &&
      left.direction[slot] === right.direction[slot] &&
      left.target[slot] === right.target[slot] &&
      left.damage[slot] === right.damage[slot] &&
      whyOf(a, slot) === whyOf(b, slot);
    if (!isSame) return false;
  }
  return isSameValue(Object.fromEntries(a.details), Object.fromEntries(b.details));
}

/** The world as the first turn finds it: after a fork's changes and the spawners' work. */
function openedFrame({ stage, transition }: Side): Frame {
  const frame = cloneFrame(stage, transition.before);
  for (const change of transition.round.opening) applyChange(stage, frame, change);
  return frame;
}

/** By unit, in the order in which they ran. */
function turnsOf({ stage, transition }: Side): Map<number, TurnEvent> {
  const turns = new Map<number, TurnEvent>();
  for (const event of eventsOf(stage, transition)) if (isTurnEvent(event)) turns.set(event.unit, event);
  return turns;
}

function turnDifference(
  round: number,
  turnsA: ReadonlyMap<number, TurnEvent>,
  turnsB: ReadonlyMap<number, TurnEvent>,
): Difference | undefined {
  for (const unit of new Set([...turnsA.keys(), ...turnsB.keys()])) {
    const turns = { a: turnsA.get(unit) ?? null, b: turnsB.get(unit) ?? null };
    for (const field of TURN_FIELDS) {
      const [a, b] = [fieldOf(turns.a, field), fieldOf(turns.b, field)];
      if (!isSameValue(a, b)) return { round, in: 'turn', unit, field, a, b, turns };
    }
  }
  return undefined;
}

function fieldOf(turn: Readonly<Record<string, unknown>> | null, field: string): unknown {
  return turn?.[field] ?? null;
}

/** `a` and `b` are the unit's places in the order, from 1. */
function orderDifference(round: number, orderA: number[], orderB: number[]): Difference | undefined {
  const place = orderA.findIndex((unit, index) => unit !== orderB[index]);
  if (place < 0) return undefined;
  const unit = orderA[place];
  return { round, in: 'order', unit, field: 'order', a: place + 1, b: orderB.indexOf(unit) + 1 };
}

/** For a round that one match plays and the other, having ended, does not. */
export function lengthDifference(round: number, playedBy: 'a' | 'b'): Difference {
  return { round, in: 'length', field: 'played', a: playedBy === 'a', b: playedBy === 'b' };
}
