import { COMMENT, type CollectionNode, type SourceText, type Span } from './source-text.ts';

/** Puts `text` in the place of a span. */
export interface Splice extends Span {
  readonly text: string;
}

/** An entry with its comments: those on its lines, and those on the lines right above it. */
interface Extent extends Span {
  /** The entry alone. */
  readonly entry: Span;
  /** If so, `start` is at the line break before it. */
  readonly startsLine: boolean;
  readonly endsLine: boolean;
  readonly comma?: number;
  /** Where the heading above it starts, if it has one. */
  readonly heading?: number;
}

/** A comment with a rule in it, as in `# --- Red army ---`, is a heading for all the entries up to the next one. */
const RULE = /([-=#~_─━])\1\1/;
const FILLER = ` \t${COMMENT}`;
const ON_LINE = new RegExp(`[${FILLER}]*`, 'y');
const REST_OF_LINE = new RegExp(`[${FILLER}]*(?=\\n|$)`, 'y');
const UP_TO_COMMA = new RegExp(`[\\s${COMMENT}]*,`, 'y');
const COMMENT_LINE = new RegExp(`\\n[ \\t]*${COMMENT}[${FILLER}]*(?=\\n|$)`, 'y');

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

export function deletion({ start, end }: Span): Splice {
  return { start, end, text: '' };
}

/** Insertions at one place keep their order, and deletions may overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let [result, done] = ['', 0];
  for (const { start, end, text: put } of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, start) + put;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Removes and adds the entries of one mapping or list, and leaves every other character as it is. */
export class EntryEditor {
  readonly #removed = new Set<number>();
  /** By the index of the entry that they follow, or -1 for the front. */
  readonly #added = new Map<number, string[]>();

  constructor(
    private readonly source: SourceText,
    private readonly node: CollectionNode,
  ) {}

  /** The white space before an entry that starts a line. */
  get indent(): string {
    const { source, node } = this;
    if (node.entries.length === 0) return `${source.indentAt(node.start)}  `;
    const { entry, startsLine } = this.#extent(node.entries.length - 1);
    if (startsLine) return source.indentAt(entry.start);
    return node.isFlow ? source.indentAt(entry.start) : ' '.repeat(entry.start - source.lineStart(entry.start));
  }

  hasComment(index: number): boolean {
    const { start, end } = this.#extent(index);
    return this.source.outline.slice(start, end).includes(COMMENT);
  }

  remove(index: number): void {
    this.#removed.add(index);
  }

  /** `after` is an entry that stays, or -1. */
  add(after: number, text: string): void {
    if (this.#added.has(after)) this.#added.get(after)!.push(text);
    else this.#added.set(after, [text]);
  }

  splices(): Splice[] {
    if (this.#removed.size + this.#added.size === 0) return [];
    const { isFlow, entries } = this.node;
    const lastKept = entries.findLastIndex((_, index) => !this.#removed.has(index));
    const splices = [...this.#added].flatMap(([after, texts]) =>
      isFlow ? this.#addToFlow(after, texts, after === lastKept) : this.#addToBlock(after, texts),
    );
    const comma = isFlow && lastKept >= 0 ? this.#extent(lastKept).comma : undefined;
    if (comma !== undefined && !this.#endsInComma && !this.#added.has(lastKept)) {
      splices.push(deletion({ start: comma, end: comma + 1 }));
    }
    return [...splices, ...[...this.#removed].flatMap((index) => this.#removal(index).map(deletion))];
  }

  get #endsInComma(): boolean {
    const { length } = this.node.entries;
    return length > 0 && this.#extent(length - 1).comma !== undefined;
  }

  #addToBlock(after: number, texts: readonly string[]): Splice[] {
    const at = after >= 0 ? this.#extent(after).end : (this.#extent(0).heading ?? this.#extent(0).start);
    return [insertion(at, this.#lines(texts, ''))];
  }

  #addToFlow(after: number, texts: readonly string[], isLast: boolean): Splice[] {
    const lastComma = !isLast || this.#endsInComma ? ',' : '';
    if (after < 0) {
      const opening = this.node.start + 1;
      const rest = this.source.matchAt(REST_OF_LINE, opening);
      if (rest !== undefined) return [insertion(opening + rest.length, this.#lines(texts, ',') + lastComma)];
      return [insertion(opening, texts.join(', ') + (isLast ? '' : ', '))];
    }
    const { entry, end, comma, endsLine } = this.#extent(after);
    if (endsLine) {
      const ownComma = comma === undefined || comma >= end ? [insertion(entry.end, ',')] : [];
      // A comma that leads the next line now follows what is added.
      const closing = comma !== undefined && comma >= end ? '' : lastComma;
      return [...ownComma, insertion(end, this.#lines(texts, ',') + closing)];
    }
    const listed = texts.join(', ');
    if (comma === undefined) return [insertion(this.source.skipBack(end, ' \t'), `, ${listed}`)];
    return [insertion(comma + 1, ` ${listed}${lastComma}`)];
  }

  #lines(texts: readonly string[], separator: string): string {
    const { source, node } = this;
    // In YAML, a bracket's later lines stand further in than the line that opened it.
    const isOnFirstLine = node.isFlow && this.indent === source.indentAt(node.start) && !source.isJson;
    const indent = isOnFirstLine ? `${this.indent}  ` : this.indent;
    return texts.map((text) => `\n${indent}${text}`).join(separator);
  }

  #removal(index: number): Span[] {
    const { source, node } = this;
    const { start, end, entry, comma, heading, startsLine, endsLine } = this.#extent(index);
    const farComma = comma !== undefined && comma >= end ? [{ start: comma, end: comma + 1 }] : [];
    if (startsLine && endsLine) {
      const top = heading !== undefined && this.#isSectionRemoved(index) ? heading : start;
      const isBetweenBlanks = source.outline[top - 1] === '\n' && source.outline.startsWith('\n\n', end);
      return [{ start: top - Number(isBetweenBlanks), end }, ...farComma];
    }
    // The next entry moves up to the dash, the bracket or the indentation that this one had.
    const leadsLine = startsLine || (index === 0 && !(node.isFlow && endsLine));
    if (!leadsLine) return [{ start, end }, ...farComma];
    const spaces = source.matchAt(node.isFlow ? /[ \t]*/y : /\s*/y, end)!;
    const own = source.skipBack(entry.start, FILLER);
    const above = startsLine ? [{ start, end: own - 1 }] : [];
    return [...above, { start: own + source.matchAt(/[ \t]*/y, own)!.length, end: end + spaces.length }, ...farComma];
  }

  #isSectionRemoved(first: number): boolean {
    for (let index = first + 1; index < this.node.entries.length; index++) {
      if (this.#extent(index).heading !== undefined) break;
      if (!this.#removed.has(index)) return false;
    }
    return true;
  }

  #extent(index: number): Extent {
    const { source, node } = this;
    const entry = source.spanOf(node, index);
    const lead = source.skipBack(entry.start, FILLER);
    const startsLine = source.outline[lead - 1] === '\n';
    const toComma = node.isFlow ? source.matchAt(UP_TO_COMMA, entry.end) : undefined;
    const comma = toComma === undefined ? undefined : entry.end + toComma.length - 1;
    let end = entry.end + source.matchAt(ON_LINE, entry.end)!.length;
    if (end === comma) end++;
    const rest = source.matchAt(REST_OF_LINE, end);
    const endsLine = rest !== undefined;
    if (endsLine) end = this.#pastDeeperComments(end + rest.length, entry);
    return { entry, end, comma, startsLine, endsLine, ...(startsLine ? this.#above(lead - 1) : { start: lead }) };
  }

  /** Comment lines that stand further in than an entry, such as a key that is commented out, are part of it. */
  #pastDeeperComments(end: number, entry: Span): number {
    const { source } = this;
    const column = entry.start - source.lineStart(entry.start);
    for (let line; (line = source.matchAt(COMMENT_LINE, end)) && line.indexOf(COMMENT) - 1 > column;)
      end += line.length;
    return end;
  }

  /** Goes up from a line break over the comment lines that belong to the entry after it. */
  #above(lineBreak: number): Pick<Extent, 'start' | 'heading'> {
    const { source } = this;
    const column = source.indentAt(lineBreak + 1).length;
    let [top, start] = [lineBreak, undefined as number | undefined];
    while (top > 0) {
      const previous = source.lineStart(top) - 1;
      const line = previous >= 0 && source.matchAt(COMMENT_LINE, previous);
      if (!line || line.indexOf(COMMENT) - 1 > column) break;
      if (RULE.test(source.text.slice(previous, top))) start ??= top;
      top = previous;
    }
    return start === undefined ? { start: top } : { start, heading: top };
  }
}
