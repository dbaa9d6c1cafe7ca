import type * as z from 'zod/mini';
import { LIMITS } from '../core/limits.ts';
import { formatCount } from '../core/text.ts';
import {
  MISSING_SPACE,
  Mistake,
  nearestHint,
  punctuationHint,
  quote,
  shorten,
  suggest,
  type KeyPath,
} from './mistake.ts';
import { GROUP, NOTES, SCENARIO, SHAPE_NAMES } from './schema.ts';
import { findName, foldKey, isAmbiguousNumber, isMapping, numberOf, numericValueOf, plainSpaces } from './spelling.ts';

type Schema = z.core.$ZodType;
/** The kinds of schema that `schema.ts` is made of. */
type KnownSchema =
  | z.ZodMiniOptional
  | z.ZodMiniDefault
  | z.ZodMiniPrefault
  | z.ZodMiniObject
  | z.ZodMiniRecord
  | z.ZodMiniArray
  | z.ZodMiniTuple
  | z.ZodMiniUnion
  | z.ZodMiniEnum
  | z.ZodMiniLiteral
  | z.ZodMiniNumber
  | z.ZodMiniString
  | z.ZodMiniBoolean;
type Fields = Readonly<Record<string, Schema>>;

/** The longest useful list has one group for each unit. */
const MAX_ITEMS = LIMITS.livingUnits;
/** Top-level keys that are there only to hold YAML anchors. */
const ANCHOR_HOLDER = /^(x-|\.)/i;
/** Half of a UTF-16 pair, which a replay's UTF-8 cannot store. */
const LONE_SURROGATE = /\p{Cs}/gu;
/** What other games call a key. */
const OTHER_WORDS: Readonly<Partial<Record<string, readonly string[]>>> = {
  at: ['x', 'y', 'pos', 'position', 'cell'],
  hp: ['health', 'life', 'maxhp'],
  atk: ['attack', 'damage', 'dmg'],
  def: ['defence', 'defense', 'armor', 'armour'],
  vision: ['sight'],
  center: ['at'],
  radius: ['r'],
  maxRounds: ['rounds'],
};

export function definitionOf(schema: Schema) {
  return (schema as KnownSchema).def;
}

/**
 * Reads a value as people type it: keys and words in any letter case, and numbers as text. It stops at the first
 * mistake, and gives keys in the schema's order.
 */
export function readValue<Of extends Schema>(schema: Of, value: unknown, path: KeyPath): z.output<Of> {
  return read(schema, value, path) as z.output<Of>;
}

function read(schema: Schema, value: unknown, path: KeyPath): unknown {
  const definition = definitionOf(schema);
  switch (definition.type) {
    case 'optional':
      if (path.at(-1) === 'vision' && isUnlimited(value)) return undefined;
      return isAbsent(definition.innerType, value) ? undefined : read(definition.innerType, value, path);
    case 'default':
      return isAbsent(definition.innerType, value) ? definition.defaultValue : read(definition.innerType, value, path);
    case 'prefault':
      return read(definition.innerType, isAbsent(definition.innerType, value) ? {} : value, path);
    case 'object':
      if (!isMapping(value)) throw unexpected(schema, value, path);
      return checkShape(schema, readObject(definition.shape, value, path), path);
    case 'record':
      if (!isMapping(value)) throw unexpected(schema, value, path);
      return readRecord(definition.keyType, definition.valueType, value, path);
    case 'array':
      if (!Array.isArray(value)) throw unexpected(schema, value, path);
      if (value.length > MAX_ITEMS)
        throw new Mistake(path, `This list is past the limit of ${formatCount(MAX_ITEMS)} items.`, { code: 'limit' });
      return Array.from(value, (item, index) => read(definition.element, item, [...path, index]));
    case 'tuple':
      if (!Array.isArray(value) || value.length !== definition.items.length) throw unexpected(schema, value, path);
      return definition.items.map((item, index) => read(item, value[index], [...path, index]));
    case 'union': {
      const kind = Array.isArray(value) ? 'array' : isMapping(value) && 'object';
      const container = definition.options.find((option) => definitionOf(option).type === kind);
      return container ? read(container, value, path) : readScalar(schema, value, path);
    }
    default:
      return readScalar(schema, value, path);
  }
}

/** An empty section counts as absent. An empty single value does not: it is more likely a slip, such as an unquoted `#d33`. */
function isAbsent(schema: Schema, value: unknown): boolean {
  if (value === undefined || value === null) return true;
  return value === '' && ['object', 'record', 'array'].includes(definitionOf(schema).type);
}

function isUnlimited(value: unknown): boolean {
  return value === Infinity || (typeof value === 'string' && /^(unlimited|\.inf|infinity)$/.test(foldKey(value)));
}

function readObject(fields: Fields, mapping: Record<string, unknown>, path: KeyPath): Record<string, unknown> {
  const keys = Object.keys(fields);
  const given = new Map<string, unknown>();
  for (const [typed, value] of Object.entries(mapping)) {
    const key = findName(typed, keys);
    if (key === undefined && path.length === 0 && ANCHOR_HOLDER.test(typed)) continue;
    if (key === undefined) throw unknownKey(typed, fields, path);
    if (given.has(key)) throw new Mistake([...path, typed], `"${key}" is given twice.`, { inKey: true });
    given.set(key, value);
  }
  const result: Record<string, unknown> = {};
  for (const key of keys) {
    const value = read(fields[key], given.get(key), [...path, key]);
    if (value !== undefined) result[key] = value;
  }
  return result;
}

function checkShape(schema: Schema, result: object, path: KeyPath): object {
  if (schema !== GROUP) return result;
  const [shape, second] = SHAPE_NAMES.filter((name) => name in result);
  if (shape === undefined) throw new Mistake(path, `A group needs a shape: one of ${SHAPE_NAMES.join(', ')}.`);
  if (second === undefined) return result;
  const problem = `A group takes one shape, but this has "${shape}" and "${second}".`;
  throw new Mistake([...path, second], problem, { inKey: true });
}

function unknownKey(typed: string, fields: Fields, path: KeyPath): Mistake {
  if (fields !== SCENARIO.shape || foldKey(typed) !== 'seed')
    return new Mistake([...path, typed], describeUnknownKey(typed, fields), { inKey: true });
  return new Mistake([typed], 'A scenario holds no seed.', { inKey: true, details: { kind: 'seed-in-scenario' } });
}

function describeUnknownKey(typed: string, fields: Fields): string {
  const unknown = `Unknown key ${quote(typed)}.`;
  if (/^\d+$/.test(typed)) return `${unknown} A comma ends a value: write numbers as 1000 or 1.5, and cells as [3, 4].`;
  if (punctuationHint(typed)) return unknown + punctuationHint(typed);
  if (typed.includes(':')) return unknown + MISSING_SPACE;
  const [firstWord, ...rest] = typed.split(' ');
  if (rest.length > 0 && findName(firstWord, Object.keys(fields)))
    return `${unknown} Put a colon after ${quote(firstWord)}.`;
  const plural = findName(`${typed}s`, Object.keys(fields));
  if (plural) return `${unknown} Did you mean "${plural}"?`;
  const homes = Object.keys(fields).filter((key) => findName(typed, keysOf(fields[key])) !== undefined);
  if (homes.length > 0) return `${unknown} It belongs under ${homes.map(quote).join(' or ')}.`;
  const meant = Object.keys(fields).find((key) => OTHER_WORDS[key]?.includes(foldKey(typed)));
  return unknown + (meant ? ` Did you mean "${meant}"?` : suggest(typed, Object.keys(fields)));
}

function keysOf(schema: Schema): string[] {
  const definition = definitionOf(schema);
  if ('innerType' in definition) return keysOf(definition.innerType);
  if (definition.type === 'array') return keysOf(definition.element);
  return definition.type === 'object' ? Object.keys(definition.shape) : [];
}

function readRecord(keySchema: Schema, valueSchema: Schema, mapping: Record<string, unknown>, path: KeyPath) {
  const entries = Object.entries(mapping).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(
    entries.map(([key, value]) => {
      if (key.trim() === '__proto__') throw new Mistake([...path, key], 'This name is reserved.', { inKey: true });
      return [readScalar(keySchema, key, [...path, key]), read(valueSchema, value, [...path, key])];
    }),
  );
}

function readScalar(schema: Schema, value: unknown, path: KeyPath): unknown {
  if ('format' in definitionOf(schema)) refuseAmbiguous(value, path);
  const parsed = (schema as z.ZodMiniType).safeParse(coerce(schema, value));
  if (parsed.success) return parsed.data;
  const isPastLimit = parsed.error.issues.some(({ code }) => code === 'too_big');
  throw unexpected(schema, value, path, isPastLimit ? 'limit' : 'scenario');
}

/** For a place that takes a whole number. Elsewhere `1.500` is a fraction like any other. */
export function refuseAmbiguous(value: unknown, path: KeyPath): void {
  if (!isAmbiguousNumber(value)) return;
  const [large, small] = [value.replace(/[.,]/g, ''), numberOf(value.replace(',', '.'))];
  const fix = `Write ${shorten(large)}${Number.isInteger(small) ? ` or ${small}` : ' if you mean that'}.`;
  throw new Mistake(path, `${quote(value)} is ambiguous: the mark may separate thousands or decimals. ${fix}`);
}

function coerce(schema: Schema, value: unknown): unknown {
  const definition = definitionOf(schema);
  if (definition.type === 'number' || definition.type === 'literal') return numericValueOf(value);
  if (typeof value === 'number') return definition.type === 'string' ? String(value) : numberOf(value);
  if (typeof value !== 'string') return value;
  return definition.type === 'enum'
    ? findName(value, Object.keys(definition.entries))
    : plainSpaces(value).trim().replace(LONE_SURROGATE, '\ufffd');
}

function unexpected(schema: Schema, value: unknown, path: KeyPath, code?: 'scenario' | 'limit'): Mistake {
  const expected = expectationOf(schema);
  if (value === undefined) return new Mistake(path, `Missing: expected ${expected}.`);
  const hint = code === 'limit' ? ' That is past the limit.' : hintFor(schema, value);
  return new Mistake(path, `Expected ${expected}, found ${describeValue(value)}.${hint}`, { code });
}

/** A hint about the slip that probably gave this value, with a leading space. */
function hintFor(schema: Schema, value: unknown): string {
  const definition = definitionOf(schema);
  if (value === '') return ' In YAML, text that starts with # needs quotes.';
  if (definition.type === 'array' && isMapping(value)) return ' Start each item with "- ".';
  const typed = [value]
    .flat()
    .filter((item) => typeof item === 'string')
    .join();
  if (punctuationHint(typed)) return punctuationHint(typed);
  if (definition.type === 'tuple' && /^\d+ +\d+$/.test(typed)) return ' A comma is missing between the numbers.';
  if (typeof value !== 'string') return '';
  if (definition.type === 'object' && /^\w+:\S/.test(value)) return MISSING_SPACE;
  if (definition.type === 'array' || definition.type === 'tuple') return ' Put [ and ] around it.';
  if (definition.type === 'number' && /^\d+,\d+$/.test(value)) return ' Write decimals with a point, as in 1.5.';
  return definition.type === 'enum' ? nearestHint(value, Object.keys(definition.entries)) : '';
}

function expectationOf(schema: Schema): string {
  const definition = definitionOf(schema);
  const noted = NOTES.get(schema)?.expected;
  if (noted !== undefined) return noted;
  if (definition.type === 'enum') return Object.keys(definition.entries).map(quote).join(' or ');
  if (definition.type === 'literal') return definition.values.join(' or ');
  if (definition.type === 'object') return `a mapping with keys such as ${exampleKeys(schema)}`;
  return definition.type === 'array' ? 'a list' : definition.type === 'record' ? 'a mapping' : 'text';
}

function exampleKeys(schema: Schema): string {
  const keys = keysOf(schema).filter((key) => key !== '$schema');
  return keys.slice(0, 4).join(', ');
}

export function describeValue(value: unknown): string {
  if (value === null || value === '') return 'nothing';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'string') return numberOf(value) === undefined ? quote(value) : shorten(value);
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : 'a mapping';
}
