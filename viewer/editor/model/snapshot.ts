import * as z from 'zod/mini';
import { ArenaError } from '../../../packages/core/errors.ts';
import { LIMITS } from '../../../packages/core/limits.ts';
import type { Header } from '../../../packages/replay/replay.ts';
import { checkScenario, loadScenario, type LoadedScenario } from '../../../packages/scenario/load.ts';
import { decodeScenario, parseText } from '../../../packages/scenario/parse-text.ts';
import { scenarioToYaml } from '../../../packages/scenario/print.ts';
import { seedInComment } from '../../../packages/scenario/record-comment.ts';
import type { Scenario, StrategySignature } from '../../../packages/scenario/scenario.ts';
import { localRunner } from '../../../packages/tools/match-runner.ts';
import { replayInput } from '../../../packages/tools/replay-input.ts';
import { withOrigins } from './pieces.ts';
import { Preview } from './preview.ts';
import { rewrite } from './rewrite.ts';
import { resized } from './terrain.ts';

export const SNAPSHOT = z.object({
  text: z.string(),
  seed: z.string(),
  /** Those of the replay that it came from. Units may name them, though the browser cannot play them. */
  usersStrategies: z.array(z.string()),
  /** The terrain before the map was shrunk to this size. It comes back when the map grows. */
  uncropped: z.optional(z.object({ width: z.number(), height: z.number(), rows: z.array(z.string()) })),
});

/** A draft as it stands at one step of undo. */
export type Snapshot = z.output<typeof SNAPSHOT>;

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** Both count from 1. */
  readonly line?: number;
  readonly column?: number;
}

export const BLANK = `name: Untitled
map: { width: 24, height: 16 }
teams: [Red, Blue]
`;

const BUILT_IN = localRunner().signatures;

export function snapshotOfText(text: string): Snapshot {
  // The code editor counts a line break as one character, and offsets must mean the same to it.
  return { text: text.replace(/\r\n?/g, '\n'), seed: seedInComment(text) ?? '1', usersStrategies: [] };
}

/** Throws if the header's scenario, which a stranger may have written, is not valid. */
export function snapshotOfReplay(header: Header): Snapshot {
  const { input, missing } = replayInput(header, localRunner());
  return { text: scenarioToYaml(input.scenario), seed: input.seed, usersStrategies: [...missing] };
}

/** Resolves to a function, so that a file that is no scenario is refused like any other start. */
export async function snapshotOfFile(file: File): Promise<() => Snapshot> {
  const bytes = new Uint8Array(await file.slice(0, LIMITS.jsonBytes + 1).arrayBuffer());
  return () => {
    const text = decodeScenario(bytes, file.name);
    // Text with a mistake is welcome, to be put right here. A binary file is not, and the loader says why.
    if (text.includes('\0')) loadScenario(text, { file: file.name, strategies: [] });
    return snapshotOfText(text);
  };
}

export function signaturesWith(usersStrategies: readonly string[]): StrategySignature[] {
  return [
    ...BUILT_IN.filter(({ name }) => !usersStrategies.includes(name)),
    ...usersStrategies.map((name) => ({ name })),
  ];
}

export function load({ text, usersStrategies }: Snapshot): LoadedScenario {
  const loaded = loadScenario(text, { strategies: signaturesWith(usersStrategies), asWritten: true });
  return { ...loaded, scenario: withOrigins(loaded.scenario) };
}

/** A text with an error has no preview. */
export function check(snapshot: Snapshot): { preview?: Preview; problems: readonly Problem[] } {
  try {
    const { scenario, doubts } = load(snapshot);
    // Everyone starts from an empty map, so that is no cause for a warning.
    const shown = scenario.units.length + scenario.spawners.length > 0 ? doubts : [];
    return {
      preview: new Preview(scenario, snapshot.usersStrategies),
      problems: shown.map((warning) => problemOf('warning', warning)),
    };
  } catch (error) {
    if (!(error instanceof ArenaError)) throw error;
    return { problems: [problemOf('error', error)] };
  }
}

/** A text that does not parse is judged by how it opens. */
export function formatOf(text: string): 'yaml' | 'json' {
  if (!/^\s*(#.*\n\s*)*[{/]/.test(text)) return 'yaml';
  try {
    return parseText(text).format;
  } catch {
    return 'json';
  }
}

/** The loader would read the changed text as another scenario than the one that was drawn. */
export class UnwritableChange extends Error {}

/** Writes a change into the text, which loads as `before`. Throws if `after` is no valid scenario. */
export function edited(snapshot: Snapshot, before: Scenario, after: Scenario): Snapshot {
  const wanted = checkScenario(after, {
    strategies: signaturesWith(snapshot.usersStrategies),
    asWritten: true,
  }).scenario;
  const result = { ...snapshot, text: rewrite(snapshot.text, before, after) };
  // Rows that are all plain and no rows at all are the same map.
  const contentOf = (scenario: Scenario) => {
    const { map } = scenario;
    return JSON.stringify({ ...scenario, map: resized(map, map.width, map.height) });
  };
  if (contentOf(load(result).scenario) !== contentOf(wanted)) throw new UnwritableChange();
  return result;
}

/** The map keeps its top left corner. Units that end up outside stay in the text, and terrain in `uncropped`. */
export function withMapSize(snapshot: Snapshot, width: number, height: number): Snapshot {
  const { scenario } = load(snapshot);
  const { map } = scenario;
  const { uncropped } = snapshot;
  const hidden = uncropped?.width === map.width && uncropped.height === map.height ? uncropped.rows : [];
  const rows = Array.from({ length: Math.max(hidden.length, map.rows?.length ?? 0) }, (_, y) => {
    const shown = y < map.height ? (map.rows?.[y] ?? '.'.repeat(map.width)) : '';
    return shown + (hidden[y]?.slice(shown.length) ?? '');
  });
  const hasTerrain = rows.length > 0;
  const after = { ...scenario, map: resized(hasTerrain ? { ...map, rows } : map, width, height) };
  return { ...edited(snapshot, scenario, after), uncropped: hasTerrain ? { width, height, rows } : undefined };
}

function problemOf(severity: Problem['severity'], { problem, place }: ArenaError): Problem {
  return { severity, message: problem, line: place?.line, column: place?.column };
}
