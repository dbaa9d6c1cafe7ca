import { isMap, parseDocument, visit, type Document } from 'yaml';
import { printDocument, scenarioToYaml } from '../../../packages/scenario/print.ts';
import type { Scenario } from '../../../packages/scenario/scenario.ts';
import { fold, numberOf } from '../../../packages/scenario/spelling.ts';
import { mergeChange, writeOutAliases } from './merge-yaml.ts';

/**
 * Turns `text`, which loads as `before`, into text that loads as `after`, with its comments and its layout.
 * Throws what `load` throws for an `after` that is no valid scenario.
 */
export function rewrite(text: string, before: Scenario, after: Scenario, load: (text: string) => Scenario): string {
  const own = parse(text);
  const print = (scenario: Scenario) => scenarioToYaml(namesTeams(own) ? withTeamNames(scenario) : scenario);
  const plain = print(after);
  const wanted = JSON.stringify(load(plain));
  if (own.errors.length > 0 || !isMap(own.contents) || own.contents.flow) return plain;

  const old = parse(print(before));
  if (before.map.rows && (before.map.width !== after.map.width || before.map.height !== after.map.height)) {
    // The author may have given a size beside the rows, and it is now wrong.
    for (const side of ['width', 'height']) old.setIn(['map', side], '');
  }
  for (const keepAliases of [true, false]) {
    try {
      const document = own.clone();
      if (!keepAliases) writeOutAliases(document);
      mergeChange(document, old, parse(plain));
      const merged = printDocument(document);
      if (JSON.stringify(load(merged)) === wanted) return merged;
    } catch {
      // An alias has lost its anchor, which the next attempt does without.
    }
  }
  return plain;
}

/** Scalars stay text, as they do for the loader, so that the name `007` is written back as it was. */
function parse(text: string): Document {
  return parseDocument(text, { schema: 'failsafe' });
}

/** Whether units give their team by name, as they do unless the author has used numbers alone. */
function namesTeams(document: Document): boolean {
  const teams: string[] = [];
  visit(document, {
    Pair(_key, { key, value }) {
      if (fold(String(key)) === 'team' && fold(String(value)) !== 'each') teams.push(String(value));
    },
  });
  return teams.length === 0 || teams.some((team) => numberOf(team) === undefined);
}

/** For printing only: a file may hold a name where a checked scenario holds a number or a mapping. */
function withTeamNames(scenario: Scenario): Scenario {
  const uses = new Map<string, number>([['each', 1]]);
  for (const { name = '' } of scenario.teams) uses.set(fold(name), (uses.get(fold(name)) ?? 0) + 1);
  const named = <Unit extends { team: number | 'each' }>(unit: Unit) => {
    const name = unit.team === 'each' ? undefined : scenario.teams[unit.team]?.name;
    return name?.trim() && uses.get(fold(name)) === 1 && numberOf(name) === undefined ? { ...unit, team: name } : unit;
  };
  return {
    ...scenario,
    teams: scenario.teams.map((team) => (team.color || !team.name ? team : team.name)),
    units: scenario.units.map(named),
    spawners: scenario.spawners.map((spawner) => ({ ...spawner, unit: named(spawner.unit) })),
  } as Scenario;
}
