import { ArenaError, optionError } from '../core/errors.ts';
import { formatCount } from '../core/text.ts';
import { BATCH_LIMITS } from './input.ts';

export interface Sweep {
  readonly path: string;
  readonly values: readonly string[];
}

/** A value for each sweep, in their order. */
export type GridPoint = readonly (readonly [path: string, value: string])[];

/** Reads each `PATH=A,B,C`. */
export function parseSweeps(texts: readonly string[]): Sweep[] {
  const paths = new Set<string>();
  return texts.map((text) => {
    const refuse = (problem: string) => optionError('sweep', text, problem);
    const [, path, list = ''] = /^\s*([^=]+?)\s*=(.*)$/s.exec(text) ?? [];
    const values = splitValues(list);
    if (values.includes('')) throw refuse('Expected PATH=A,B,C, as in units.0.atk=25,30,40.');
    if (values.some((value) => /^-?\d+\.\.-?\d+$/.test(value)))
      throw refuse('A sweep takes no range. List each value, as in units.0.atk=25,30,40.');
    if (new Set(values).size < values.length) throw refuse('A value is listed twice.');
    if (paths.has(path.toLowerCase())) throw refuse('That path is swept already. List all its values together.');
    paths.add(path.toLowerCase());
    return { path, values };
  });
}

/** Splits at the commas outside brackets and quotes, so that a value can be `[3,4]`. */
function splitValues(list: string): string[] {
  const values = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/"[^"]*"|./gs)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token === ',' && depth === 0) values.push('');
    else values[values.length - 1] += token;
  }
  return values.map((value) => value.trim());
}

/** Every combination, with the last sweep changing fastest. No sweeps give one empty point. */
export function gridOf(sweeps: readonly Sweep[], variantsPerPoint = 1): GridPoint[] {
  const size = sweeps.reduce((product, { values }) => product * values.length, variantsPerPoint);
  if (size > BATCH_LIMITS.variants) {
    const limit = formatCount(BATCH_LIMITS.variants);
    throw new ArenaError('limit', `The sweeps make ${formatCount(size)} variants, past the limit of ${limit}.`);
  }
  return sweeps.reduce<GridPoint[]>(
    (points, { path, values }) => points.flatMap((point) => values.map((value) => [...point, [path, value] as const])),
    [[]],
  );
}
