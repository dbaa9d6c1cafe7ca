import { applyChange } from '../core/apply-change.ts';
import { applyAction, orderOfTurns } from '../core/apply-round.ts';
import { isTurnEvent, type MatchEvent, type TurnEvent } from '../core/events.ts';
import { unitState, type UnitState } from '../core/figures.ts';
import { cloneFrame, copyFrame, createFrame, type Frame } from '../core/frame.ts';
import { eventsOf, walkRound } from '../core/round-events.ts';
import { ATTACK, NO_TURN, type Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { NO_UNIT, slotOf } from '../core/units.ts';
import { unitsIn } from './event-facts.ts';

/** Undefined if the unit is not in the frame. */
export function stateIn(stage: Stage, frame: Frame, unit: number | undefined): UnitState | undefined {
  const slot = unit === undefined ? NO_UNIT : slotOf(frame.units, unit);
  return slot === NO_UNIT ? undefined : unitState(stage, frame, slot);
}

/** An event that only has the unit as its target does not concern it, unless it is an attack. */
function concerns(event: MatchEvent, unit: number): boolean {
  const isOnlyAiming = isTurnEvent(event) && event.type !== 'attack' && event.unit !== unit;
  return !isOnlyAiming && unitsIn(event).includes(unit);
}

export interface UnitRound {
  readonly events: readonly MatchEvent[];
  /** At the end of the round, or as the unit left the board. Absent if it was never on it. */
  readonly state?: UnitState;
}

/** What one unit did and suffered in a round. `scratch` is overwritten. */
export function unitRound(stage: Stage, transition: Transition, unit: number, scratch = createFrame(stage)): UnitRound {
  let state = stateIn(stage, transition.before, unit);
  const events: MatchEvent[] = [];
  const { before, round } = narrowedTo(transition, unit);
  for (const event of walkRound({ ...stage, teams: [] }, copyFrame(before, scratch), round)) {
    if (event.type !== 'rewind' && !concerns(event, unit)) continue;
    events.push(event);
    state = stateIn(stage, scratch, unit) ?? state;
  }
  return { events, state: stateIn(stage, transition.after, unit) ?? state };
}

/** The ids of the units that had this one for their target in the round. */
export function huntersOf({ before, round: { turns, opening } }: Transition, unit: number): number[] {
  const births = opening.filter(({ type }) => type === 'spawn').length;
  const birthOrder = unit - before.nextId;
  const slot = birthOrder >= 0 && birthOrder < births ? before.units.count + birthOrder : slotOf(before.units, unit);
  const hunters: number[] = [];
  for (let other = 0; slot !== NO_UNIT && other < turns.count; other++) {
    if (turns.target[other] === slot && turns.action[other] !== NO_TURN) hunters.push(before.units.id[other]);
  }
  return hunters.filter((hunter) => hunter !== unit);
}

/** One unit's events in a round, sorted around its turn. */
export interface TurnContext {
  readonly turn?: TurnEvent;
  /** The events that its action caused. */
  readonly effects: readonly MatchEvent[];
  /** What else happened to it, before and after it decided. */
  readonly earlier: readonly MatchEvent[];
  readonly later: readonly MatchEvent[];
}

export function turnContextOf(stage: Stage, transition: Transition, unit: number, slot: number): TurnContext {
  const effects: MatchEvent[] = [];
  const earlier: MatchEvent[] = [];
  const later: MatchEvent[] = [];
  let turn: TurnEvent | undefined;
  let decided = false;
  let changesLeft = 0;
  let previous: MatchEvent | undefined;
  for (const event of eventsOf(stage, narrowedTo(transition, unit))) {
    decided ||= isTurnEvent(event) && (event.unit === unit || stage.turns === 'simultaneous');
    if (isTurnEvent(event) && event.unit === unit) {
      previous = turn = event;
      changesLeft = transition.round.details.get(slot)?.changes?.length ?? 0;
    } else if (event.type === 'death' ? previous !== undefined : changesLeft-- > 0) {
      // A death is not stored separately: it follows from the hit just before it.
      effects.push((previous = event));
    } else {
      previous = undefined;
      if (event.type === 'rewind' && event.unit === unit) effects.push(event);
      else if (happensTo(event, unit)) (decided ? later : earlier).push(event);
    }
  }
  return { turn, effects, earlier, later };
}

function happensTo(event: MatchEvent, unit: number): boolean {
  if (event.type === 'attack' || event.type === 'damage') return event.target === unit;
  return 'unit' in event && event.unit === unit;
}

/** The board when the unit in `slot` decided, and when its action ran. They differ only in simultaneous turns. */
export function boardsOf(stage: Stage, { before, round }: Transition, slot: number): { seen: Frame; met: Frame } {
  const met = cloneFrame(stage, before);
  for (const change of round.opening) applyChange(stage, met, change);
  const seen = stage.turns === 'simultaneous' ? cloneFrame(stage, met) : met;
  for (const other of orderOfTurns(stage, met, round)) {
    if (other === slot) break;
    applyAction(met, round, other);
    for (const change of round.details.get(other)?.changes ?? []) applyChange(stage, met, change);
  }
  return { seen, met };
}

/** A copy of the round without the turns that cannot affect this unit. In an army that is nearly all of them. */
function narrowedTo({ before, round }: Transition, unit: number): Pick<Transition, 'before' | 'round'> {
  const { turns, details } = round;
  if (round.number === 0) {
    const own = round.opening.filter(({ type }) => type === 'spawn').slice(unit, unit + 1);
    return { before: { ...before, nextId: unit }, round: { ...round, opening: own, closing: [] } };
  }
  const own = slotOf(before.units, unit);
  if (own === NO_UNIT || details.has(own)) return { before, round };
  const action = new Uint8Array(turns.count);
  for (let slot = 0; slot < turns.count; slot++) {
    const target = turns.target[slot];
    const isHit = turns.action[slot] === ATTACK && (target === own || target === turns.target[own]);
    if (isHit || slot === own) action[slot] = turns.action[slot];
  }
  for (const slot of details.keys()) action[slot] = turns.action[slot];
  return { before, round: { ...round, turns: { ...turns, action } } };
}
