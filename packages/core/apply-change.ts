import type { Change, Spawn } from './changes.ts';
import { ArenaError } from './errors.ts';
import type { Frame } from './frame.ts';
import type { Stage } from './stage.ts';
import { STAT_NAMES } from './stats.ts';
import { NO_UNIT, reserveUnits, slotOf, UNIT_COLUMNS } from './units.ts';

/** The slot of a unit that a change names. Only a damaged replay names one that is not there. */
export function namedSlot({ units }: Frame, id: number): number {
  const slot = slotOf(units, id);
  if (slot === NO_UNIT) throw new ArenaError('damaged', `The replay names unit ${id}, which is not on the board.`);
  return slot;
}

export function wound({ units }: Frame, slot: number, damage: number): void {
  units.hp[slot] = Math.max(0, units.hp[slot] - damage);
}

export function creditKill({ units, teams }: Frame, killer: number, victim: number): void {
  const team = units.team[killer];
  teams.kills[team]++;
  teams.topKills[team] = Math.max(teams.topKills[team], ++units.kills[killer]);
  teams.deaths[units.team[victim]]++;
  teams.alive[units.team[victim]]--;
}

/** The engine and playback both alter frames through here, so they cannot drift apart. */
export function applyChange(stage: Stage, frame: Frame, change: Change): void {
  switch (change.type) {
    case 'spawner':
    case 'spent':
      frame.spawners.active[change.spawner] = change.type === 'spawner' ? 1 : 0;
      return;
    case 'spawn':
      return addUnit(stage, frame, change);
    case 'crystal':
      frame.crystals.push({ at: change.at, stat: change.stat });
      return;
    case 'seed':
      return;
    default:
      return changeUnit(frame, namedSlot(frame, change.unit), change);
  }
}

function changeUnit(frame: Frame, slot: number, change: Extract<Change, { unit: number }>): void {
  const { units } = frame;
  switch (change.type) {
    case 'damage': {
      const target = namedSlot(frame, change.target);
      wound(frame, target, change.damage);
      if (units.hp[target] === 0) creditKill(frame, slot, target);
      return;
    }
    case 'heal':
      units.hp[slot] += change.amount;
      return;
    case 'teleport':
      [units.x[slot], units.y[slot]] = change.to;
      return;
    case 'buff': {
      const { unit, ability, stat, amount, rounds } = change;
      units[stat][slot] += amount;
      frame.buffs.push({ unit, ability, stat, amount, rounds: rounds + 1 });
      return;
    }
    case 'expire':
      // A fork may have lowered the stat since the buff raised it.
      units[change.stat][slot] = Math.max(0, units[change.stat][slot] - change.amount);
      return;
    case 'pickup':
      frame.crystals = frame.crystals.filter(({ at }) => at[0] !== change.at[0] || at[1] !== change.at[1]);
      units.crystals[slot]++;
      units.energy[slot] += change.energy;
      units[change.stat][slot] += change.amount;
      return;
    case 'set':
      units[change.stat][slot] = change.value;
      return;
    case 'strategy':
      units.strategy[slot] = change.strategy;
      return;
    case 'split':
    case 'remove':
      units.hp[slot] = 0;
      frame.teams.alive[units.team[slot]]--;
  }
}

function addUnit(stage: Stage, frame: Frame, { kind, team, at, spawner, child }: Spawn): void {
  const { units } = frame;
  const parent = child ? namedSlot(frame, child.parent) : NO_UNIT;
  const stats = child?.stats ?? stage.kinds[kind].stats;
  reserveUnits(units, units.count + 1);
  const slot = units.count++;
  units.id[slot] = frame.nextId++;
  units.kind[slot] = kind;
  units.strategy[slot] = child ? units.strategy[parent] : stage.kinds[kind].strategy;
  units.team[slot] = team;
  units.x[slot] = at[0];
  units.y[slot] = at[1];
  for (const stat of STAT_NAMES) units[stat][slot] = stats[stat];
  units.crystals[slot] = child ? units.crystals[parent] : 0;
  units.kills[slot] = 0;
  units.lived[slot] = 0;
  frame.teams.alive[team]++;
  if (spawner !== undefined) frame.spawners.made[spawner]++;
}

/**
 * Change `index` has just added a unit, and the frame has room for more. This adds the units of the same kind that the
 * next changes place, a column at a time, as an army has thousands. Returns how many it added.
 */
export function addAlike(frame: Frame, changes: readonly Change[], index: number): number {
  const { units } = frame;
  const first = units.count;
  const count = placeAlike(frame, changes, index);
  if (count === 0) return 0;
  for (const name of COLUMNS_BY_KIND) units[name].fill(units[name][first - 1], first, first + count);
  units.count += count;
  frame.nextId += count;
  return count;
}

const COLUMNS_BY_KIND = UNIT_COLUMNS.filter((name) => !['id', 'team', 'x', 'y'].includes(name));

function placeAlike({ units, teams, nextId }: Frame, changes: readonly Change[], index: number): number {
  const { id, team, x, y, count: first } = units;
  const kind = units.kind[first - 1];
  let count = 0;
  for (; ++index < changes.length; count++) {
    const change = changes[index];
    if (change.type !== 'spawn' || change.kind !== kind || change.child || change.spawner !== undefined) break;
    id[first + count] = nextId + count;
    team[first + count] = change.team;
    x[first + count] = change.at[0];
    y[first + count] = change.at[1];
    teams.alive[change.team]++;
  }
  return count;
}
