import { ArenaError, messageOf } from '../../../packages/core/errors.ts';
import { loadScenario, type LoadedScenario } from '../../../packages/scenario/load.ts';
import type { StrategySignature } from '../../../packages/scenario/scenario.ts';
import { localRunner } from '../../../packages/tools/match-runner.ts';
import type { Version } from './draft-store.ts';
import { Preview } from './preview.ts';

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** Both from 1. */
  readonly line?: number;
  readonly column?: number;
}

/** What a text amounts to. With an error there is no preview. */
export interface Reading {
  readonly preview?: Preview;
  readonly problems: readonly Problem[];
}

const BUILT_IN = localRunner().signatures;
const PLACE = /^line (\d+), column (\d+): /;

export function signaturesWith(usersStrategies: readonly string[]): StrategySignature[] {
  return [
    ...BUILT_IN.filter(({ name }) => !usersStrategies.includes(name)),
    ...usersStrategies.map((name) => ({ name })),
  ];
}

export function load({ text, usersStrategies }: Version): LoadedScenario {
  return loadScenario(text, { strategies: signaturesWith(usersStrategies) });
}

export function read(version: Version): Reading {
  try {
    const { scenario, warnings } = load(version);
    // The board says this itself, and an empty one is where everyone starts.
    const doubts = scenario.units.length + scenario.spawners.length > 0 ? warnings : [];
    return {
      preview: new Preview(scenario, version.usersStrategies),
      problems: doubts.map((warning) => problemOf('warning', warning)),
    };
  } catch (error) {
    if (!(error instanceof ArenaError)) throw error;
    return { problems: [problemOf('error', error.message)] };
  }
}

export function withoutPlace(error: unknown): string {
  return messageOf(error).replace(PLACE, '');
}

function problemOf(severity: Problem['severity'], said: string): Problem {
  const [, line, column] = PLACE.exec(said) ?? [];
  return { severity, message: withoutPlace(said), ...(line && { line: Number(line), column: Number(column) }) };
}
