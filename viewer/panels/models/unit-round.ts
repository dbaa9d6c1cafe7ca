import { isTurnEvent, type MatchEvent } from '../../../packages/core/events.ts';
import { unitState, type UnitState } from '../../../packages/core/figures.ts';
import { copyFrame, type Frame } from '../../../packages/core/frame.ts';
import { walkRound } from '../../../packages/core/round-events.ts';
import { NO_TURN, type Transition } from '../../../packages/core/round.ts';
import type { Stage } from '../../../packages/core/stage.ts';
import { NO_UNIT, slotOf } from '../../../packages/core/units.ts';
import { narrowedTo } from '../../../packages/words/narrow.ts';
import { unitsIn } from './event-facts.ts';

/** Being someone's target is no event in a unit's life, until it is hit. */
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
export function unitRound(stage: Stage, transition: Transition, unit: number, scratch: Frame): UnitRound {
  const stateIn = (frame: Frame) => {
    const slot = slotOf(frame.units, unit);
    return slot === NO_UNIT ? undefined : unitState(stage, frame, slot);
  };
  let state = stateIn(transition.before);
  const events: MatchEvent[] = [];
  const { before, round } = narrowedTo(transition, unit);
  for (const event of walkRound({ ...stage, teams: [] }, copyFrame(before, scratch), round)) {
    if (event.type !== 'rewind' && !concerns(event, unit)) continue;
    events.push(event);
    state = stateIn(scratch) ?? state;
  }
  return { events, state: stateIn(transition.after) ?? state };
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
