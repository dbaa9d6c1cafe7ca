import type { Cell } from '../../../packages/core/grid.ts';
import type { Scenario, Spawner, UnitGroup } from '../../../packages/scenario/scenario.ts';
import { ORIGIN, teamCount, type Piece, type Tracked } from './pieces.ts';
import { cellsOf, clipped, cutGroups, transformed } from './shapes.ts';
import { mapOf, markAt, PLAIN_MARK, rowsOf } from './terrain.ts';

/** 0 mirrors left and right, 1 top and bottom. */
export type Axis = 0 | 1;
type Pieces = Pick<Scenario, 'units' | 'spawners'>;

/** The two halves of a map. A map of odd size also has a middle line, which belongs to neither. */
class Halves {
  readonly #last: number;

  constructor(
    map: Scenario['map'],
    private readonly axis: Axis,
  ) {
    this.#last = (axis === 0 ? map.width : map.height) - 1;
  }

  readonly reflect = ([x, y]: Cell): Cell => (this.axis === 0 ? [this.#last - x, y] : [x, this.#last - y]);

  /** -1 for the left or top half, 1 for the other, and 0 for the middle line. */
  sideOf(cell: Cell): number {
    return Math.sign(2 * cell[this.axis] - this.#last);
  }

  /** The side to copy from: the left or top, unless it has none of these cells. */
  sourceOf(cells: readonly Cell[]): number {
    return cells.some((cell) => this.sideOf(cell) < 0) ? -1 : 1;
  }
}

/**
 * Replaces the right or bottom half by a reflection of the other. Units and terrain each go the other way if the left
 * or top half has none, so that a bare half never wipes out a full one. What is off the map stays as it is.
 */
export function mirrored(scenario: Scenario, axis: Axis): Scenario {
  const halves = new Halves(scenario.map, axis);
  return { ...scenario, map: mirroredMap(scenario.map, halves), ...mirroredPieces(scenario, halves) };
}

function mirroredMap(map: Scenario['map'], halves: Halves): Scenario['map'] {
  if (!map.rows) return map;
  const source = halves.sourceOf(terrainCells(map));
  const markOf = (...cell: Cell) => markAt(map, ...(halves.sideOf(cell) === -source ? halves.reflect(cell) : cell));
  return mapOf(map.width, map.height, markOf);
}

function terrainCells(map: Scenario['map']): Cell[] {
  if (!map.rows) return [];
  return rowsOf(map).flatMap((row, y) =>
    row.split('').flatMap((mark, x) => (mark === PLAIN_MARK ? [] : [[x, y] as const])),
  );
}

function mirroredPieces(scenario: Scenario, halves: Halves): Pieces {
  const { map } = scenario;
  const isOnMap = (piece: Piece) => cellsOf(piece, map).length > 0;
  const source = halves.sourceOf([...scenario.units, ...scenario.spawners].flatMap((piece) => cellsOf(piece, map)));
  const onSide = (side: number): Pieces => ({
    units: cutGroups(scenario, (...cell) => halves.sideOf(cell) !== side).filter(isOnMap),
    spawners: scenario.spawners.filter((spawner) => isOnMap(spawner) && halves.sideOf(spawner.at) === side),
  });
  const [copied, replaced] = [onSide(source), onSide(-source)];
  const rivals = rivalsOf(scenario, copied, replaced, onSide(0));
  const units = copied.units
    .flatMap((group) => clipped(group, map))
    .map((group): UnitGroup => ({ ...transformed(group, halves.reflect), team: rivals.get(group.team)! }));
  const spawners = copied.spawners.map((spawner): Spawner => {
    const unit = { ...spawner.unit, team: rivals.get(spawner.unit.team) as number };
    return { ...transformed(spawner, halves.reflect), unit };
  });
  return {
    units: [
      ...cutGroups(scenario, (...cell) => halves.sideOf(cell) === -source),
      ...inPlaceOfTwins(units, replaced.units),
    ],
    spawners: [
      ...scenario.spawners.filter((spawner) => !replaced.spawners.includes(spawner)),
      ...inPlaceOfTwins(spawners, replaced.spawners),
    ],
  };
}

/** A copy is a new thing, unless one exactly like it stood there. Then it is that one, and keeps its comments. */
function inPlaceOfTwins<Item extends Piece & Tracked>(copies: readonly Item[], replaced: readonly Item[]): Item[] {
  const origins = new Map(replaced.map((piece) => [JSON.stringify(piece), piece[ORIGIN]]));
  return copies.map((copy) => ({ ...copy, [ORIGIN]: origins.get(JSON.stringify(copy)) }));
}

/** The team that gets the copies of each team. */
function rivalsOf(
  scenario: Scenario,
  ...[copied, replaced, middle]: Pieces[]
): Map<UnitGroup['team'], UnitGroup['team']> {
  const [from, to, between] = [copied, replaced, middle].map(teamsIn);
  const rivals = new Map<UnitGroup['team'], UnitGroup['team']>([['each', 'each']]);
  const assign = (teams: readonly number[], free: readonly number[]) => {
    for (const [index, team] of teams.entries()) rivals.set(team, free[index] ?? team);
  };
  // A team that stands in both halves is the last to change sides.
  const movers = from.toSorted((a, b) => Number(to.includes(a)) - Number(to.includes(b)));
  const opponents = to.filter((team) => !from.includes(team));
  if (opponents.length > 0) {
    assign(movers, opponents);
    return rivals;
  }
  const onMap = new Set([...from, ...to, ...between]);
  const unused = Array.from({ length: teamCount(scenario) }, (_, team) => team).filter((team) => !onMap.has(team));
  // A new team is made only for an army that would have nobody to fight.
  const isAlone = from.length === 1 && !copied.units.some(({ team }) => team === 'each');
  if (isAlone) unused.push(teamCount(scenario));
  assign(movers, isAlone || (to.length === 0 && unused.length >= from.length) ? unused : []);
  return rivals;
}

function teamsIn({ units, spawners }: Pieces): number[] {
  const teams = [...units, ...spawners.map(({ unit }) => unit)].flatMap(({ team }) => (team === 'each' ? [] : team));
  return [...new Set(teams)].toSorted((a, b) => a - b);
}
