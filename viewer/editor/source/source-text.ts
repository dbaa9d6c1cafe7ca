import { parseTree, type Node as JsonNode } from 'jsonc-parser';
import { isAlias, isMap, isScalar, type ParsedNode } from 'yaml';
import { parseText } from '../../../packages/scenario/parse-text.ts';
import { plainSpaces } from '../../../packages/scenario/spelling.ts';
import { yamlTree } from '../../../packages/scenario/yaml-tree.ts';

/** Offsets in the text. The end is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A value as it is written. Its span leaves out its anchor and its tag, which come before it. */
export type SourceNode = ScalarNode | AliasNode | CollectionNode;

export interface ScalarNode extends Span {
  readonly kind: 'scalar';
  /** `block` is text on the lines under a `|` or a `>`. */
  readonly style: 'plain' | 'quoted' | 'block';
  readonly value: string | null;
}

export interface AliasNode extends Span {
  readonly kind: 'alias';
  readonly name: string;
  readonly target: SourceNode;
}

export interface CollectionNode extends Span {
  readonly kind: 'mapping' | 'list';
  /** Whether it uses commas and brackets, as all of JSON does, and not a line for each entry. */
  readonly isFlow: boolean;
  readonly entries: readonly Entry[];
}

/** A key with its value, or an item of a list. */
export interface Entry {
  readonly key?: ScalarNode;
  readonly value: SourceNode;
}

/** Stands for each character of a comment in `SourceText.outline`. A scenario cannot hold it. */
export const COMMENT = '\0';

const YAML_COMMENTS = /(?<!\S)#.*/g;
const JSON_COMMENTS = /#.*|\/\/.*|\/\*[^]*?\*\//g;

/** A YAML or JSON text that parses, with the place of each value and comment in it. */
export class SourceText {
  readonly isJson: boolean;
  /** As the loader reads it: aliases are written out, and `<<` is merged. */
  readonly data: unknown;
  readonly root: SourceNode;
  readonly aliases: AliasNode[] = [];
  /** The text with each scalar as `x`s and each comment as `COMMENT`s, so that a search finds only punctuation. */
  readonly outline: string;
  readonly #scalars: Span[] = [];
  readonly #anchors = new Map<string, SourceNode>();

  constructor(readonly text: string) {
    const { data, format } = parseText(text);
    const spaced = plainSpaces(text);
    this.data = data;
    this.isJson = format === 'json';
    this.root = this.isJson ? this.#fromJson(jsonTree(spaced)) : this.#fromYaml(yamlTree(spaced)!);
    this.outline = this.#outlineOf(spaced);
  }

  /** What a sticky pattern matches in the outline at `offset`. */
  matchAt(pattern: RegExp, offset: number): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(this.outline)?.[0];
  }

  /** Goes back from `offset` over any of these characters. */
  skipBack(offset: number, characters: string): number {
    while (offset > 0 && characters.includes(this.outline[offset - 1])) offset--;
    return offset;
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.outline.lastIndexOf('\n', offset - 1) + 1;
  }

  lineEnd(offset: number): number {
    const end = this.outline.indexOf('\n', offset);
    return end < 0 ? this.outline.length : end;
  }

  /** The white space that opens the line with this offset. */
  indentAt(offset: number): string {
    return this.matchAt(/[ \t]*/y, this.lineStart(offset))!;
  }

  /** From an entry's key or dash to the end of its value. */
  spanOf({ start, isFlow, entries }: CollectionNode, index: number): Span {
    const from = index > 0 ? entries[index - 1].value.end : start + Number(isFlow);
    const gap = this.matchAt(new RegExp(`[\\s,${COMMENT}]*`, 'y'), from)!;
    return { start: from + gap.length, end: entries[index].value.end };
  }

  #fromJson(node: JsonNode): SourceNode {
    const span = { start: node.offset, end: node.offset + node.length };
    if (!node.children) return this.#scalar(span, node.type === 'string' ? 'quoted' : 'plain', String(node.value));
    const entries = node.children.map((child): Entry => {
      if (child.type !== 'property') return { value: this.#fromJson(child) };
      const [key, value] = child.children!.map((part) => this.#fromJson(part));
      return { key: key as ScalarNode, value };
    });
    return { ...span, kind: node.type === 'object' ? 'mapping' : 'list', isFlow: true, entries };
  }

  #fromYaml(node: ParsedNode): SourceNode {
    const [start, end] = node.range;
    if (isAlias(node)) {
      const alias = { start, end, kind: 'alias', name: node.source, target: this.#anchors.get(node.source)! } as const;
      this.aliases.push(alias);
      return alias;
    }
    const result = this.#yamlValue(node);
    if (node.anchor) this.#anchors.set(node.anchor, result);
    return result;
  }

  #yamlValue(node: Exclude<ParsedNode, { source: string; anchor?: never }>): SourceNode {
    let [start, end] = node.range;
    if (isScalar(node)) {
      // An empty value stands right after its colon, and a block ends with its last character.
      while (/\s/.test(this.text[end - 1] ?? '')) end--;
      start = Math.min(start, end);
      const style = node.type === 'PLAIN' ? 'plain' : node.type?.startsWith('BLOCK') ? 'block' : 'quoted';
      const isNull = style === 'plain' && /^(~|null)$/i.test(node.source);
      return this.#scalar({ start, end }, style, isNull ? null : node.source);
    }
    const entries = isMap(node)
      ? node.items.map((pair): Entry => {
          const key = this.#fromYaml(pair.key) as ScalarNode;
          return { key, value: pair.value ? this.#fromYaml(pair.value) : { ...key, start: key.end, value: '' } };
        })
      : node.items.map((item): Entry => ({ value: this.#fromYaml(item as ParsedNode) }));
    const isFlow = node.flow === true;
    if (!isFlow) end = entries.at(-1)!.value.end;
    return { start, end, kind: isMap(node) ? 'mapping' : 'list', isFlow, entries };
  }

  #scalar(span: Span, style: ScalarNode['style'], value: string | null): ScalarNode {
    // The line of a block's `|` may end in a comment.
    const start = style === 'block' ? this.text.indexOf('\n', span.start) : span.start;
    if (start >= 0 && start < span.end) this.#scalars.push({ start, end: span.end });
    return { ...span, kind: 'scalar', style, value };
  }

  #outlineOf(text: string): string {
    let outline = '';
    for (const { start, end } of this.#scalars) outline += text.slice(outline.length, start) + 'x'.repeat(end - start);
    outline += text.slice(outline.length);
    return outline.replace(this.isJson ? JSON_COMMENTS : YAML_COMMENTS, ({ length }) => COMMENT.repeat(length));
  }
}

/** The loader lets JSON open with YAML's comments. */
function jsonTree(text: string): JsonNode {
  const json = text.replace(/^\ufeff*(?:\s*#.*)*/, ({ length }) => ' '.repeat(length));
  return parseTree(json, undefined, { allowTrailingComma: true })!;
}
