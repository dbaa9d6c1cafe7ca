import type { Scenario, UnitGroup } from './scenario.ts';
import { foldKey } from './spelling.ts';

/** A template's strategy before and after a flag changed it. `--set` leaves no trace of the earlier one. */
export interface Recast {
  readonly team: UnitGroup['team'];
  readonly before: string;
  readonly after: string;
}

/**
 * A team that is named after a strategy takes the name of the one that replaces it, or "Blinker won" would credit the
 * wrong one. It goes by its number when another team has that name.
 */
export function renameTeams(scenario: Scenario, recasts: readonly Recast[], strategies: readonly string[]): Scenario {
  const templates = [...scenario.units, ...scenario.spawners.map(({ unit }) => unit)];
  const played = new Set(templates.map(({ team, strategy }) => `${team} ${foldKey(strategy)}`));
  const known = new Set(strategies.map(foldKey));
  const newNames = new Map<Recast['team'], string>();
  for (const { team, before, after } of recasts) {
    const name = foldKey((team !== 'each' && scenario.teams[team]?.name) || '');
    if ((known.has(name) || name === foldKey(before)) && !played.has(`${team} ${name}`)) newNames.set(team, after);
  }
  const taken = new Set(scenario.teams.flatMap(({ name = '' }, team) => (newNames.has(team) ? [] : foldKey(name))));
  const teams = scenario.teams.map((written, team) => {
    const name = newNames.get(team);
    if (name === undefined) return written;
    const isTaken = taken.has(foldKey(name));
    taken.add(foldKey(name));
    return { ...(!isTaken && { name }), ...(written.color && { color: written.color }) };
  });
  return { ...scenario, teams };
}
