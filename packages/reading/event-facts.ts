import { isTurnEvent, type MatchEvent } from '../core/events.ts';
import type { Round, Transition } from '../core/round.ts';
import { slotOf } from '../core/units.ts';

export const KINDS = ['move', 'attack', 'death', 'ability', 'fail', 'idle', 'spawn', 'other'] as const;
export type Kind = (typeof KINDS)[number];

export const TYPES_OF_KIND: Record<Kind, readonly MatchEvent['type'][]> = {
  move: ['move'],
  attack: ['attack', 'damage'],
  death: ['death'],
  ability: ['ability', 'heal', 'teleport', 'buff', 'expire', 'split', 'rewind'],
  fail: ['fail'],
  idle: ['idle'],
  spawn: ['spawn', 'spawner', 'spent'],
  other: ['crystal', 'pickup', 'set', 'strategy', 'remove', 'seed', 'round'],
};

export function kindOf({ type }: MatchEvent): Kind {
  return KINDS.find((kind) => TYPES_OF_KIND[kind].includes(type)) ?? 'other';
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

/** The team of a unit that was on the board as the round's turns began, or at its end. */
export function teamOfUnit({ before, round, after }: Transition, id: number): number | undefined {
  const [team] = [before, after].flatMap(({ units }) => units.team[slotOf(units, id)] ?? []);
  return team ?? round.opening.filter((change) => change.type === 'spawn')[id - before.nextId]?.team;
}

export function hasSplit({ details }: Round, unit: number): boolean {
  return [...details.values()].some(({ changes }) => changes?.some((it) => it.type === 'split' && it.unit === unit));
}
