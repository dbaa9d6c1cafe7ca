import { TERRAIN_MARKS } from '../core/grid.ts';
import { LIMITS } from '../core/limits.ts';
import { countOf, formatCount } from '../core/text.ts';
import { Mistake, quote, type KeyPath } from './mistake.ts';
import { resolveAbilities } from './resolve-abilities.ts';
import { resolveTeams, teamFinder, type FindTeam } from './resolve-teams.ts';
import type { Scenario, Spawner, UnitGroup } from './scenario.ts';
import type { Draft } from './schema.ts';
import { fold } from './spelling.ts';

const UNKNOWN_MARK = new RegExp(`[^${TERRAIN_MARKS}]`, 'u');

/** Resolves the map, the teams and the abilities. The names in units' `strategy`, `params` and `abilities` stay as typed. */
export function resolveDraft(draft: Draft): Scenario {
  const map = resolveMap(draft.map);
  const teams = resolveTeams(draft.teams);
  const findTeam = teamFinder(teams);
  return {
    name: draft.name || 'Untitled',
    ...(draft.description && { description: draft.description }),
    map,
    rules: draft.rules,
    crystals: draft.crystals,
    teams,
    abilities: resolveAbilities(draft.abilities),
    units: draft.units.map((group, index) => resolveGroup(group, ['units', index], findTeam)),
    spawners: draft.spawners.map((spawner, index) => resolveSpawner(spawner, ['spawners', index], findTeam)),
  };
}

function resolveGroup(group: Draft['units'][number], path: KeyPath, findTeam: FindTeam): UnitGroup {
  return { ...group, team: findTeam(group.team, [...path, 'team']) } as UnitGroup;
}

function resolveSpawner(spawner: Draft['spawners'][number], path: KeyPath, findTeam: FindTeam): Spawner {
  const teamPath = [...path, 'unit', 'team'];
  const team = findTeam(spawner.unit.team, teamPath);
  if (team === 'each') throw new Mistake(teamPath, 'A spawner belongs to one team: give its number or name.');
  return { ...spawner, unit: { ...spawner.unit, team } };
}

function resolveMap(map: Draft['map']): Scenario['map'] {
  if (map.rows !== undefined)
    return terrainMap(map, typeof map.rows === 'string' ? map.rows.split(/\s*\n\s*/) : map.rows);
  const { width, height } = map;
  if (width !== undefined && height !== undefined) return { width, height };
  throw new Mistake(['map', width === undefined ? 'width' : 'height'], 'Missing: give a width and a height, or rows.');
}

function terrainMap(map: Draft['map'], written: readonly string[]): Scenario['map'] {
  checkSide(written.length, ['map', 'rows']);
  const rows = written.map((row, y) => readRow(row, ['map', 'rows', y]));
  const size = { width: rows[0].length, height: rows.length };
  const ragged = rows.findIndex((row) => row.length !== size.width);
  if (ragged >= 0) {
    const problem = `Expected ${countOf(size.width, 'cell')} as in the first row, found ${rows[ragged].length}.`;
    throw new Mistake(['map', 'rows', ragged], problem);
  }
  for (const side of ['width', 'height'] as const) {
    if (map[side] === undefined || map[side] === size[side]) continue;
    throw new Mistake(['map', side], `The rows give a ${side} of ${size[side]}, not ${map[side]}.`);
  }
  return { ...size, rows };
}

function readRow(written: string, path: KeyPath): string {
  const row = fold(written).replace(/[ \t]/g, '');
  checkSide(row.length, path);
  const unknown = UNKNOWN_MARK.exec(row);
  if (!unknown) return row;
  const marks = '"." (plain), "f" (forest), "#" (mountain) or "+" (spring)';
  throw new Mistake(path, `Expected ${marks}, found ${quote(unknown[0])} at x ${unknown.index}.`);
}

function checkSide(cells: number, path: KeyPath): void {
  if (cells === 0) throw new Mistake(path, 'Expected at least one cell.');
  if (cells <= LIMITS.mapSide) return;
  const problem = `${formatCount(cells)} cells is past the limit of ${formatCount(LIMITS.mapSide)} a side.`;
  throw new Mistake(path, problem, { code: 'limit' });
}
