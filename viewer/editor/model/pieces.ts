import type { Cell } from '../../../packages/core/grid.ts';
import type { Scenario, Spawner, UnitGroup, UnitTemplate } from '../../../packages/scenario/scenario.ts';
import { SCENARIO } from '../../../packages/scenario/schema.ts';
import { transformed } from './shapes.ts';

/** A group of units or a spawner. */
export interface PieceId {
  readonly list: 'units' | 'spawners';
  readonly index: number;
}

export type Piece = UnitGroup | Spawner;
export type TeamUnit = UnitTemplate & { readonly team: number | 'each' };

/**
 * Marks a team, a group or a spawner with its index in the text. Spreading an object carries the mark along, so an edit
 * shows which item became which, and each comment can stay with its own.
 */
export const ORIGIN = Symbol('origin');

export interface Tracked {
  readonly [ORIGIN]?: number;
}

export const [DEFAULT_SPAWNER] = SCENARIO.parse({ map: {}, spawners: [{ at: [0, 0] }] }).spawners as Spawner[];

export function withOrigins(scenario: Scenario): Scenario {
  const marked = <Item>(items: readonly Item[]) => items.map((item, index) => ({ ...item, [ORIGIN]: index }));
  const { teams, units, spawners } = scenario;
  return { ...scenario, teams: marked(teams), units: marked(units), spawners: marked(spawners) };
}

export function pieceOf(scenario: Scenario, { list, index }: PieceId): Piece | undefined {
  return scenario[list][index];
}

export function withPiece(scenario: Scenario, { list, index }: PieceId, piece: Piece | undefined): Scenario {
  return { ...scenario, [list]: (scenario[list] as Piece[]).toSpliced(index, 1, ...(piece ? [piece] : [])) };
}

export function moved(scenario: Scenario, id: PieceId, [dx, dy]: Cell): Scenario {
  if (dx === 0 && dy === 0) return scenario;
  return withPiece(
    scenario,
    id,
    transformed(pieceOf(scenario, id)!, ([x, y]) => [x + dx, y + dy]),
  );
}

/** How many teams the scenario names or numbers. */
export function teamCount({ teams, units, spawners }: Scenario): number {
  const numbered = [...units, ...spawners.map(({ unit }) => unit)];
  return numbered.reduce((count, { team }) => (team === 'each' ? count : Math.max(count, team + 1)), teams.length);
}

export function withTeam(scenario: Scenario, team: number, change: Scenario['teams'][number]): Scenario {
  const teams = Array.from(
    { length: Math.max(team + 1, scenario.teams.length) },
    (_, index) => scenario.teams[index] ?? {},
  );
  return { ...scenario, teams: teams.with(team, { ...teams[team], ...change }) };
}

/** Deletes a team with its units and spawners, and renumbers the teams after it. */
export function withoutTeam(scenario: Scenario, gone: number): Scenario {
  const renumbered = <Unit extends TeamUnit>(unit: Unit): Unit[] => {
    if (unit.team === 'each' || unit.team < gone) return [unit];
    return unit.team === gone ? [] : [{ ...unit, team: unit.team - 1 }];
  };
  return {
    ...scenario,
    teams: scenario.teams.toSpliced(gone, 1),
    units: scenario.units.flatMap(renumbered),
    spawners: scenario.spawners.flatMap((spawner) => renumbered(spawner.unit).map((unit) => ({ ...spawner, unit }))),
  };
}
