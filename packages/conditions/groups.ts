// Counts the matching events by the value of one field.
import { optionError } from '../core/errors.ts';
import { nearestName } from '../core/suggest.ts';
import { FIELD_NAMES, resolveName } from './check.ts';
import { readerOf } from './compile.ts';
import type { Condition } from './condition.ts';
import { foldName, type Name, type Value } from './expression.ts';
import type { Reader, Scene } from './fields.ts';

export interface EventGroup {
  /** Null for the events that lack the field. `NaN` and the infinities are text, as in all JSON. */
  readonly value: Value | null;
  readonly count: number;
}

const FILE = 'file';

export class EventGroups {
  /** The name to read from each event. Undefined when grouping by file. */
  readonly name: Name | undefined;
  readonly #read: Reader | undefined;
  readonly #counts = new Map<Value | undefined, number>();

  /** `field` is `file`, or any name that a condition can use. */
  constructor(private readonly field: string) {
    if (field.trim() === '' || /[,=<>"]/.test(field))
      throw optionError('by', field, 'Expected the name of one field, as in why.');
    if (foldName(field) === FILE) return;
    const isKnown = FIELD_NAMES.some((known) => foldName(known) === foldName(field));
    if (field.includes('.') && !isKnown && !/^trace\../i.test(field)) throw this.#unknownField([]);
    this.name = resolveName(field.trim(), 1);
    this.#read = readerOf(this.name);
  }

  add(file: string, scene: Scene): void {
    const value = this.#read ? this.#read(scene) : file;
    this.#counts.set(value, (this.#counts.get(value) ?? 0) + 1);
  }

  /** Call it after the search. Throws for a bare name that no event had, as it is most likely misspelt. */
  checkName({ tracedNames, hasUntestedTurns }: Condition): void {
    if (this.name?.scope !== 'unknown' || hasUntestedTurns) return;
    if ([...this.#counts.keys()].some((value) => value !== undefined)) return;
    if (!tracedNames.some((name) => foldName(name) === foldName(this.field))) throw this.#unknownField(tracedNames);
  }

  /** The largest first. Equals stand in the order in which the search met them. */
  list(): EventGroup[] {
    const groups = [...this.#counts].map(([value = null, count]) => ({
      value: typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
      count,
    }));
    return groups.sort((a, b) => b.count - a.count);
  }

  #unknownField(tracedNames: readonly string[]): Error {
    const meant = nearestName(this.field.replace(/^unit\./i, ''), [...FIELD_NAMES, FILE, ...tracedNames]);
    const hint = meant === undefined ? '' : ` Did you mean "${meant}"?`;
    return optionError('by', this.field, `No event, unit or recorded trace has this field.${hint}`);
  }
}
