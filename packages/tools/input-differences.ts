import type { Header } from '../replay/replay.ts';
import { isContainer } from './frame-difference.ts';

/** `path` is written as for `--set`. A side that has no such value is `null`. */
export interface InputDifference {
  readonly path: string;
  readonly a: unknown;
  readonly b: unknown;
}

/** No scenario nests this deep, but a forged header might. */
const DEEPEST_PATH = 8;

/** What differs between the inputs of two matches. */
export function inputDifferences(a: Header, b: Header): InputDifference[] {
  return [
    ...differencesAt([], causesOf(a), causesOf(b)),
    ...differencesAt(['scenario'], a.scenario, b.scenario).map(({ path, ...values }) => ({
      path: path.replace(/^scenario\./, ''),
      ...values,
    })),
  ];
}

function causesOf({ rules, seed, strategies, interventions, trace, forfeit, sandbox, fuel, recordedThrough }: Header) {
  const hashes = Object.fromEntries(strategies.map(({ name, hash }) => [name, hash]));
  return {
    rulesVersion: rules,
    seed,
    strategies: hashes,
    interventions,
    trace,
    forfeit,
    sandbox,
    fuel,
    recordedThrough,
  };
}

function differencesAt(path: readonly string[], a: unknown, b: unknown): InputDifference[] {
  if (a === b || path.length > DEEPEST_PATH) return [];
  if (!isContainer(a) || !isContainer(b)) return [{ path: path.join('.'), a: a ?? null, b: b ?? null }];
  if (isCell(a) && isCell(b)) return a[0] === b[0] && a[1] === b[1] ? [] : [{ path: path.join('.'), a, b }];
  return Object.keys({ ...a, ...b }).flatMap((key) => differencesAt([...path, key], a[key], b[key]));
}

function isCell(value: unknown): boolean {
  return Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === 'number');
}
