import { applyChange } from '../core/apply-change.ts';
import { applyAction, orderOfTurns } from '../core/apply-round.ts';
import { isTurnEvent, type MatchEvent, type TurnEvent } from '../core/events.ts';
import { cloneFrame, type Frame } from '../core/frame.ts';
import { eventsOf } from '../core/round-events.ts';
import type { Transition } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { narrowedTo } from './narrow.ts';

/** One unit's part in a round. */
export interface Part {
  readonly turn?: TurnEvent;
  /** What its action set off. */
  readonly effects: readonly MatchEvent[];
  /** What else befell it, before and after it decided. */
  readonly earlier: readonly MatchEvent[];
  readonly later: readonly MatchEvent[];
}

export function partOf(stage: Stage, transition: Transition, unit: number, slot: number): Part {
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
      // A death is no change of its own: it belongs with the blow just before it.
      effects.push((previous = event));
    } else {
      previous = undefined;
      if (event.type === 'rewind' && event.unit === unit) effects.push(event);
      else if (befalls(event, unit)) (decided ? later : earlier).push(event);
    }
  }
  return { turn, effects, earlier, later };
}

function befalls(event: MatchEvent, unit: number): boolean {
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
