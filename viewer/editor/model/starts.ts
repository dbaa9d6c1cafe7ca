import { LIMITS } from '../../../packages/core/limits.ts';
import type { Header } from '../../../packages/replay/replay.ts';
import { loadScenario } from '../../../packages/scenario/load.ts';
import { scenarioToYaml } from '../../../packages/scenario/print.ts';
import { localRunner } from '../../../packages/tools/match-runner.ts';
import { replayInput } from '../../../packages/tools/replay-input.ts';
import type { Version } from './draft-store.ts';

export const BLANK = `name: Untitled
map: { width: 24, height: 16 }
teams: [Red, Blue]
`;

export function versionOfText(text: string): Version {
  // A text area keeps no carriage returns, and places in the text must mean the same to it.
  return { text: text.replace(/\r\n?/g, '\n'), seed: '1', usersStrategies: [] };
}

/** Throws if the header's scenario, which a stranger may have written, is not valid. */
export function versionOfReplay(header: Header): Version {
  const { input, missing } = replayInput(header, localRunner());
  return { text: scenarioToYaml(input.scenario), seed: input.seed, usersStrategies: [...missing] };
}

/** Resolves to a function, so that a file that is no scenario is refused like any other start. */
export async function versionOfFile(file: File): Promise<() => Version> {
  const text = await file.slice(0, LIMITS.jsonBytes + 1).text();
  return () => {
    // Text with a mistake is welcome, to be put right here. For these two the loader says what is wrong.
    if (file.size > LIMITS.jsonBytes || text.includes('\0')) loadScenario(text, { file: file.name, strategies: [] });
    return versionOfText(text);
  };
}
