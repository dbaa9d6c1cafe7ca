import { existsSync } from 'node:fs';
import { teamsOf, type MapChanges } from '../batch/input.ts';
import { ArenaError, optionError } from '../core/errors.ts';
import type { StageTeam } from '../core/stage.ts';
import { countOf } from '../core/text.ts';
import { readScenarioText } from '../host/scenario-file.ts';
import { hashOfSources } from '../core/source-hash.ts';
import { GENERATED_MAPS, generatedMapText } from '../scenario/generated-map.ts';
import { loadScenario } from '../scenario/load.ts';
import { findSave } from '../scenario/saves.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { MOST_BOT_INSTANCES } from '../tools/contest.ts';
import { localRunner } from '../tools/match-runner.ts';
import type { MapResults } from './results.ts';

export interface TournamentMap extends Pick<MapResults, 'name' | 'kind'> {
  /** For generated maps, a sample. */
  readonly scenario: Scenario;
  readonly hash: string;
  /** Each is a seat. */
  readonly teams: readonly StageTeam[];
}

/** Each of `specs` is a scenario file, a save's number or `generated`. A map that is given twice counts once. */
export async function loadMaps(
  specs: readonly (string | number)[],
  changes: MapChanges,
  onWarning?: (message: string) => void,
): Promise<TournamentMap[]> {
  const maps: TournamentMap[] = [];
  for (const spec of specs.map(String)) {
    const { kind, file, text } = await readMap(spec);
    const { scenario, warnings } = load(text, file, changes);
    const teams = teamsOf(scenario);
    if (teams.length < 2 || teams.length > MOST_BOT_INSTANCES)
      throw optionError(
        'maps',
        spec,
        `It has ${countOf(teams.length, 'team')}, and a tournament needs 2 to ${MOST_BOT_INSTANCES}.`,
      );
    const hash = hashOfSources([kind === 'generated' ? kind : '', JSON.stringify(scenario)]);
    if (maps.some((map) => map.hash === hash)) continue;
    for (const warning of warnings) onWarning?.(warning);
    const title = kind === 'generated' ? GENERATED_MAPS.name : scenario.name;
    let name = title;
    for (let number = 2; maps.some((map) => map.name === name); number++) name = `${title} (${number})`;
    maps.push({ name, kind, scenario, hash, teams });
  }
  return maps;
}

async function readMap(spec: string): Promise<{ kind: TournamentMap['kind']; file?: string; text: string }> {
  if (spec === 'generated') return { kind: 'generated', text: generatedMapText(GENERATED_MAPS.sampleSeed) };
  if (/^\d+$/.test(spec)) return { kind: 'save', file: `save ${spec}`, text: findSave(spec).text };
  if (!existsSync(spec)) throw optionError('maps', spec, `Expected a scenario file, a save's number or "generated".`);
  return { kind: 'file', file: spec, text: await readScenarioText(spec) };
}

function load(text: string, file: string | undefined, changes: MapChanges) {
  try {
    return loadScenario(text, { ...changes, file, strategies: localRunner().signatures });
  } catch (error) {
    if (!(error instanceof ArenaError) || error.details?.kind !== 'unknown-strategy') throw error;
    throw ArenaError.at(error.code, `${error.problem} A tournament's map names only built-in ones.`, error.place ?? {});
  }
}
