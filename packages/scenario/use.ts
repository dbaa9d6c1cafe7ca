import { optionError } from '../core/errors.ts';
import type { StrategyResolver } from './strategy-resolver.ts';
import { layOut } from './layout.ts';
import { listOf, Mistake } from './mistake.ts';
import { teamFinder } from './resolve-teams.ts';
import type { Layout, Scenario, StrategySignature, UnitGroup } from './scenario.ts';
import { withoutShape } from './schema.ts';

/** The strategies that the `use` option gives, by team. */
type Uses = ReadonlyMap<number | 'each', StrategySignature>;

/** Binds every template to its strategy, or to the one that a `TEAM=NAME` of `use` gives its team. */
export function assignStrategies(
  scenario: Scenario,
  layout: Layout,
  resolver: StrategyResolver,
  use: readonly string[],
): Scenario {
  const uses: Uses = new Map(use.map((assignment) => readUse(assignment, scenario, layout, resolver)));
  const members = membersOfSplitGroups(scenario, uses);
  const units = scenario.units.flatMap((group, index) => {
    const bind = (part: UnitGroup, team: number | 'each') =>
      resolver.bind(part, ['units', index], uses.get(team) ?? uses.get(group.team));
    return members.get(index)?.map(({ team, part }) => bind(part, team)) ?? bind(group, group.team);
  });
  const spawners = scenario.spawners.map((spawner, index) => ({
    ...spawner,
    unit: resolver.bind(spawner.unit, ['spawners', index, 'unit'], uses.get(spawner.unit.team)),
  }));
  return resolver.withTeamsRenamed({ ...scenario, units, spawners });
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
    if (!exists)
      throw new Mistake([], `Team ${team} has no units or spawners. The teams are ${listOf(layout.teams.map(String))}`);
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
function membersOfSplitGroups(scenario: Scenario, uses: Uses): Map<number, { team: number; part: UnitGroup }[]> {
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
