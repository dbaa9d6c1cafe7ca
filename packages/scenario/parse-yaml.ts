import { isAlias, isMap, isScalar, isSeq } from 'yaml';
import type { Alias, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { formatCount } from '../core/text.ts';
import { quote, suggest, TextMistake, type KeyPath, type Position } from './mistake.ts';
import { positionAt, type ParsedText } from './parsed-text.ts';
import { foldKey, isMapping } from './spelling.ts';
import { yamlTree } from './yaml-tree.ts';

/** With its aliases written out. More than a file within the size limit can hold without them. */
const MAX_VALUES = 1_000_000;

/** Scalars stay text until the schema says what they are, so that the name `007` and the colour `000e80` survive. */
export function parseYaml(text: string): ParsedText {
  const contents = yamlTree(text);
  const positionOf = (offset: number) => positionAt(text, offset);
  const reader = new NodeReader(positionOf);
  return {
    data: reader.read(contents),
    locate: (path, inKey) => positionOf(contents ? reader.nodeAt(contents, path, inKey).range[0] : 0),
  };
}

/** Turns nodes into data in one pass, with every alias counted at its full size. */
class NodeReader {
  private readonly anchors = new Map<string, { node: ParsedNode; data: unknown; size: number }>();
  private readonly targets = new Map<Alias, ParsedNode>();
  private readonly positionOf: (offset: number) => Position;
  private values = 0;

  constructor(positionOf: (offset: number) => Position) {
    this.positionOf = positionOf;
  }

  read(node: ParsedNode | null): unknown {
    if (node === null) return '';
    if (isAlias(node)) return this.readAlias(node);
    const valuesBefore = this.values++;
    let data: unknown;
    if (isMap(node)) data = this.readMap(node);
    else if (isSeq(node)) data = node.items.map((item) => this.read(item));
    else data = this.readScalar(node);
    if (node.anchor) this.anchors.set(node.anchor, { node, data, size: this.values - valuesBefore });
    return data;
  }

  private readScalar({ type, source }: Scalar.Parsed): string | null {
    // Long text counts for more, or a few aliases of it could fill the memory.
    this.values += source.length >> 4;
    return type === 'PLAIN' && /^(~|null)$/i.test(source) ? null : source;
  }

  private readAlias(alias: Alias.Parsed): unknown {
    const anchor = this.anchors.get(alias.source);
    if (!anchor) {
      const hint = suggest(alias.source, [...this.anchors.keys()]);
      throw this.mistake(alias, `No anchor ${quote(alias.source)} ends before this alias.${hint}`);
    }
    this.targets.set(alias, anchor.node);
    this.values += anchor.size;
    if (this.values <= MAX_VALUES) return anchor.data;
    throw this.mistake(alias, `The aliases expand past the limit of ${formatCount(MAX_VALUES)} values.`, 'limit');
  }

  private readMap({ items }: YAMLMap.Parsed): Record<string, unknown> {
    const own = new Map<string, unknown>();
    const merged: unknown[] = [];
    for (const pair of items) {
      const key = this.read(pair.key);
      if (typeof key !== 'string') throw this.mistake(pair.key, 'Expected a plain key.');
      if (own.has(key)) throw this.mistake(pair.key, `${quote(key)} is given twice.`);
      const value = this.read(pair.value);
      if (!isMergeKey(pair.key)) own.set(key, value);
      else if ([value].flat().every(isMapping)) merged.push(value);
      else throw this.mistake(pair.key, 'Only mappings can be merged with <<.');
    }
    return Object.fromEntries(merged.length > 0 ? merge(own, merged.flat() as object[]) : own);
  }

  private mistake(node: ParsedNode, problem: string, code?: 'limit'): TextMistake {
    return new TextMistake(problem, this.positionOf(node.range[0]), code);
  }

  nodeAt(root: ParsedNode, path: KeyPath, inKey: boolean): ParsedNode {
    let node = root;
    for (const [index, step] of path.entries()) {
      const parent = this.resolve(node);
      const pair = this.pairIn(parent, String(step));
      if (pair && inKey && index === path.length - 1) return pair.key;
      const child = isSeq<ParsedNode>(parent) ? parent.items[Number(step)] : (pair?.value ?? pair?.key);
      if (!child) break;
      node = child;
    }
    return node;
  }

  private resolve(node: ParsedNode): ParsedNode {
    return isAlias(node) ? this.targets.get(node)! : node;
  }

  private pairIn(node: ParsedNode, key: string): YAMLMap.Parsed['items'][number] | undefined {
    if (!isMap(node)) return undefined;
    const keyOf = (pair: { key: ParsedNode }) => (isScalar(pair.key) ? pair.key.source : '');
    const own =
      node.items.find((pair) => keyOf(pair) === key) ??
      node.items.find((pair) => foldKey(keyOf(pair)) === foldKey(key));
    if (own) return own;
    const merges = node.items.flatMap((pair) => (isMergeKey(pair.key) ? this.resolve(pair.value!) : []));
    for (const source of merges.flatMap((value) => (isSeq<ParsedNode>(value) ? value.items : value))) {
      const inherited = this.pairIn(this.resolve(source), key);
      if (inherited) return inherited;
    }
    return undefined;
  }
}

/** In quotes, `<<` is a key like any other. */
function isMergeKey(key: ParsedNode): boolean {
  return isScalar(key) && key.type === 'PLAIN' && key.source === '<<';
}

/** A mapping's own keys win, in any letter case, and then the earlier of its sources. */
function merge(own: Map<string, unknown>, sources: readonly object[]): Map<string, unknown> {
  const taken = new Set([...own.keys()].map(foldKey));
  for (const [key, value] of sources.flatMap((source) => Object.entries(source))) {
    if (!taken.has(foldKey(key))) own.set(key, value);
    taken.add(foldKey(key));
  }
  return own;
}
