import { isAlias, isMap, isScalar, isSeq, Lexer, LineCounter, parseDocument } from 'yaml';
import type { Alias, ParsedNode, Scalar, YAMLError, YAMLMap } from 'yaml';
import { formatCount } from '../core/text.ts';
import { quote, suggest, TextMistake, type Path, type Position } from './mistake.ts';
import { MAX_DEPTH, positionAt, type ParsedText } from './parsed-text.ts';
import { foldKey, isMapping } from './spelling.ts';

/** With its aliases written out. More than a file within the size limit can hold without them. */
const MAX_VALUES = 1_000_000;

/** Scalars stay text until the schema says what they are, so that the name `007` and the colour `000e80` survive. */
export function parseYaml(text: string): ParsedText {
  checkBracketDepth(text);
  const lines = new LineCounter();
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter: lines } as const;
  const { contents, errors } = parseDocument(text, options);
  const positionOf = (offset: number): Position => {
    const { line, col } = lines.linePos(offset);
    return { line: Math.max(1, line), column: Math.max(1, col) };
  };
  if (errors.length > 0) throw new TextMistake(explain(errors[0]), positionOf(errors[0].pos[0]));
  const reader = new NodeReader(positionOf);
  return {
    data: reader.read(contents, 0),
    locate: (path, inKey) => positionOf(contents ? reader.nodeAt(contents, path, inKey).range[0] : 0),
  };
}

function checkBracketDepth(text: string): void {
  if (text.split(/[[{]/, MAX_DEPTH + 1).length <= MAX_DEPTH) return;
  let depth = 0;
  let offset = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (depth > MAX_DEPTH) throw new TextMistake('This is nested too deeply.', positionAt(text, offset));
    if (token >= ' ' || token.trim() === '') offset += token.length;
  }
}

function explain({ code, message }: YAMLError): string {
  if (code === 'MULTIPLE_DOCS') return 'A file holds one scenario, but a second YAML document starts here.';
  if (code === 'RESOURCE_EXHAUSTION') return 'This is nested too deeply.';
  if (code === 'TAB_AS_INDENT') return 'YAML is indented with spaces, not tabs.';
  const hint = code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Check the indentation, and quote text that holds ": ".' : '';
  return `Not valid YAML: ${message.slice(0, 200).replace(/\.$/, '')}.${hint}`;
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

  read(node: ParsedNode | null, depth: number): unknown {
    if (node === null) return '';
    if (depth > MAX_DEPTH) throw this.mistake(node, 'This is nested too deeply.');
    if (isAlias(node)) return this.readAlias(node);
    const valuesBefore = this.values++;
    let data: unknown;
    if (isMap(node)) data = this.readMap(node, depth);
    else if (isSeq(node)) data = node.items.map((item) => this.read(item, depth + 1));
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

  private readMap({ items }: YAMLMap.Parsed, depth: number): Record<string, unknown> {
    const own = new Map<string, unknown>();
    const merged: unknown[] = [];
    for (const pair of items) {
      const key = this.read(pair.key, depth + 1);
      if (typeof key !== 'string') throw this.mistake(pair.key, 'Expected a plain key.');
      if (own.has(key)) throw this.mistake(pair.key, `${quote(key)} is given twice.`);
      const value = this.read(pair.value, depth + 1);
      if (key !== '<<') own.set(key, value);
      else if ([value].flat().every(isMapping)) merged.push(value);
      else throw this.mistake(pair.key, 'Only mappings can be merged with <<.');
    }
    return Object.fromEntries(merged.length > 0 ? merge(own, merged.flat() as object[]) : own);
  }

  private mistake(node: ParsedNode, problem: string, code?: 'limit'): TextMistake {
    return new TextMistake(problem, this.positionOf(node.range[0]), code);
  }

  nodeAt(root: ParsedNode, path: Path, inKey: boolean): ParsedNode {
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
    const merges = node.items.flatMap((pair) => (keyOf(pair) === '<<' ? this.resolve(pair.value!) : []));
    for (const source of merges.flatMap((value) => (isSeq<ParsedNode>(value) ? value.items : value))) {
      const inherited = this.pairIn(this.resolve(source), key);
      if (inherited) return inherited;
    }
    return undefined;
  }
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
