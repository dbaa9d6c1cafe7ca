import { ArenaError } from '../../../core/errors.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { printable } from '../../../core/text.ts';
import { writeOutput } from '../../../host/output-file.ts';
import { layOut } from '../../../scenario/layout.ts';
import { loadScenario } from '../../../scenario/load.ts';
import { findSave, SAVES, type Save } from '../../../scenario/saves.ts';
import { localRunner } from '../../../tools/match-runner.ts';
import type { ForceFlag, JsonFlag } from '../../options.ts';
import { colors, print, printJson } from '../../output.ts';
import { formatTable } from '../../table.ts';

interface SavesFlags extends ForceFlag, JsonFlag {
  readonly output?: string;
}

export async function saves(number: string | undefined, flags: SavesFlags): Promise<void> {
  const { output, json } = flags;
  if (output !== undefined) await writeSave(number, output, flags);
  else if (number === undefined) await listSaves(json);
  else if (json) printJson(scenarioOf(findSave(number)));
  else print(findSave(number).text.trimEnd());
}

async function writeSave(number: string | undefined, file: string, { force, json }: SavesFlags): Promise<void> {
  if (number === undefined)
    throw new ArenaError('usage', `Say which save, as in: ${arenaCommand('saves', 5, '-o', file)}`);
  const bytes = await writeOutput(file, findSave(number).text, { kind: 'scenario', force });
  if (json) return printJson({ file, bytes });
  print(`Wrote ${printable(file)}. Edit it, and then record it:`);
  print(`  ${colors.cyan(arenaCommand('record', file, '-o', file.replace(/\w+$/, 'rpl')))}`);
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
  print(`${table}\n\nRecord one:  arena record --save 5 -o fight.rpl\nEdit one:    arena saves 5 -o mine.yaml`);
}
