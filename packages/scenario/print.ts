import { Document, isCollection, isMap, visit, type YAMLMap, type YAMLSeq } from 'yaml';
import type * as z from 'zod/mini';
import { LIMITS } from '../core/limits.ts';
import { printable } from '../core/text.ts';
import { BUILT_IN_ABILITIES } from './abilities.ts';
import { isLongerThan } from './parse-text.ts';
import { definitionOf } from './read-value.ts';
import type { Scenario } from './scenario.ts';
import { SCENARIO } from './schema.ts';
import { isMapping } from './spelling.ts';

/** These sections get one line for each item. Every other section fits on one line. */
const LISTED = ['teams', 'abilities', 'units', 'spawners'];
/** The room to leave, within the size limit, for a comment above the scenario. */
const COMMENT_BYTES = 1000;
/** Text that YAML would leave bare, but that the loader would misread or that `printable` must escape. */
const NEEDS_QUOTES = /[\p{C}\u2028\u2029"[\]]|^(<<|null)$/iu;

/**
 * A file that loads as this scenario, written as a person would: a group to a line, and no defaults. Past the limit
 * for YAML it keeps to JSON, which is YAML too and has a higher limit.
 */
export function scenarioToYaml(scenario: Scenario): string {
  const { rows } = scenario.map;
  const data = withoutDefaults(SCENARIO, {
    ...scenario,
    map: rows ? { rows } : scenario.map,
    abilities: changesOf(scenario),
  });
  const json = asJson(data);
  // Printing YAML is slow, and its text is never less than half as long as the JSON.
  if (isLongerThan(json, 2 * LIMITS.yamlBytes)) return json;
  const yaml = asYaml(data, rows !== undefined);
  return isLongerThan(yaml, LIMITS.yamlBytes - COMMENT_BYTES) ? json : yaml;
}

function asJson(data: unknown): string {
  const sections = Object.entries(data as object).map(([key, value]) => {
    const items = Array.isArray(value) && value.map((item) => printable(JSON.stringify(item)));
    return `"${key}": ${items ? `[\n${items.join(',\n')}\n]` : printable(JSON.stringify(value))}`;
  });
  return `{\n${sections.join(',\n')}\n}\n`;
}

function asYaml(data: unknown, hasRows: boolean): string {
  const document = new Document(data, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_key, node) {
      node.flow = true;
    },
    Scalar(_key, node) {
      if (typeof node.value === 'string' && NEEDS_QUOTES.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  const root = document.contents as YAMLMap;
  root.flow = false;
  for (const key of LISTED) {
    const node = root.get(key, true);
    if (isCollection(node)) node.flow = false;
  }
  if (hasRows) listRows(document);
  // Only quoted text can hold what `printable` spells out, and YAML reads its escapes back.
  return printDocument(document).split('\n').map(printable).join('\n');
}

function listRows(document: Document): void {
  (document.get('map') as YAMLMap).flow = false;
  const rows = document.getIn(['map', 'rows']) as YAMLSeq;
  rows.flow = false;
  // All rows are quoted in the same way, so that they line up.
  visit(rows, {
    Scalar(_key, row) {
      row.type = 'QUOTE_DOUBLE';
    },
  });
}

/** Prints without folding lines, as `{ at: [3, 4] }`. Left alone, the library pads both kinds of bracket or neither. */
export function printDocument(document: Document): string {
  visit(document, {
    Collection(_key, node) {
      const print = node.toString.bind(node);
      const flowCollectionPadding = isMap(node) ? ' ' : '';
      node.toString = (context, ...rest) => print(context && { ...context, flowCollectionPadding }, ...rest);
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, singleQuote: false });
}

function changesOf({ abilities }: Scenario): Record<string, object> {
  const changes = Object.entries(abilities).map(([name, ability]) => {
    const base: Record<string, unknown> =
      BUILT_IN_ABILITIES[name]?.effect === ability.effect ? { ...BUILT_IN_ABILITIES[name] } : {};
    return [name, Object.fromEntries(Object.entries(ability).filter(([field, value]) => base[field] !== value))];
  });
  return Object.fromEntries(changes) as Record<string, object>;
}

function withoutDefaults(schema: z.core.$ZodType, value: unknown): unknown {
  const definition = definitionOf(schema);
  if ('innerType' in definition) return withoutDefaults(definition.innerType, value);
  if (definition.type === 'array') return (value as unknown[]).map((item) => withoutDefaults(definition.element, item));
  if (definition.type !== 'object' || !isMapping(value)) return value;
  const kept = Object.entries(definition.shape).flatMap(([key, field]) => {
    const tidy = value[key] === undefined ? undefined : withoutDefaults(field, value[key]);
    // The team is printed even when it is the default, 0.
    return tidy === undefined || (key !== 'team' && isDefault(field, tidy)) ? [] : [[key, tidy]];
  });
  return Object.fromEntries(kept);
}

function isDefault(schema: z.core.$ZodType, value: unknown): boolean {
  const definition = definitionOf(schema);
  return 'defaultValue' in definition && JSON.stringify(definition.defaultValue) === JSON.stringify(value);
}
