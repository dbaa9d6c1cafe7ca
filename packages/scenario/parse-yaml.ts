import { isAlias, isMap, isScalar, isSeq } from 'yaml';
import type { Alias, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { formatCount } from '../core/text.ts';
import { quote, suggest, type KeyPath } from './mistake.ts';
import { positionAt, TextMistake, type ParsedText, type Position } from './parsed-text.ts';
import { foldKey, isMapping } from './spelling.ts';
import { yamlTree } from './yaml-tree.ts';

/** Counted with every alias expanded. Only aliases can take a file within the size limit past this. */
const MAX_VALUES = 1_000_000;
const TEXT_TAGS = ['!', 'tag:yaml.org,2002:str'];
const ORDERED_MAP_TAG = 'tag:yaml.org,2002:omap';

type Pair = YAMLMap.Parsed['items'][number];

/** Scalars stay text until the schema says what they are, so that the name `007` and the colour `000e80` survive. */
export function parseYaml(text: string): ParsedText {
  const contents = yamlTree(text);
  const positionOf = (offset: number) => positionAt(text, offset);
  const reader = new NodeReader(positionOf);
  return {
    format: 'yaml',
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
    const pairs = pairsOf(node);
    if (pairs) data = this.readMap(pairs);
    else if (isSeq(node)) data = node.items.map((item) => this.read(item));
    else data = this.readScalar(node as Scalar.Parsed);
    if (node.anchor) this.anchors.set(node.anchor, { node, data, size: this.values - valuesBefore });
    return data;
  }

  private readScalar({ type, source, tag = '' }: Scalar.Parsed): string | null {
    // Long text counts for more, or a few aliases of it could fill the memory.
    this.values += source.length >> 4;
    return type === 'PLAIN' && !TEXT_TAGS.includes(tag) && /^(~|null)$/i.test(source) ? null : source;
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

  private readMap(pairs: readonly Pair[]): Record<string, unknown> {
    const own = new Map<string, unknown>();
    const merged: unknown[] = [];
    for (const pair of pairs) {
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

  private pairIn(node: ParsedNode, key: string): Pair | undefined {
    const pairs = pairsOf(node) ?? [];
    const keyOf = (pair: { key: ParsedNode }) => (isScalar(pair.key) ? pair.key.source : '');
    const own =
      pairs.find((pair) => keyOf(pair) === key) ?? pairs.find((pair) => foldKey(keyOf(pair)) === foldKey(key));
    if (own) return own;
    const merges = pairs.flatMap((pair) => (isMergeKey(pair.key) ? this.resolve(pair.value!) : []));
    for (const source of merges.flatMap((value) => (isSeq<ParsedNode>(value) ? value.items : value))) {
      const inherited = this.pairIn(this.resolve(source), key);
      if (inherited) return inherited;
    }
    return undefined;
  }
}

/** The pairs of a mapping, or of an `!!omap`, which is how some programs write a mapping that keeps its order. */
function pairsOf(node: ParsedNode): readonly Pair[] | undefined {
  if (isMap(node)) return node.items;
  if (!isSeq<ParsedNode>(node) || node.tag !== ORDERED_MAP_TAG || !node.items.every(isMap)) return undefined;
  return node.items.flatMap((item) => (item as YAMLMap.Parsed).items);
}

/** In quotes, `<<` is a key like any other. */
function isMergeKey(key: ParsedNode): boolean {
  return isScalar(key) && key.type === 'PLAIN' && key.source === '<<';
}

/** A mapping's own keys win over merged ones, in any letter case. Among the sources, the earlier wins. */
function merge(own: Map<string, unknown>, sources: readonly object[]): Map<string, unknown> {
  const taken = new Set([...own.keys()].map(foldKey));
  for (const [key, value] of sources.flatMap((source) => Object.entries(source))) {
    if (!taken.has(foldKey(key))) own.set(key, value);
    taken.add(foldKey(key));
  }
  return own;
}
