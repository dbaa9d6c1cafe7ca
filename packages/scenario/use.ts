import { ArenaError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import type { StrategyResolver } from './cast.ts';
import { layOut } from './layout.ts';
import { listOf, Mistake } from './mistake.ts';
import { teamFinder } from './resolve-teams.ts';
import type { Layout, Scenario, StrategySignature, UnitGroup } from './scenario.ts';
import { withoutShape } from './schema.ts';

/** The strategies that `--use` gives, by team. */
type Uses = ReadonlyMap<number | 'each', StrategySignature>;

/** Binds every template to its strategy, or to the one that a `TEAM=NAME` of `use` gives its team. */
export function assignStrategies(
  scenario: Scenario,
  layout: Layout,
  cast: StrategyResolver,
  use: readonly string[],
): Scenario {
  const uses: Uses = new Map(use.map((flag) => readUse(flag, scenario, layout, cast)));
  const members = membersOfSplitGroups(scenario, uses);
  const units = scenario.units.flatMap((group, index) => {
    const bind = (part: UnitGroup, team: number | 'each') =>
      cast.bind(part, ['units', index], uses.get(team) ?? uses.get(group.team));
    return members.get(index)?.map(({ team, part }) => bind(part, team)) ?? bind(group, group.team);
  });
  const spawners = scenario.spawners.map((spawner, index) => ({
    ...spawner,
    unit: cast.bind(spawner.unit, ['spawners', index, 'unit'], uses.get(spawner.unit.team)),
  }));
  return cast.withTeamsRenamed({ ...scenario, units, spawners });
}

function readUse(
  flag: string,
  scenario: Scenario,
  layout: Layout,
  cast: StrategyResolver,
): [number | 'each', StrategySignature] {
  try {
    const [, typed, name] = /^(.+)=([^=]+)$/s.exec(flag) ?? [];
    if (name === undefined) throw new Mistake([], 'Expected TEAM=NAME, as in --use 0=my-bot.');
    const team = teamFinder(scenario.teams)(typed, []);
    const exists = team === 'each' ? scenario.units.some((group) => group.team === team) : layout.teams.includes(team);
    if (!exists)
      throw new Mistake([], `Team ${team} has no units or spawners. The teams are ${listOf(layout.teams.map(String))}`);
    return [team, cast.findStrategy(name.trim(), [])];
  } catch (error) {
    if (error instanceof Mistake) throw new ArenaError('usage', `--use ${printable(flag)}: ${error.problem}`);
    throw error;
  }
}

/**
 * An `each` group of which one team changes its strategy becomes a group for each unit, by the group's index.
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
