// Sets up a batch that plays each seed again with two teams' strategies exchanged.
import { isDeepStrictEqual } from 'node:util';
import { optionError } from '../core/errors.ts';
import type { StageTeam } from '../core/stage.ts';
import { layOut } from '../scenario/layout.ts';
import { Mistake } from '../scenario/mistake.ts';
import { teamFinder } from '../scenario/resolve-teams.ts';
import type { Scenario, UnitTemplate } from '../scenario/scenario.ts';
import { readSwap } from '../scenario/use.ts';
import type { Variant } from './experiment.ts';

declare module '../core/errors.ts' {
  interface DetailsByKind {
    'swap-needs-teams': object;
  }
}

interface SwapOptions {
  readonly swap?: boolean | string;
  readonly use?: readonly string[];
  readonly team?: string | number;
}

interface LoadedVariant {
  readonly variant: Variant;
  readonly scenario: Scenario;
}

/** The two teams that are named, or else the scenario's only two, or else the two that other options name. */
export function findSwappedTeams(scenario: Scenario, { swap, use = [], team }: SwapOptions): [number, number] {
  if (swap !== true) return readSwap(scenario, String(swap));
  const { teams } = layOut(scenario);
  if (teams.length < 2) throw optionError('swap', undefined, 'It needs two teams, and the scenario has fewer.');
  const typed = [...(team === undefined ? [] : [String(team)]), ...use.map((each) => each.replace(/=[^=]*$/, ''))];
  const isNamed = (own: number) => typed.some((name) => namesTeam(scenario, name, own));
  const [first, second, third] = teams.length === 2 ? teams : teams.filter(isNamed);
  if (second !== undefined && third === undefined) return [first, second];
  const problem = `The scenario has ${teams.length} teams, so name the two that exchange their strategies.`;
  throw optionError('swap', undefined, problem, { kind: 'swap-needs-teams' });
}

/** A wrong name is reported by the option that holds it. */
function namesTeam({ teams }: Scenario, name: string, team: number): boolean {
  try {
    return teamFinder(teams)(name, []) === team;
  } catch (error) {
    if (error instanceof Mistake) return false;
    throw error;
  }
}

/** The two teams as seats. One that takes the name of whichever strategy plays in it goes by its number. */
export function seatsOf(pair: readonly [number, number], all: readonly LoadedVariant[]): [StageTeam, StageTeam] {
  const [first, second] = pair.map((team) => {
    const names = new Set(all.map(({ scenario }) => scenario.teams[team]?.name));
    return names.size === 1 ? { team, name: [...names][0] } : { team };
  });
  return [first, second];
}

/** Names the two teams after their strategies, since the results follow those from one seat to the other. */
export function withSwap({ variant, scenario }: LoadedVariant, swapped: Variant, seats: readonly StageTeam[]): Variant {
  const names = seats.map(({ team }) => [...new Set(templatesOf(scenario, team).map((own) => own.strategy))].join('+'));
  const contenders = variant.teams.map((own) => {
    const index = seats.findIndex(({ team }) => team === own.team);
    if (index < 0) return own;
    const seat = seats[index].name ?? `team ${own.team}`;
    return { ...own, name: names[0] === names[1] ? `${names[index]} of ${seat}` : names[index] };
  });
  return { ...variant, contenders, abilityClaims: [...variant.abilityClaims, ...swapped.abilityClaims] };
}

/** Whether each unit and spawner has the same strategy and parameters in both. */
export function playAlike(...scenarios: [Scenario, Scenario]): boolean {
  const [first, second] = scenarios.map((scenario) =>
    templatesOf(scenario).map(({ strategy, params }) => [strategy, params]),
  );
  return isDeepStrictEqual(first, second);
}

/** The template of each unit that is placed and of each spawner, in one team or in all. */
function templatesOf(scenario: Scenario, team?: number): UnitTemplate[] {
  const { units } = layOut(scenario);
  const placed = Array.from(units.group, (group, id) => ({ ...scenario.units[group], team: units.team[id] }));
  const all = [...placed, ...scenario.spawners.map(({ unit }) => unit)];
  return all.filter((template) => team === undefined || template.team === team);
}
