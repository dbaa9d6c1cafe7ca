import { TEAM_COLUMNS, type Frame } from '../core/frame.ts';
import { finiteOrNull } from '../core/round-events.ts';
import { NO_UNIT, slotOf, UNIT_COLUMNS, type Units } from '../core/units.ts';

/** One value that two matches disagree on. A side that has no such value, or unlimited vision, is `null`. */
export interface FieldDifference {
  readonly unit?: number;
  readonly spawner?: number;
  readonly team?: number;
  readonly field: string;
  readonly a: unknown;
  readonly b: unknown;
}

/** Kind and strategy are not compared, so that a renamed strategy that plays the same counts as equal. */
const COMPARED_COLUMNS = UNIT_COLUMNS.filter((column) => column !== 'kind' && column !== 'strategy');

/** Compares plain data, whatever the order of its keys. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (!isContainer(a) || !isContainer(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSameValue(a[key], b[key]));
}

export function isContainer(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null;
}

/** The first value on which two frames disagree: units by id, then spawners, crystals, timers and team figures. */
export function frameDifference(a: Frame, b: Frame): FieldDifference | undefined {
  const [unit] = differingUnits(a, b);
  if (unit !== undefined) return unitDifference(a.units, b.units, unit);
  return spawnerDifference(a, b) ?? listDifference(a, b) ?? teamDifference(a, b);
}

/** The ids, ascending, of the units that live in one frame only or have other values in the other. */
export function differingUnits({ units: a }: Frame, { units: b }: Frame): number[] {
  if (haveSameColumns(a, b)) return [];
  const ids = new Set([...a.id.subarray(0, a.count), ...b.id.subarray(0, b.count)]);
  return [...ids].filter((id) => unitDifference(a, b, id)).sort((first, second) => first - second);
}

function haveSameColumns(a: Units, b: Units): boolean {
  return a.count === b.count && COMPARED_COLUMNS.every((column) => startsAlike(a[column], b[column], a.count));
}

function startsAlike(a: ArrayLike<number>, b: ArrayLike<number>, count: number): boolean {
  for (let index = 0; index < count; index++) if (a[index] !== b[index]) return false;
  return true;
}

function livingSlot(units: Units, id: number): number {
  const slot = slotOf(units, id);
  return slot !== NO_UNIT && units.hp[slot] > 0 ? slot : NO_UNIT;
}

function unitDifference(a: Units, b: Units, unit: number): FieldDifference | undefined {
  const [slotA, slotB] = [livingSlot(a, unit), livingSlot(b, unit)];
  if (slotA === NO_UNIT || slotB === NO_UNIT) {
    return slotA === slotB ? undefined : { unit, field: 'alive', a: slotA !== NO_UNIT, b: slotB !== NO_UNIT };
  }
  const field = COMPARED_COLUMNS.find((column) => a[column][slotA] !== b[column][slotB]);
  if (field === undefined) return undefined;
  if (field === 'x' || field === 'y') {
    return { unit, field: 'at', a: [a.x[slotA], a.y[slotA]], b: [b.x[slotB], b.y[slotB]] };
  }
  return { unit, field, a: finiteOrNull(a[field][slotA]), b: finiteOrNull(b[field][slotB]) };
}

function spawnerDifference({ spawners: a }: Frame, { spawners: b }: Frame): FieldDifference | undefined {
  for (let spawner = 0; spawner < Math.max(a.active.length, b.active.length); spawner++) {
    const [activeA, activeB] = [a.active[spawner] === 1, b.active[spawner] === 1];
    if (activeA !== activeB) return { spawner, field: 'active', a: activeA, b: activeB };
    const [madeA = 0, madeB = 0] = [a.made.at(spawner), b.made.at(spawner)];
    if (madeA !== madeB) return { spawner, field: 'made', a: madeA, b: madeB };
  }
  return undefined;
}

function listDifference(a: Frame, b: Frame): FieldDifference | undefined {
  for (const field of ['crystals', 'buffs', 'cooldowns'] as const) {
    for (let index = 0; index < Math.max(a[field].length, b[field].length); index++) {
      const [entryA, entryB] = [a[field].at(index), b[field].at(index)];
      if (isSameValue(entryA, entryB)) continue;
      const entry = (entryA ?? entryB)!;
      return { ...('unit' in entry && { unit: entry.unit }), field, a: entryA ?? null, b: entryB ?? null };
    }
  }
  return undefined;
}

function teamDifference({ teams: a }: Frame, { teams: b }: Frame): FieldDifference | undefined {
  for (const field of TEAM_COLUMNS) {
    for (let team = 0; team < Math.max(a[field].length, b[field].length); team++) {
      const [figureA = 0, figureB = 0] = [a[field].at(team), b[field].at(team)];
      if (figureA !== figureB) return { team, field, a: figureA, b: figureB };
    }
  }
  return undefined;
}
