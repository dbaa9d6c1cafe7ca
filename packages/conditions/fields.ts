import type { MatchEvent } from '../core/events.ts';
import type { Frame } from '../core/frame.ts';
import { squaredLength, TERRAIN_NAMES, type Cell } from '../core/grid.ts';
import { ACTION_NAMES, FIRST_FAILURE, RESULT_NAMES } from '../core/round.ts';
import type { Stage } from '../core/stage.ts';
import { STAT_NAMES } from '../core/stats.ts';
import { NO_UNIT, slotOf, type UnitColumn } from '../core/units.ts';
import type { Value } from './expression.ts';

/**
 * Lets a condition written for one match be tested on a reduced copy of it. Each function gives the id that the
 * original match used, or undefined if there is no counterpart.
 */
export interface SourceIds {
  readonly unit?: (id: number) => number | undefined;
  readonly spawner?: (id: number) => number | undefined;
}

/** An event, and the world just after it. */
export interface Scene {
  readonly stage: Stage;
  readonly frame: Frame;
  readonly sourceIds: SourceIds;
  /** By unit id. Absent means 0. */
  readonly stuck: ReadonlyMap<number, number>;
  event: MatchEvent;
}

export type Reader = (scene: Scene) => Value | undefined;

export interface Field {
  readonly holds: 'number' | 'text';
  /** All the values that it can have, where those are fixed. */
  readonly values?: readonly string[];
  readonly read: Reader;
}

// This is a record, so that the compiler reports a missing type of event.
const TYPES: Record<MatchEvent['type'], 0> = {
  move: 0,
  attack: 0,
  ability: 0,
  idle: 0,
  fail: 0,
  spawner: 0,
  spent: 0,
  spawn: 0,
  death: 0,
  damage: 0,
  heal: 0,
  teleport: 0,
  buff: 0,
  expire: 0,
  crystal: 0,
  pickup: 0,
  split: 0,
  rewind: 0,
  set: 0,
  strategy: 0,
  remove: 0,
  seed: 0,
  round: 0,
};

function fieldOf<Of = Value>({ event }: Scene, key: string): Of | undefined {
  return (event as unknown as Record<string, Of | undefined>)[key];
}

function own(key: string): Reader {
  // A fork's unlimited vision is `null` in its event.
  return (scene) => {
    const value = fieldOf<Value | null>(scene, key);
    return value === null ? Infinity : value;
  };
}

function idOf(key: string, of: keyof SourceIds): Reader {
  return (scene) => {
    const id = fieldOf<number>(scene, key);
    const toSource = scene.sourceIds[of];
    return id === undefined || !toSource ? id : toSource(id);
  };
}

function slotIn(scene: Scene, key: string): number {
  const id = fieldOf<number>(scene, key);
  return id === undefined ? NO_UNIT : slotOf(scene.frame.units, id);
}

function ofUnit(read: (scene: Scene, slot: number) => Value | undefined, key = 'unit'): Reader {
  return (scene) => {
    const slot = slotIn(scene, key);
    return slot === NO_UNIT ? undefined : read(scene, slot);
  };
}

function column(name: UnitColumn, key?: string): Reader {
  return ofUnit(({ frame }, slot) => frame.units[name][slot], key);
}

function either(first: Reader, second: Reader): Reader {
  return (scene) => first(scene) ?? second(scene);
}

function axisOf(key: string, axis: 0 | 1): Reader {
  return (scene) => fieldOf<Cell>(scene, key)?.[axis];
}

const spawnerTeam: Reader = ({ stage, event }) =>
  'spawner' in event ? stage.spawners[event.spawner!].team : undefined;

const distance = ofUnit((scene, slot) => {
  const { x, y } = scene.frame.units;
  const target = slotIn(scene, 'target');
  return target === NO_UNIT ? undefined : Math.sqrt(squaredLength(x[target] - x[slot], y[target] - y[slot]));
});

const terrain = ofUnit(
  ({ stage, frame: { units } }, slot) => TERRAIN_NAMES[stage.terrain[units.y[slot] * stage.width + units.x[slot]]],
);

const number = (read: Reader): Field => ({ holds: 'number', read });
const text = (read: Reader, values?: readonly string[]): Field => ({ holds: 'text', values, read });

function each(names: readonly string[], field: (name: string) => Field): Record<string, Field> {
  return Object.fromEntries(names.map((name) => [name, field(name)]));
}

/** Every built-in name. Of two that are equally near a typo, the earlier is suggested. */
export const FIELDS: Readonly<Record<string, Field>> = {
  type: text(own('type'), Object.keys(TYPES)),
  team: number(either(column('team'), spawnerTeam)),
  ...each(['round', 'damage', 'hp', 'cost', 'amount', 'rounds', 'toRound', 'value'], (key) => number(own(key))),
  ...each(['unit', 'target', 'by', 'parent'], (key) => number(idOf(key, 'unit'))),
  spawner: number(idOf('spawner', 'spawner')),
  reason: text(own('reason'), RESULT_NAMES.slice(FIRST_FAILURE)),
  action: text(own('action'), ACTION_NAMES.slice(1)),
  stat: text(own('stat'), STAT_NAMES),
  ...each(['why', 'ability', 'message', 'source', 'cause', 'seed', 'hash'], (key) => text(own(key))),
  was: text(own('was')),
  ...each(['at.x', 'at.y', 'from.x', 'from.y', 'to.x', 'to.y'], (name) =>
    number(axisOf(name.slice(0, -2), name.endsWith('x') ? 0 : 1)),
  ),

  name: text(ofUnit(({ stage, frame }, slot) => stage.kinds[frame.units.kind[slot]].name)),
  icon: text(ofUnit(({ stage, frame }, slot) => stage.kinds[frame.units.kind[slot]].icon)),
  strategy: text(ofUnit(({ stage, frame }, slot) => stage.strategies[frame.units.strategy[slot]].name)),
  x: number(either(column('x'), axisOf('at', 0))),
  y: number(either(column('y'), axisOf('at', 1))),
  selfHp: number(column('hp')),
  energy: number(either(own('energy'), column('energy'))),
  ...each([...STAT_NAMES.filter((stat) => stat !== 'hp' && stat !== 'energy'), 'crystals', 'kills', 'lived'], (name) =>
    number(column(name as UnitColumn)),
  ),
  terrain: text(terrain, TERRAIN_NAMES),
  stuck: number(ofUnit(({ stuck, frame }, slot) => stuck.get(frame.units.id[slot]) ?? 0)),
  distance: number(distance),
  targetTeam: number(column('team', 'target')),
  targetHp: number(column('hp', 'target')),
};
