import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ArenaError, optionError } from '../core/errors.ts';
import { fileError } from '../host/file-error.ts';
import { withReplayFile } from '../host/replay-file.ts';
import type { Header } from '../replay/replay.ts';
import { indexOfMatch, replayName, type Experiment } from './experiment.ts';
import { scenarioOf, type MatchKey } from './input.ts';
import { MatchScenarios } from './match-scenario.ts';

const KEPT_NAME = /^seed-(\d+)(?:-variant-(\d+))?(-swapped)?\.rpl$/;

/** Creates the folder for the replays. Refuses one in which they would replace, or mix with, any but their own. */
export async function prepareKeepFolder(experiment: Experiment, inputFiles: readonly string[]): Promise<void> {
  const { keepFolder } = experiment;
  if (keepFolder === undefined) return;
  try {
    fs.mkdirSync(keepFolder, { recursive: true });
  } catch (error) {
    throw fileError(error, 'write', keepFolder);
  }
  const realInputs = inputFiles.filter((input) => fs.existsSync(input)).map((input) => fs.realpathSync(input));
  for (const { file, match } of keptFilesIn(keepFolder)) {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.size) continue;
    if (indexOfMatch(experiment, match) !== undefined && realInputs.includes(fs.realpathSync(file)))
      throw optionError('keep', keepFolder, `${file} is also an input, and would be lost. Name another folder.`);
    if (await isOwnReplay(experiment, file, match)) continue;
    const fix = 'Name another folder, or move those files away.';
    throw optionError('keep', keepFolder, `It holds files that are not this batch's replays, such as ${file}. ${fix}`);
  }
}

/** How many of the batch's matches have a replay in the folder, whichever run wrote it. */
export function countReplaysInFolder(experiment: Experiment): number {
  const files = experiment.keepFolder === undefined ? [] : keptFilesIn(experiment.keepFolder);
  return files.filter(({ match }) => indexOfMatch(experiment, match) !== undefined).length;
}

function keptFilesIn(folder: string): { file: string; match: MatchKey }[] {
  return fs.readdirSync(folder).flatMap((name) => {
    const [, seed, variant = 0, swapped] = KEPT_NAME.exec(name) ?? [];
    const match: MatchKey = { seed: Number(seed), variant: Number(variant), swapped: swapped ? true : undefined };
    return seed ? [{ file: join(folder, name), match }] : [];
  });
}

/** True if this batch would record the same match under the same name, given that seed. */
async function isOwnReplay(experiment: Experiment, file: string, match: MatchKey): Promise<boolean> {
  if (!scenarioOf(experiment.input, match) || replayName(experiment, match) !== basename(file)) return false;
  try {
    return await withReplayFile(file, async ({ header }) => hasInputsOf(experiment, match, header));
  } catch (error) {
    if (error instanceof ArenaError) return false;
    throw error;
  }
}

function hasInputsOf({ input, signatures }: Experiment, match: MatchKey, header: Header): boolean {
  const played = new MatchScenarios(input).of(match, signatures);
  const expected: unknown = JSON.parse(JSON.stringify([input.rules, String(match.seed), played, input.interventions]));
  return (
    !header.clip &&
    isDeepStrictEqual([header.rules, header.seed, header.scenario, header.interventions], expected) &&
    header.strategies.every(({ name, hash }) => input.strategies.some((own) => own.name === name && own.hash === hash))
  );
}
