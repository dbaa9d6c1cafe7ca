import { ArenaError, optionError, type Place } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { countOf, printable } from '../core/text.ts';
import { formatPath, Mistake, nearestHint, quote, type KeyPath } from './mistake.ts';
import { parseYaml } from './parse-yaml.ts';
import { isShape, withoutShape } from './schema.ts';
import { findName, fold, foldKey, isMapping } from './spelling.ts';

/** No valid path in a scenario is this long. */
const MAX_STEPS = 8;
const CELL_KEYS = ['at', 'from', 'to', 'center'];

type OptionPlace = NonNullable<Place['option']>;

/** Applies `PATH=VALUE` assignments to a scenario's data before it is checked, and remembers which option set what. */
export class Overrides {
  private readonly changes: { readonly path: KeyPath; readonly option: OptionPlace }[] = [];

  /** Returns changed data. `data` stays as it is, since YAML anchors share its parts. */
  apply(data: unknown, assignment: string, option: OptionPlace = { name: 'set', value: assignment }): unknown {
    try {
      const [, path = '', value = ''] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
      const steps = parsePath(path);
      return this.put(data, [], steps, parseValue(value.trim(), steps.at(-1)!), option);
    } catch (error) {
      if (error instanceof ArenaError) throw optionError(option.name, option.value, error.message);
      throw error;
    }
  }

  /** The last option that set this value, or created a section that holds it. */
  optionAt(path: KeyPath): OptionPlace | undefined {
    const isSame = (step: string | number, index: number) => foldKey(String(step)) === foldKey(String(path[index]));
    return this.changes.findLast((change) => change.path.length <= path.length && change.path.every(isSame))?.option;
  }

  private put(held: unknown, path: KeyPath, steps: readonly string[], value: unknown, option: OptionPlace): unknown {
    const isMissing = held === undefined || held === null || held === '';
    if (steps.length === 0 || isMissing) this.changes.push({ path, option });
    if (steps.length === 0) return value;
    const [step, ...rest] = steps;
    const parent = isMissing ? emptyParent(step) : widen(held, path);
    if (Array.isArray(parent)) {
      const list = [...parent];
      for (const index of indexesOf(steps, list, path))
        list[index] = this.put(list[index], [...path, index], rest, value, option);
      return isTeams(path) ? Array.from(list, (team) => team ?? {}) : list.filter((item) => item !== null);
    }
    if (!isMapping(parent)) throw new Mistake(path, `This is a single value, with no ${quote(step)} in it.`);
    const key = findName(step, Object.keys(parent));
    const changed = this.put(key === undefined ? undefined : parent[key], [...path, key ?? step], rest, value, option);
    return { ...(isGroup(path) && isShape(step) ? withoutShape(parent) : parent), [key ?? step]: changed };
  }
}

function parsePath(text: string): string[] {
  const steps = text.replace(/\[([^\]]*)\]/g, '.$1').split('.', MAX_STEPS + 1);
  if (steps.length <= MAX_STEPS && steps.every((step) => step.trim() !== '')) return steps.map((step) => step.trim());
  throw new Mistake([], 'Expected PATH=VALUE, as in units.0.hp=500.');
}

/** Lists, mappings and quoted text are YAML. Anything else is taken literally, so `#d33` is not a comment. */
function parseValue(text: string, key: string): unknown {
  if (text === 'null') return null;
  if (text === '') throw new Mistake([], 'Expected a value after "=". To go back to the default, give null.');
  // Brackets need quotes in most shells, so a cell may also be written as `3,4`.
  if (findName(key, CELL_KEYS) && /^[^[]*,/.test(text)) return text.split(',');
  return /^[[{"']/.test(text) ? parseYaml(text).data : text;
}

function emptyParent(step: string): unknown {
  return /^(\d+|\*)$/.test(step) ? [] : {};
}

function isTeams(path: KeyPath): boolean {
  return path.length === 1 && fold(String(path[0])) === 'teams';
}

function isGroup(path: KeyPath): boolean {
  return path.length === 2 && fold(String(path[0])) === 'units';
}

/** A team that is written as its name alone can take a colour too. */
function widen(held: unknown, path: KeyPath): unknown {
  return typeof held === 'string' && isTeams(path.slice(0, -1)) ? { name: held } : held;
}

/** A step into a list is an index, `*` for every item, or an item's name. The index after the last one adds an item. */
function indexesOf([step, ...rest]: readonly string[], list: readonly unknown[], path: KeyPath): number[] {
  if (step === '*') {
    if (list.length === 0) throw new Mistake(path, 'The list is empty.');
    return [...list.keys()];
  }
  const size = `It has ${countOf(list.length, 'item')}, numbered from 0.`;
  if (/^\d+$/.test(step)) {
    const end = isTeams(path) ? LIMITS.teams : list.length + (rest.length === 0 || list.length === 0 ? 1 : 0);
    if (Number(step) < end) return [Number(step)];
    throw new Mistake(path, `There is no item ${step}. ${size}`);
  }
  const names = list.map(nameOf);
  const named = [...names.keys()].filter((index) => fold(names[index]) === fold(step));
  if (named.length > 0) return named;
  const hint =
    nearestHint(step, names.filter(Boolean)) || ` Give an index or *, as in ${formatPath(path)}.0.${printable(step)}.`;
  throw new Mistake(path, `No item is named ${quote(step)}. ${size}${hint}`);
}

function nameOf(item: unknown): string {
  const name = isMapping(item) ? item[findName('name', Object.keys(item)) ?? 'name'] : item;
  return typeof name === 'string' ? name : '';
}
