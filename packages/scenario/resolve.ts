import { Mistake, type KeyPath } from './mistake.ts';
import { resolveAbilities } from './resolve-abilities.ts';
import { resolveMap } from './resolve-map.ts';
import { resolveTeams, teamFinder, type FindTeam } from './resolve-teams.ts';
import type { Scenario, Spawner, UnitGroup } from './scenario.ts';
import type { Draft } from './schema.ts';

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
