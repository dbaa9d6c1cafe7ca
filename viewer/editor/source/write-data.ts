import { parseText } from '../../../packages/scenario/parse-text.ts';
import { isShape } from '../../../packages/scenario/schema.ts';
import { foldKey, isMapping } from '../../../packages/scenario/spelling.ts';
import { applySplices, deletion, EntryEditor, insertion, type Splice } from './entries.ts';
import { blockValue, inline, inlineCopy, itemText, jsonValue, needsLines, quoted } from './print-value.ts';
import { COMMENT, SourceText, type CollectionNode, type ScalarNode, type SourceNode } from './source-text.ts';

/** For a list in the new data, the index that each item had in the old list. A new item has none. */
export type ItemOrigins = Map<unknown, readonly (number | undefined)[]>;

/** Where a value stands: under which key, and in which mapping or list. */
interface Holder {
  readonly key?: ScalarNode;
  readonly parent?: CollectionNode;
  /** The key of the list that it is an item of. */
  readonly listKey?: string | null;
}

/** Each pass settles one more link in a chain of anchors. */
const MOST_PASSES = 40;

/**
 * Changes a YAML or JSON text until it reads as `wanted`, and touches only the values that differ.
 *
 * A pass changes the values that are written out. Only when those are right does a pass override what comes through
 * an alias or `<<`, because a change to an anchor may have put that right already.
 */
export function writeData(first: SourceText, wanted: unknown, origins: ItemOrigins): string {
  let source = first;
  for (let pass = 0; pass < MOST_PASSES && !isSame(source.data, wanted); pass++) {
    let splices = new Writer(source, pass === 0 ? origins : new Map(), false).splicesFor(wanted);
    if (splices.length === 0) splices = new Writer(source, new Map(), true).splicesFor(wanted);
    source = new SourceText(applySplices(source.text, splices));
  }
  return source.text;
}

/** As the loader sees it: `5` is `"5"`, a null is no value, and a key with nothing after it is an empty section. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  }
  if (isMapping(a) && isMapping(b)) return Object.keys({ ...a, ...b }).every((key) => isSame(own(a, key), own(b, key)));
  if (a === '' && Array.isArray(b)) return b.length === 0;
  if (isAbsent(a) || isAbsent(b)) return isAbsent(a) && isAbsent(b);
  return typeof a !== 'object' && typeof b !== 'object' && `${a as string}` === `${b as string}`;
}

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null;
}

function own(mapping: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(mapping, key) ? mapping[key] : undefined;
}

/** One pass over a text. */
class Writer {
  readonly #splices: Splice[] = [];

  constructor(
    private readonly source: SourceText,
    private readonly origins: ItemOrigins,
    private readonly overridesShared: boolean,
  ) {}

  splicesFor(wanted: unknown): Splice[] {
    this.#write(this.source.root, this.source.data, wanted, {});
    return [...this.#splices, ...this.#rescuedAnchors()];
  }

  #write(node: SourceNode, current: unknown, wanted: unknown, holder: Holder): void {
    if (isSame(current, wanted)) return;
    if (node.kind === 'alias') {
      if (!this.overridesShared) return;
      // The next pass adds the keys that differ.
      if (isMapping(current) && isMapping(wanted)) this.#put(node, `{ <<: *${node.name} }`);
      else this.#replace(node, wanted, holder);
    } else if (node.kind === 'scalar' || this.#isWrittenAnew(node, current, wanted, holder)) {
      this.#replace(node, wanted, holder);
    } else if (node.kind === 'mapping' && isMapping(current) && isMapping(wanted)) {
      this.#writeMapping(node, current, wanted);
    } else if (node.kind === 'list' && Array.isArray(current) && Array.isArray(wanted)) {
      this.#writeList(node, current, wanted, holder.key?.value);
    } else this.#replace(node, wanted, holder);
  }

  /** `units: []` becomes a line for each unit, and `map: { … }` opens up for its rows. Neither holds a comment. */
  #isWrittenAnew(node: CollectionNode, current: unknown, wanted: unknown, { key, parent }: Holder): boolean {
    const written = this.source.outline.slice(node.start, node.end);
    // YAML lets `[at: [1, 2]]` leave out the braces of a mapping with one key.
    if (node.isFlow && !/^[[{]/.test(written)) return true;
    if (!node.isFlow || !key || written.includes('\n') || written.includes(COMMENT)) return false;
    if (node.entries.length === 0) return true;
    return !parent!.isFlow && needsLines(key.value, wanted) && !needsLines(key.value, current);
  }

  #writeMapping(node: CollectionNode, current: Record<string, unknown>, wanted: Record<string, unknown>): void {
    const editor = new EntryEditor(this.source, node);
    const places = new Map(node.entries.map(({ key }, index) => [key!.value!, index]));
    const isNew = (key: string) => !places.has(key) && !isSame(own(current, key), own(wanted, key));
    const isInherited = (key: string) => Object.keys(current).some((other) => foldKey(other) === foldKey(key));
    let newShape = Object.keys(wanted).find((key) => isShape(key) && isNew(key) && !isAbsent(wanted[key]));
    // YAML has no way to write an empty mapping without braces.
    const isEmptied = !node.isFlow && Object.values(wanted).every(isAbsent);

    for (const [index, { key, value }] of node.entries.entries()) {
      const name = key!.value!;
      const holder = { key, parent: node };
      if (name === '<<' || isSame(own(current, name), own(wanted, name))) continue;
      if (!isAbsent(own(wanted, name))) this.#write(value, current[name], wanted[name], holder);
      else if (newShape && isShape(name)) {
        // A group that changes its shape keeps the line, and so the comment, of the old one.
        this.#put(key!, inline(newShape, this.source.isJson));
        this.#replace(value, wanted[newShape], holder);
        places.set(newShape, index);
        newShape = undefined;
      } else if (editor.hasComment(index) || (isEmptied && index === 0)) {
        this.#replace(value, null, holder);
      } else {
        editor.remove(index);
        places.delete(name);
      }
    }

    const last = Math.max(-1, ...places.values());
    let after = last;
    for (const key of Object.keys({ ...wanted, ...current })) {
      after = places.get(key) ?? after;
      if (places.has(key) || !isNew(key) || node.entries.some((entry) => entry.key!.value === key)) continue;
      if (!isInherited(key)) editor.add(after, this.#entryText(key, own(wanted, key), node, editor.indent));
      else if (this.overridesShared) editor.add(last, this.#entryText(key, own(wanted, key), node, editor.indent));
    }
    this.#splices.push(...editor.splices());
  }

  #entryText(key: string, value: unknown, { isFlow }: CollectionNode, indent: string): string {
    const { isJson } = this.source;
    if (!isFlow) return `${inline(key, false)}:${blockValue(key, value, indent)}`;
    return `${inline(key, isJson)}: ${isJson ? jsonValue(key, value, indent) : inline(value, false)}`;
  }

  #writeList(node: CollectionNode, current: unknown[], wanted: unknown[], listKey: string | null | undefined): void {
    const editor = new EntryEditor(this.source, node);
    const origins = this.origins.get(wanted) ?? wanted.map((_, index) => (index < current.length ? index : undefined));
    const kept = new Set(origins);
    let after = -1;
    for (const [index, origin] of origins.entries()) {
      if (origin === undefined) editor.add(after, this.#itemText(node, wanted[index], listKey));
      else this.#write(node.entries[(after = origin)].value, current[origin], wanted[index], { parent: node, listKey });
    }
    for (const index of node.entries.keys()) if (!kept.has(index)) editor.remove(index);
    for (const splice of editor.splices()) this.#splices.push(splice);
  }

  #itemText(list: CollectionNode, item: unknown, listKey: string | null | undefined): string {
    const text = itemText(listKey, item, this.source.isJson);
    if (list.isFlow) return text;
    const last = list.entries.at(-1)!.value;
    return `- ${last.kind === 'scalar' && last.style === 'plain' && isBareRow(listKey, item, '') ? item : text}`;
  }

  /** Puts a whole new value in the place of a node. A comment on the node's first line stays. */
  #replace(node: SourceNode, wanted: unknown, holder: Holder): void {
    const { source } = this;
    const { key, parent } = holder;
    if (node.kind === 'scalar' && node.style === 'block' && typeof wanted === 'string' && wanted.includes('\n')) {
      return this.#replaceLines(node, wanted);
    }
    // After the colon or the dash, and after the anchor if there is one.
    const opening = source.skipBack(node.start, ` \t\n${COMMENT}`);
    const firstLineEnd =
      node.kind === 'scalar' && node.style === 'block' ? this.#headerEnd(node) : source.lineEnd(opening);
    const isLines = key !== undefined && !parent!.isFlow && needsLines(key.value, wanted);
    const indent = key ? source.indentAt(key.start) : '';
    let text = this.#scalarText(node, wanted, holder);
    if (isLines) text = blockValue(key.value, wanted, indent);
    else if (source.isJson) text = jsonValue(key?.value, wanted, indent);

    if (!isLines && (node.end <= firstLineEnd || (node.kind === 'scalar' && node.style !== 'block'))) {
      return this.#put(node, node.start === node.end ? ` ${text}` : text);
    }
    const firstLine = source.outline.slice(opening, firstLineEnd);
    const commentStart = opening + firstLine.search(new RegExp(`[ \\t]*(${COMMENT}[ \\t${COMMENT}]*)?$`));
    const comment = source.text.slice(commentStart, firstLineEnd);
    if (parent!.isFlow) {
      this.#put({ start: opening, end: node.end }, ` ${text}`);
      this.#splices.push(insertion(source.lineEnd(node.end), comment));
    } else {
      const span = { start: opening, end: source.lineEnd(node.end) };
      this.#put(span, isLines ? comment + text : ` ${text}${comment}`);
    }
  }

  #headerEnd(block: ScalarNode): number {
    return this.source.text.indexOf('\n', block.start);
  }

  #replaceLines(block: ScalarNode, wanted: string): void {
    const start = this.#headerEnd(block);
    const [, indent] = /\n( *)\S/.exec(this.source.text.slice(start, block.end))!;
    const lines = wanted.trimEnd().split('\n');
    this.#put({ start, end: block.end }, lines.map((line) => `\n${line && indent}${line}`).join(''));
  }

  /** Text keeps the quotes that it had, or the lack of them. */
  #scalarText(node: SourceNode, wanted: unknown, { parent, listKey }: Holder): string {
    const { source } = this;
    if (node.kind !== 'scalar' || typeof wanted !== 'string') return inline(wanted, false);
    if (node.style === 'quoted') {
      return source.text[node.start] === "'" && quoted(wanted) === `"${wanted}"` && !wanted.includes("'")
        ? `'${wanted}'`
        : quoted(wanted);
    }
    const rest = source.text.slice(node.end, source.lineEnd(node.end));
    return !parent!.isFlow && isBareRow(listKey, wanted, rest) ? wanted : inline(wanted, false);
  }

  #put(span: { start: number; end: number }, text: string): void {
    this.#splices.push({ ...deletion(span), text });
  }

  /** When an anchor is deleted, its value moves to the first alias that is left. */
  #rescuedAnchors(): Splice[] {
    const { aliases, outline } = this.source;
    const deleted = this.#splices.filter(({ start, end }) => end > start);
    const isDeleted = (offset: number) => deleted.some(({ start, end }) => start <= offset && offset < end);
    const seen = new Set<SourceNode>();
    return aliases.flatMap(({ start, end, name, target }) => {
      if (seen.has(target) || isDeleted(start)) return [];
      seen.add(target);
      const isLost = isDeleted(outline.lastIndexOf('&', target.start));
      return isLost ? { start, end, text: `&${name} ${inlineCopy(target)}` } : [];
    });
  }
}

/** Whether `item` is a row of the map that the loader reads whole without quotes, with `rest` after it on its line. */
function isBareRow(listKey: string | null | undefined, item: unknown, rest: string): item is string {
  if (listKey?.toLowerCase() !== 'rows' || typeof item !== 'string') return false;
  return isSame(parseText(`map:\n  rows:\n    - ${item}${rest}\n`).data, { map: { rows: [item] } });
}
