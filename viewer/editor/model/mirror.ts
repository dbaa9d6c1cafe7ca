import { PLAIN, TERRAIN_MARKS, type Cell } from '../../../packages/core/grid.ts';
import type { Scenario } from '../../../packages/scenario/scenario.ts';
import { carried, cellsOf, cutGroups } from './shapes.ts';
import { mapOf, markAt } from './terrain.ts';

/** 0 mirrors left and right, 1 top and bottom. */
export type Axis = 0 | 1;

/**
 * Replaces the right or bottom half by a reflection of the other, whose units go to rival teams.
 * If the left or top half is bare, the copy goes the other way.
 */
export function mirrored(scenario: Scenario, axis: Axis): Scenario {
  const { map } = scenario;
  const last = (axis === 0 ? map.width : map.height) - 1;
  const reflect = ([x, y]: Cell): Cell => (axis === 0 ? [last - x, y] : [x, last - y]);
  const way = holdsAnything(scenario, (cell) => 2 * cell[axis] < last) ? 1 : -1;
  /** -1 in the half that is copied, 1 in the half that is replaced, and 0 on a middle line. */
  const halfOf = (...cell: Cell) => way * Math.sign(2 * cell[axis] - last);
  const part = (isIn: (half: number) => boolean) => ({
    units: cutGroups(scenario, (x, y) => !isIn(halfOf(x, y))),
    spawners: scenario.spawners.filter(({ at }) => isIn(halfOf(...at))),
  });

  const [kept, copied, replaced] = [part((half) => half <= 0), part((half) => half < 0), part((half) => half > 0)];
  const rivals = rivalsOf(teamsIn(copied), teamsIn(replaced), teamsIn(kept));
  const units = copied.units.map((group) => ({
    ...carried(group, reflect),
    team: group.team === 'each' ? group.team : rivals.get(group.team)!,
  }));
  const spawners = copied.spawners.map((spawner) => ({
    ...carried(spawner, reflect),
    unit: { ...spawner.unit, team: rivals.get(spawner.unit.team)! },
  }));
  const markOf = (...cell: Cell) => markAt(map, ...(halfOf(...cell) > 0 ? reflect(cell) : cell));
  return {
    ...scenario,
    map: map.rows ? mapOf(map.width, map.height, markOf) : map,
    units: [...kept.units, ...units],
    spawners: [...kept.spawners, ...spawners],
  };
}

function holdsAnything({ units, spawners, map }: Scenario, isIn: (cell: Cell) => boolean): boolean {
  const hasTerrain = (row: string, y: number) =>
    row.split('').some((mark, x) => mark !== TERRAIN_MARKS[PLAIN] && isIn([x, y]));
  return [...units, ...spawners].some((piece) => cellsOf(piece, map).some(isIn)) || (map.rows ?? []).some(hasTerrain);
}

function teamsIn({ units, spawners }: Pick<Scenario, 'units' | 'spawners'>): Set<number> {
  const teams = [...units, ...spawners.map(({ unit }) => unit)].flatMap(({ team }) => (team === 'each' ? [] : team));
  return new Set(teams.toSorted((a, b) => a - b));
}

/** First the teams that held the other half, and then the lowest numbers that are free. */
function rivalsOf(copied: Set<number>, replaced: Set<number>, kept: Set<number>): Map<number, number> {
  const rivals = [...replaced].filter((team) => !copied.has(team));
  for (let team = 0; rivals.length < copied.size; team++) if (!kept.has(team) && !replaced.has(team)) rivals.push(team);
  return new Map([...copied].map((team, index) => [team, rivals[index]]));
}
