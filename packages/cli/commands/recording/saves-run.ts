import { layOut } from '../../../scenario/layout.ts';
import { loadScenario } from '../../../scenario/load.ts';
import { findSave, SAVES, type Save } from '../../../scenario/saves.ts';
import { localRunner } from '../../../tools/match-runner.ts';
import type { JsonFlag } from '../../options.ts';
import { colors, print, printJson } from '../../output.ts';
import { formatTable } from '../../table.ts';

export async function saves(number: string | undefined, { json }: JsonFlag): Promise<void> {
  if (number === undefined) await listSaves(json);
  else if (json) printJson(scenarioOf(findSave(number)));
  else print(findSave(number).text.trimEnd());
}

function scenarioOf({ text }: Save) {
  return loadScenario(text, { strategies: localRunner().signatures }).scenario;
}

async function listSaves(json: boolean | undefined): Promise<void> {
  const rows = SAVES.map((save) => {
    const scenario = scenarioOf(save);
    const { name, description, map } = scenario;
    const { teams, units, spawners } = layOut(scenario);
    const counts = { teams: teams.length, units: units.count, spawners: spawners.length };
    return { number: save.number, name, description, width: map.width, height: map.height, ...counts };
  });
  if (json) return printJson(rows);
  const table = await formatTable<(typeof rows)[number]>(
    [
      { title: 'Save', cell: ({ number }) => number },
      { title: 'Name', cell: ({ name }) => name, paint: colors.bold },
      { title: 'Map', cell: ({ width, height }) => `${width} x ${height}` },
      { title: 'Teams', cell: ({ teams }) => teams },
      { title: 'Units', cell: ({ units }) => units },
      { title: 'Spawners', cell: ({ spawners }) => spawners },
    ],
    rows,
  );
  print(`${table}\n\nRecord one:  arena record --save 5 -o fight.rpl\nEdit one:    arena saves 5 > mine.yaml`);
}
