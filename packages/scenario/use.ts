import { optionError } from '../core/errors.ts';
import type { StrategyResolver } from './strategy-resolver.ts';
import { layOut } from './layout.ts';
import { listOf, Mistake, type KeyPath } from './mistake.ts';
import { teamFinder } from './resolve-teams.ts';
import type { Layout, Scenario, StrategySignature, UnitGroup, UnitTemplate } from './scenario.ts';
import { withoutShape } from './schema.ts';

/** The strategies that the `use` option gives, by team. */
type Uses = ReadonlyMap<number | 'each', StrategySignature>;

type Role = Pick<UnitTemplate, 'strategy' | 'params'>;

/** Binds every template to its strategy, or to the one that a `TEAM=NAME` of `use` gives its team. */
export function assignStrategies(
  scenario: Scenario,
  layout: Layout,
  resolver: StrategyResolver,
  use: readonly string[],
): Scenario {
  const uses: Uses = new Map(use.map((assignment) => readUse(assignment, scenario, layout, resolver)));
  const bound = mapTemplates(scenario, uses, (template, path, team) =>
    resolver.bind(template, path, uses.get(team) ?? uses.get(template.team)),
  );
  return resolver.withTeamsRenamed(bound);
}

/**
 * Exchanges two teams' strategies, with their parameters, in a scenario that is bound already. A team that has several
 * gives each to the other team's group or spawner that is listed in the same position.
 */
export function swapStrategies(scenario: Scenario, resolver: StrategyResolver, swap: string): Scenario {
  const pair = readSwap(scenario, swap);
  const roles = new Map<number | 'each', Role[]>(pair.map((team) => [team, []]));
  mapTemplates(scenario, roles, (template, _path, team) => {
    roles.get(team)?.push({ strategy: template.strategy, params: template.params });
    return template;
  });
  const [first, second] = pair.map((team) => roles.get(team)!);
  const isUniform = (own: readonly Role[]) => own.every((role) => JSON.stringify(role) === JSON.stringify(own[0]));
  if (first.length !== second.length && !(isUniform(first) && isUniform(second))) {
    const mixed = `Team ${pair[isUniform(first) ? 1 : 0]} has several strategies, which can be exchanged only one for one.`;
    const counts = `But the teams have ${first.length} and ${second.length} groups and spawners.`;
    throw optionError('swap', swap, `${mixed} ${counts}`);
  }
  const incoming = new Map<number | 'each', Role[]>([
    [pair[0], first.map((_, index) => second[index] ?? second[0])],
    [pair[1], second.map((_, index) => first[index] ?? first[0])],
  ]);
  const swapped = mapTemplates(scenario, incoming, (template, path, team) => {
    const role = incoming.get(team)?.shift();
    if (!role) return template;
    return resolver.bind({ ...template, params: role.params }, path, resolver.findStrategy(role.strategy, path));
  });
  return resolver.withTeamsRenamed(swapped);
}

/** The two teams that `swap` names, as in `0,3` or `West,East`. */
export function readSwap(scenario: Scenario, swap: string): [number, number] {
  try {
    const { teams } = layOut(scenario);
    const named = swap.split(',').map((typed) => teamFinder(scenario.teams)(typed.trim(), []));
    if (named.length !== 2 || named[0] === named[1]) throw new Mistake([], 'Expected two different teams, as in 0,1.');
    const [first, second] = named.map((team) => {
      if (team === 'each' || !teams.includes(team)) throw missingTeam(team, teams);
      return team;
    });
    return [first, second];
  } catch (error) {
    throw error instanceof Mistake ? optionError('swap', swap, error.problem, error.details) : error;
  }
}

type TemplateMapper = <Template extends UnitTemplate & Pick<UnitGroup, 'team'>>(
  template: Template,
  path: KeyPath,
  team: number | 'each',
) => Template;

/** Maps the groups and then the spawners' units. An `each` group that holds one of `teams` is split up first. */
function mapTemplates(scenario: Scenario, teams: ReadonlyMap<number | 'each', unknown>, map: TemplateMapper): Scenario {
  const members = membersOfSplitGroups(scenario, teams);
  const units = scenario.units.flatMap((group, index) => {
    const parts = members.get(index) ?? [{ team: group.team, part: group }];
    return parts.map(({ team, part }) => map(part, ['units', index], team));
  });
  const spawners = scenario.spawners.map((spawner, index) => ({
    ...spawner,
    unit: map(spawner.unit, ['spawners', index, 'unit'], spawner.unit.team),
  }));
  return { ...scenario, units, spawners };
}

function missingTeam(team: number | 'each', teams: readonly number[]): Mistake {
  return new Mistake([], `Team ${team} has no units or spawners. The teams are ${listOf(teams.map(String))}`);
}

function readUse(
  assignment: string,
  scenario: Scenario,
  layout: Layout,
  resolver: StrategyResolver,
): [number | 'each', StrategySignature] {
  try {
    const [, typed, name] = /^(.+)=([^=]+)$/s.exec(assignment) ?? [];
    if (name === undefined) throw new Mistake([], 'Expected TEAM=NAME, as in 0=my-bot.');
    const team = teamFinder(scenario.teams)(typed, []);
    const exists = team === 'each' ? scenario.units.some((group) => group.team === team) : layout.teams.includes(team);
    if (!exists) throw missingTeam(team, layout.teams);
    return [team, resolver.findStrategy(name.trim(), [])];
  } catch (error) {
    if (error instanceof Mistake) throw optionError('use', assignment, error.problem, error.details);
    throw error;
  }
}

/**
 * When one team of an `each` group changes its strategy, the group is split into one group a unit. The result is by the group's index.
 * The parts stay `each`, in the same order, so ids and team numbers stay as they were.
 */
function membersOfSplitGroups(
  scenario: Scenario,
  uses: ReadonlyMap<number | 'each', unknown>,
): Map<number, { team: number; part: UnitGroup }[]> {
  const members = new Map<number, { team: number; part: UnitGroup }[]>();
  if (uses.size === 0 || scenario.units.every(({ team }) => team !== 'each')) return members;
  const { units } = layOut({ ...scenario, rules: { ...scenario.rules, rotate: 0 } });
  for (const [id, index] of units.group.entries()) {
    if (scenario.units[index].team === 'each' && uses.has(units.team[id])) members.set(index, []);
  }
  for (const [id, index] of units.group.entries()) {
    const at = [units.x[id], units.y[id]] as const;
    members.get(index)?.push({ team: units.team[id], part: { at, ...withoutShape(scenario.units[index]) } });
  }
  return members;
}
