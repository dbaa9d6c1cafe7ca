import { ArenaError } from '../../../packages/core/errors.ts';
import { teamFinder } from '../../../packages/scenario/resolve-teams.ts';
import type { Scenario, Spawner, UnitGroup } from '../../../packages/scenario/scenario.ts';
import { isShape } from '../../../packages/scenario/schema.ts';
import { findName, fold, isMapping, numberOf } from '../../../packages/scenario/spelling.ts';
import { COMMENT, SourceText, type CollectionNode } from '../source/source-text.ts';
import { writeData, type ItemOrigins } from '../source/write-data.ts';
import { DEFAULT_SPAWNER, ORIGIN, type TeamUnit, type Tracked } from './pieces.ts';
import { markAt, rowsOf } from './terrain.ts';

/** Data as the user wrote it: keys in any spelling, teams by name, and YAML's numbers still as text. */
type Written = Record<string, unknown>;
type GameMap = Scenario['map'];

/**
 * Makes in `text`, which loads as `before`, the changes that lead to `after`. All else stays as it was written.
 * The teams, groups and spawners of `after` are matched with those of `before` by their `ORIGIN`.
 */
export function rewrite(text: string, before: Scenario, after: Scenario): string {
  const source = new SourceText(text);
  const change = new ScenarioChange(source, before, after);
  return writeData(source, change.data(), change.origins);
}

class ScenarioChange {
  readonly origins: ItemOrigins = new Map();
  readonly #written: Written;
  readonly #findTeam: ReturnType<typeof teamFinder>;
  /** New units give their team by name, unless the author has used numbers alone. */
  readonly #namesTeams: boolean;

  constructor(
    private readonly source: SourceText,
    private readonly before: Scenario,
    private readonly after: Scenario,
  ) {
    const written = (this.#written = source.data as Written);
    this.#findTeam = teamFinder(after.teams);
    const units = [...listAt(written, 'units'), ...listAt(written, 'spawners').map((item) => valueAt(item, 'unit'))];
    const teams = units.map((unit) => valueAt(unit, 'team')).filter((team) => team !== undefined && team !== 'each');
    this.#namesTeams = teams.length === 0 || teams.some((team) => numberOf(team) === undefined);
  }

  /** The written data with the change made in it. */
  data(): Written {
    const { before, after } = this;
    const sections: Partial<Record<string, (written: unknown) => unknown>> = {
      map: (written) => this.#map(written as Written),
      teams: () => this.#list('teams', changedTeam),
      units: () => this.#list('units', (written, was, now) => this.#unit(written, was, now)),
      spawners: () => this.#list('spawners', (written, was, now) => this.#spawner(written, was, now)),
    };
    let data = this.#written;
    const keys = Object.keys({ ...after, ...before }) as (keyof Scenario)[];
    for (const key of keys) {
      const written = valueAt(data, key);
      const value = sections[key] ? sections[key](written) : changed(written, before[key], after[key]);
      if (value !== written) data = withValue(data, key, value, keys);
    }
    return data;
  }

  #list<Key extends 'teams' | 'units' | 'spawners', Item extends Scenario[Key][number]>(
    key: Key,
    change: (written: unknown, before: Item | undefined, after: Item) => unknown,
  ): unknown {
    const [before, after] = [this.before[key], this.after[key]] as unknown as (Item & Tracked)[][];
    if (before.length + after.length === 0) return valueAt(this.#written, key);
    // Of a group's parts and copies, the first is the group itself.
    let last = -1;
    const origins = after.map(({ [ORIGIN]: origin = -1 }) => (origin > last ? (last = origin) : undefined));
    const written = listAt(this.#written, key);
    const items = after.map((item, index) => change(written[origins[index] ?? -1], before[origins[index] ?? -1], item));
    this.origins.set(items, origins);
    return items;
  }

  #unit(written: unknown, before: TeamUnit | undefined, after: TeamUnit): unknown {
    const given = valueAt(written, 'team') as string | number | undefined;
    // A team is worth saying in a new unit even when it is 0.
    const team = before && this.#means(given ?? 0, after.team) ? given : this.#teamAsWritten(after.team, given);
    return changed(
      written,
      { ...(before ?? DEFAULT_SPAWNER.unit), team: given },
      { ...withBriefShape(after, before), team },
    );
  }

  #spawner(written: unknown, before: Spawner | undefined, after: Spawner): unknown {
    const { unit: _, ...was } = before ?? { ...DEFAULT_SPAWNER, at: undefined };
    const { unit, ...now } = after;
    const rest = changed(written, was, now) as Written;
    const writtenUnit = valueAt(written, 'unit');
    const newUnit = this.#unit(writtenUnit, before?.unit, unit);
    return newUnit === writtenUnit ? rest : withValue(rest, 'unit', newUnit, Object.keys(after));
  }

  #teamAsWritten(team: TeamUnit['team'], given: unknown): string | number {
    const name = team === 'each' ? undefined : this.after.teams[team]?.name;
    const prefersName = given === undefined || given === 'each' ? this.#namesTeams : numberOf(given) === undefined;
    return prefersName && name !== undefined && this.#means(name, team) ? name : team;
  }

  #means(typed: string | number, team: TeamUnit['team']): boolean {
    try {
      return this.#findTeam(typed, []) === team;
    } catch (error) {
      if (error instanceof ArenaError) return false;
      throw error;
    }
  }

  /** A size that is written beside the rows is kept up to date, and rows with comments stay when they are all plain. */
  #map(written: Written): Written {
    const [before, after] = [this.before.map, this.after.map];
    if (JSON.stringify(before) === JSON.stringify(after)) return written;
    const order = ['width', 'height', 'rows'];
    const hasRows = after.rows !== undefined || (before.rows !== undefined && this.#rowsHaveComments());
    let map = written;
    for (const side of ['width', 'height'] as const) {
      const given = valueAt(written, side);
      if (given === undefined ? !hasRows : before[side] !== after[side]) map = withValue(map, side, after[side], order);
    }
    return withValue(map, 'rows', hasRows ? changedRows(valueAt(written, 'rows'), before, after) : undefined, order);
  }

  #rowsHaveComments(): boolean {
    const { source } = this;
    const entryOf = (node: unknown, name: string) =>
      (node as Partial<CollectionNode> | undefined)?.entries?.find(({ key }) => fold(key!.value!) === name);
    const rows = entryOf(entryOf(source.root, 'map')?.value, 'rows');
    if (!rows) return false;
    const lineAbove = source.lineStart(source.lineStart(rows.key!.start) - 1);
    const above = source.outline.slice(lineAbove, rows.key!.start).trimStart();
    return (
      above.startsWith(COMMENT) ||
      source.outline.slice(rows.key!.start, source.lineEnd(rows.value.end)).includes(COMMENT)
    );
  }
}

/** `written` with the difference between two checked values made in it. A value that becomes its default is written. */
function changed(written: unknown, before: unknown, after: unknown): unknown {
  if (JSON.stringify(before) === JSON.stringify(after)) return written;
  if (Array.isArray(written) && Array.isArray(before) && Array.isArray(after)) {
    return after.map((item, index) => changed(written[index], before[index], item));
  }
  if (!isMapping(before) || !isMapping(after)) return after;
  let result = isMapping(written) ? written : {};
  const keys = Object.keys({ ...after, ...before });
  for (const key of keys) {
    if (JSON.stringify(before[key]) === JSON.stringify(after[key])) continue;
    let value = changed(valueAt(result, key), before[key], after[key]);
    if (key === 'vision' && value === undefined) value = 'unlimited';
    result = withValue(result, key, value, keys);
  }
  return result;
}

/** A team is its name alone until it has a colour. */
function changedTeam(
  written: unknown,
  before: Scenario['teams'][number] = {},
  after: Scenario['teams'][number],
): unknown {
  if (isMapping(written)) return changed(written, before, after);
  if (written !== undefined && JSON.stringify(before) === JSON.stringify(after)) return written;
  return after.name && !after.color ? after.name : { name: after.name, color: after.color };
}

/** Puts a new group's shape first, and leaves a step of 1 out of a new rectangle. */
function withBriefShape(unit: TeamUnit, before: TeamUnit | undefined): object {
  const group = unit as UnitGroup;
  const shape = Object.fromEntries(Object.entries(group).filter(([key]) => isShape(key)));
  const isNewRect = 'rect' in group && group.rect.step === 1 && !(before && 'rect' in before);
  return { ...shape, ...group, ...(isNewRect && { rect: { ...group.rect, step: undefined } }) };
}

/** Changes the marks that differ, and keeps the spaces between them. */
function changedRows(written: unknown, before: GameMap, after: GameMap): unknown {
  if (written === undefined) return rowsOf(after);
  const lines = typeof written === 'string' ? written.trim().split(/\s*\n\s*/) : (written as unknown[]).map(String);
  const gap = /\S(\s*)\S/.exec(lines[0])?.[1] ?? '';
  const rows = rowsOf(after).map((row, y) => {
    const cells = lines[y]?.match(/\s*\S/gu) ?? [];
    const cellAt = (mark: string, x: number) => {
      if (x >= cells.length) return x === 0 ? mark : gap + mark;
      return mark === markAt(before, x, y) ? cells[x] : cells[x].replace(/\S/u, mark);
    };
    return row === before.rows?.[y] ? lines[y] : row.split('').map(cellAt).join('');
  });
  if (typeof written !== 'string' || !written.includes('\n')) return rows;
  return rows.join('\n') + written.slice(written.trimEnd().length);
}

function valueAt(written: unknown, key: string): unknown {
  if (!isMapping(written)) return undefined;
  const spelled = findName(key, Object.keys(written));
  return spelled === undefined ? undefined : (written[spelled] ?? undefined);
}

function listAt(written: unknown, key: string): unknown[] {
  const list = valueAt(written, key);
  return Array.isArray(list) ? list : [];
}

/** Keeps the spelling and the place of a key that is there. A new one follows the last key that precedes it in `order`. */
function withValue(written: Written, key: string, value: unknown, order: readonly string[]): Written {
  const keys = Object.keys(written);
  const spelled = findName(key, keys);
  if (spelled !== undefined) return { ...written, [spelled]: value };
  if (value === undefined) return written;
  const earlier = order.slice(0, order.indexOf(key));
  const place = keys.findLastIndex((other) => findName(other, earlier) !== undefined) + 1;
  return Object.fromEntries(Object.entries(written).toSpliced(place, 0, [key, value]));
}
