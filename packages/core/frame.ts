import type { Cell } from './grid.ts';
import type { Stage } from './stage.ts';
import type { BuffStat, CrystalStat } from './stats.ts';
import { copyUnits, createUnits, type Units } from './units.ts';

export interface Crystal {
  readonly at: Cell;
  readonly stat: CrystalStat;
}

/** A buff. The unit's stat already includes its amount. */
export interface Buff {
  readonly unit: number;
  readonly ability: string;
  readonly stat: BuffStat;
  readonly amount: number;
  /** How many more rounds must end before it expires. */
  readonly rounds: number;
}

export interface Cooldown {
  readonly unit: number;
  readonly ability: string;
  /** How many more rounds must end before the ability is ready. */
  readonly rounds: number;
}

/** Columns indexed by team number. */
export interface TeamColumns {
  readonly alive: Int32Array;
  readonly kills: Int32Array;
  readonly deaths: Int32Array;
  readonly topKills: Int32Array;
}

/** Columns indexed by spawner id. */
export interface SpawnerColumns {
  /** 1 from placement until it is spent. */
  readonly active: Uint8Array;
  readonly made: Int32Array;
}

/** The world at one moment, as plain data that can cross threads. */
export interface Frame {
  /** The id of the next unit to be born. */
  nextId: number;
  readonly units: Units;
  readonly teams: TeamColumns;
  readonly spawners: SpawnerColumns;
  /** These three lists are in the order of appearance. */
  crystals: Crystal[];
  buffs: Buff[];
  cooldowns: Cooldown[];
}

export const TEAM_COLUMNS = ['alive', 'kills', 'deaths', 'topKills'] as const;

/** A list this short is searched faster than it is indexed. */
const FEW_TIMERS = 8;
const timerIndexes = new WeakMap<object, { indexed: number; readonly byUnit: Map<number, unknown[]> }>();

/** One unit's entries in a frame's `buffs` or `cooldowns`. Those lists only grow or are replaced, so an index holds. */
export function timersOf<Timer extends Buff | Cooldown>(timers: readonly Timer[], unit: number): readonly Timer[] {
  if (timers.length <= FEW_TIMERS) return timers.filter((timer) => timer.unit === unit);
  let index = timerIndexes.get(timers);
  if (!index) timerIndexes.set(timers, (index = { indexed: 0, byUnit: new Map() }));
  for (const { byUnit } = index; index.indexed < timers.length; index.indexed++) {
    const timer = timers[index.indexed];
    if (!byUnit.get(timer.unit)?.push(timer)) byUnit.set(timer.unit, [timer]);
  }
  return (index.byUnit.get(unit) ?? []) as Timer[];
}

/** The empty world before round 0. */
export function createFrame(stage: Stage): Frame {
  const teamColumn = () => new Int32Array((stage.teams.at(-1)?.team ?? -1) + 1);
  return {
    nextId: 0,
    units: createUnits(0),
    teams: { alive: teamColumn(), kills: teamColumn(), deaths: teamColumn(), topKills: teamColumn() },
    spawners: { active: new Uint8Array(stage.spawners.length), made: new Int32Array(stage.spawners.length) },
    crystals: [],
    buffs: [],
    cooldowns: [],
  };
}

/** Overwrites `into`, a frame of the same stage, and returns it. */
export function copyFrame(from: Frame, into: Frame): Frame {
  into.nextId = from.nextId;
  copyUnits(from.units, into.units);
  for (const column of TEAM_COLUMNS) into.teams[column].set(from.teams[column]);
  into.spawners.active.set(from.spawners.active);
  into.spawners.made.set(from.spawners.made);
  into.crystals = from.crystals.slice();
  into.buffs = from.buffs.slice();
  into.cooldowns = from.cooldowns.slice();
  return into;
}

export function cloneFrame(stage: Stage, frame: Frame): Frame {
  return copyFrame(frame, createFrame(stage));
}
