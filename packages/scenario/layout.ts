import { MOUNTAIN, TERRAIN_MARKS } from '../core/grid.ts';
import { LIMITS } from '../core/limits.ts';
import { countOf, formatCount } from '../core/text.ts';
import { Mistake, type KeyPath } from './mistake.ts';
import type { Layout, Scenario } from './scenario.ts';
import { forEachCell } from './shapes.ts';

/** Bounds the time that a file of many overlapping shapes can take: four times the largest map. */
const MAX_SHAPE_CELLS = 4 * LIMITS.mapSide * LIMITS.mapSide;

/** Claims a cell if it is free and not a mountain, and says whether it did. */
type Claim = (x: number, y: number) => boolean;

/** Round 0: spawners first, then the groups, each in the order written. */
export function layOut(scenario: Scenario): Layout {
  const { width, height } = scenario.map;
  const terrain = terrainOf(scenario.map);
  const taken = new Uint8Array(width * height);
  const claim: Claim = (x, y) => {
    const cell = y * width + x;
    if (taken[cell] === 1 || terrain[cell] === MOUNTAIN) return false;
    taken[cell] = 1;
    return true;
  };

  const spawners = placeSpawners(scenario, claim);
  const units = placeUnits(scenario, claim);
  const teams = new Set(units.team);
  for (const index of spawners) teams.add(scenario.spawners[index].unit.team);
  const layout = { terrain, spawners, units, teams: [...teams].toSorted((a, b) => a - b) };
  if (scenario.rules.rotate !== 0) rotate(layout, scenario.rules.rotate);
  return layout;
}

function terrainOf({ width, height, rows = [] }: Scenario['map']): Uint8Array {
  const terrain = new Uint8Array(width * height);
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < width; x++) terrain[y * width + x] = TERRAIN_MARKS.indexOf(row[x]);
  }
  return terrain;
}

function placeSpawners({ map, spawners }: Scenario, claim: Claim): number[] {
  const placed: number[] = [];
  for (const [index, spawner] of spawners.entries()) {
    forEachCell(spawner, map, (x, y) => {
      if (claim(x, y)) placed.push(index);
    });
  }
  return placed;
}

function placeUnits(scenario: Scenario, claim: Claim): Layout['units'] {
  const capacity = Math.min(LIMITS.livingUnits, scenario.map.width * scenario.map.height);
  const group = new Int32Array(capacity);
  const [team, xs, ys] = [new Uint16Array(capacity), new Uint16Array(capacity), new Uint16Array(capacity)];
  let nextTeam = highestTeam(scenario) + 1;
  let count = 0;
  let visited = 0;
  for (const [index, shape] of scenario.units.entries()) {
    forEachCell(shape, scenario.map, (x, y) => {
      if (++visited > MAX_SHAPE_CELLS) throw pastLimit(['units', index], MAX_SHAPE_CELLS, 'cells covered by shapes');
      if (!claim(x, y)) return;
      if (count === capacity) throw pastLimit(['units', index], LIMITS.livingUnits, 'living units');
      if (shape.team === 'each' && nextTeam === LIMITS.teams) throw pastLimit(['units', index], LIMITS.teams, 'teams');
      group[count] = index;
      team[count] = shape.team === 'each' ? nextTeam++ : shape.team;
      xs[count] = x;
      ys[count++] = y;
    });
  }
  const [x, y] = [xs.slice(0, count), ys.slice(0, count)];
  return { count, group: group.slice(0, count), team: team.slice(0, count), x, y };
}

function highestTeam({ units, spawners }: Scenario): number {
  let highest = -1;
  for (const { team } of units) if (team !== 'each') highest = Math.max(highest, team);
  for (const { unit } of spawners) highest = Math.max(highest, unit.team);
  return highest;
}

function pastLimit(path: KeyPath, limit: number, what: string): Mistake {
  return new Mistake(path, `This group goes past the limit of ${formatCount(limit)} ${what}.`, { code: 'limit' });
}

function rotate({ units, teams }: Layout, by: number): void {
  const sizes = new Map(teams.map((team) => [team, 0]));
  for (const team of units.team) sizes.set(team, sizes.get(team)! + 1);
  for (const [team, size] of sizes) {
    if (size === 1) continue;
    const problem = `Rotating needs one unit a team, but team ${team} starts with ${countOf(size, 'unit')}.`;
    throw new Mistake(['rules', 'rotate'], problem);
  }
  const ids = Array.from(units.team.keys()).toSorted((a, b) => units.team[a] - units.team[b]);
  const [xs, ys] = [units.x.slice(), units.y.slice()];
  for (const [rank, id] of ids.entries()) {
    const other = ids.at((rank + by) % ids.length)!;
    [units.x[id], units.y[id]] = [xs[other], ys[other]];
  }
}
