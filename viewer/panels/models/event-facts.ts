import { isTurnEvent, type MatchEvent } from '../../../packages/core/events.ts';
import type { Frame } from '../../../packages/core/frame.ts';
import type { Stage } from '../../../packages/core/stage.ts';
import { slotOf } from '../../../packages/core/units.ts';

export const KINDS = ['move', 'attack', 'death', 'ability', 'fail', 'idle', 'spawn', 'other'] as const;
export type Kind = (typeof KINDS)[number];

const KIND_OF_TYPE: Partial<Record<MatchEvent['type'], Kind>> = {
  damage: 'attack',
  heal: 'ability',
  teleport: 'ability',
  buff: 'ability',
  expire: 'ability',
  split: 'ability',
  rewind: 'ability',
  spawner: 'spawn',
  spent: 'spawn',
};

export function kindOf({ type }: MatchEvent): Kind {
  return KIND_OF_TYPE[type] ?? KINDS.find((kind) => kind === type) ?? 'other';
}

/** The ids of the units that an event names, the one it is about first. */
export function unitsIn(event: MatchEvent): number[] {
  const { unit, target, by, parent } = event as Partial<Record<'unit' | 'target' | 'by' | 'parent', number>>;
  return [unit, target, by, parent].filter((id) => id !== undefined);
}

/** The unit in whose turn an event happened. There is none before and after the turns. */
export function actorOf(event: MatchEvent): number | undefined {
  if (isTurnEvent(event)) return event.unit;
  switch (event.type) {
    case 'damage':
    case 'pickup':
    case 'split':
      return event.unit;
    case 'death':
    case 'heal':
    case 'buff':
      return event.by;
    case 'teleport':
      return event.cause === 'ability' ? event.unit : undefined;
    case 'spawn':
      return event.parent;
    default:
      return undefined;
  }
}

/** The team of the unit or spawner that an event is about. */
export function teamOf(stage: Stage, { units }: Frame, event: MatchEvent): number | undefined {
  if ('unit' in event) return units.team[slotOf(units, event.unit)];
  return 'spawner' in event ? stage.spawners[event.spawner].team : undefined;
}
