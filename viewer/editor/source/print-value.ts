import { printable } from '../../../packages/core/text.ts';
import { isMapping, numberOf } from '../../../packages/scenario/spelling.ts';
import type { SourceNode } from './source-text.ts';

/** What YAML, or the loader, would take for more than text. */
const NEEDS_QUOTES = /^$|^null$|^[\s\-?:#&*!|>'%@`~<]|[\s:]$|: | #|[,[\]{}"，：\p{C}\u2028\u2029]/iu;

/** These keys have an item to a line. */
const LISTED_KEYS = new Set(['teams', 'units', 'spawners', 'rows']);

export function isListed(key: string | null | undefined): boolean {
  return LISTED_KEYS.has(key?.toLowerCase() ?? '');
}

export function quoted(text: string): string {
  return printable(JSON.stringify(text));
}

/** On one line, as in `{ at: [3, 4], team: Red }`. */
export function inline(value: unknown, isJson: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, isJson)).join(', ')}]`;
  if (isMapping(value)) {
    return braced(entriesOf(value).map(([key, part]) => `${inline(key, isJson)}: ${inline(part, isJson)}`));
  }
  if (typeof value !== 'string') return JSON.stringify(value ?? null);
  const isPlain = !NEEDS_QUOTES.test(value) || (/^-\S+$/.test(value) && numberOf(value) !== undefined);
  return isPlain && !isJson ? value : quoted(value);
}

/** Whether a value reads better on lines of its own: a listed key's items, or a mapping that holds some. */
export function needsLines(key: string | null | undefined, value: unknown): boolean {
  if (isMapping(value)) return entriesOf(value).some((entry) => needsLines(...entry));
  return isListed(key) && Array.isArray(value) && value.length > 0;
}

/** An item of the list under `key`. Quoted alike, a map's rows line up as a picture. */
export function itemText(key: string | null | undefined, item: unknown, isJson: boolean): string {
  return key?.toLowerCase() === 'rows' ? quoted(String(item)) : inline(item, isJson);
}

/** All that follows the colon of `key` in a YAML mapping that has a line for each key. */
export function blockValue(key: string | null | undefined, value: unknown, indent: string): string {
  if (!needsLines(key, value)) return ` ${inline(value, false)}`;
  const lines = Array.isArray(value)
    ? value.map((item) => `- ${itemText(key, item, false)}`)
    : entriesOf(value as object).map(([name, part]) => `${name}:${blockValue(name, part, `${indent}  `)}`);
  return lines.map((line) => `\n${indent}  ${line}`).join('');
}

export function jsonValue(key: string | null | undefined, value: unknown, indent: string): string {
  if (!Array.isArray(value) || !needsLines(key, value)) return inline(value, true);
  return `[${value.map((item) => `\n${indent}  ${inline(item, true)}`).join(',')}\n${indent}]`;
}

/** A copy of a YAML value on one line, with its aliases written out. */
export function inlineCopy(node: SourceNode): string {
  if (node.kind === 'alias') return inlineCopy(node.target);
  if (node.kind === 'scalar') return node.value === '<<' && node.style === 'plain' ? '<<' : inline(node.value, false);
  const parts = node.entries.map(({ key, value }) => (key ? `${inlineCopy(key)}: ` : '') + inlineCopy(value));
  return node.kind === 'list' ? `[${parts.join(', ')}]` : braced(parts);
}

function braced(parts: readonly string[]): string {
  return parts.length === 0 ? '{}' : `{ ${parts.join(', ')} }`;
}

function entriesOf(mapping: object): [string, unknown][] {
  return Object.entries(mapping).filter(([, value]) => value !== undefined);
}
