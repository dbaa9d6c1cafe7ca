// A YAML parser notices a slip late, often lines after it, and describes it in terms of the grammar. This file looks
// for the slip itself. It runs only on text that the parser has refused.
import { CST, Lexer, type ErrorCode } from 'yaml';
import { MISSING_SPACE, punctuationHint } from './mistake.ts';
import { CLOSERS, lacksCloser, mismatched, missingComma, neverClosed, type SyntaxProblem } from './parsed-text.ts';

export interface ParserError {
  readonly code: ErrorCode;
  readonly message: string;
  readonly offset: number;
}

interface Token {
  readonly type: CST.TokenType | null;
  readonly source: string;
  readonly offset: number;
}

const TABS = 'YAML is indented with spaces, not tabs.';
const MISALIGNED = 'This line does not line up with the ones around it. Check its indentation.';
const NEEDS_QUOTES = 'YAML gives this character a meaning of its own. Put the text in quotes.';

const PLAIN_WORDS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: TABS,
  BAD_INDENT: MISALIGNED,
  BAD_SCALAR_START: NEEDS_QUOTES,
  BAD_ALIAS: NEEDS_QUOTES,
  BAD_DQ_ESCAPE: 'Inside double quotes, write a backslash as \\\\.',
  MULTILINE_IMPLICIT_KEY: 'Expected "key: value" on this line, with a colon and a space.',
};

const STARTS_VALUE = /^(scalar|alias|.*-quoted-scalar|flow-.*-start)$/;
const ENDS_VALUE = /^(scalar|alias|.*-quoted-scalar|flow-.*-end)$/;

export function explainYamlError(text: string, error: ParserError): SyntaxProblem {
  const lineStart = text.slice(0, error.offset).lastIndexOf('\n') + 1;
  const lineEnd = endOfLine(text, error.offset);
  const slip = slipInBracketsOrQuotes(text, error.offset);
  // A slip on a later line is not what the parser stumbled on.
  if (slip && slip.offset <= lineEnd) return slip;
  return slipInLines(text, lineStart, error) ?? { problem: inPlainWords(error), offset: error.offset };
}

export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

function inPlainWords({ code, message }: ParserError): string {
  if (message.startsWith('Implicit map keys')) return PLAIN_WORDS.MULTILINE_IMPLICIT_KEY!;
  if (
    /^(All sequence items|Sequence item without|A block sequence may not|Unexpected .* (token|at node end))/.test(
      message,
    )
  )
    return 'This does not belong here. Check the indentation, the quotes, and the "- " before each item of a list.';
  if (message.startsWith('Unexpected ,')) return 'There is a comma too many here.';
  return PLAIN_WORDS[code] ?? `Not valid YAML: ${message.slice(0, 200).replace(/\.$/, '')}.`;
}

/** Looks at the parser's line and the next, since a badly indented line is read as more of the value before it. */
function slipInLines(text: string, start: number, { code, offset }: ParserError): SyntaxProblem | undefined {
  const [lines, first, second = ''] = /^(.*)(?:\n+(.*))?/.exec(text.slice(start))!;
  const tab = /^ *\t\s*[^\s#]/m.exec(lines);
  if (tab) return { problem: TABS, offset: start + tab.index + tab[0].indexOf('\t') };
  const beforeColon = /^[ -]*[\p{L}$][\p{L}\p{N}_ -]{0,80}(?=：|:\S)/u.exec(first)?.[0];
  if (beforeColon) {
    const problem = punctuationHint(first[beforeColon.length]) || MISSING_SPACE;
    return { problem: problem.trim(), offset: start + beforeColon.length };
  }
  if (code !== 'BLOCK_AS_IMPLICIT_KEY') return undefined;
  if (/:( |$)/.test(first.slice(offset - start).replace(/ #.*/, '')))
    return {
      problem: 'A line holds one "key: value". Put text that holds ": " in quotes, or { } around several keys.',
      offset,
    };
  return { problem: MISALIGNED, offset: start + lines.length - second.trimStart().length };
}

/** The first slip among brackets, commas and quotes. */
function slipInBracketsOrQuotes(text: string, errorOffset: number): SyntaxProblem | undefined {
  const open: { readonly offset: number; hasColon: boolean }[] = [];
  let previous: Token | undefined;
  for (const token of tokensOf(text)) {
    const { type, source, offset } = token;
    const inner = open.at(-1);
    if (!inner && offset > errorOffset && text.lastIndexOf('\n', offset) > errorOffset) return undefined;
    if (type?.endsWith('quoted-scalar') && isUnclosedQuote(text, token, errorOffset)) return neverClosed(text, offset);
    if (inner && type === 'comment' && previous?.type === 'map-value-ind' && /^#\S*\s*[,}\]]/.test(source)) {
      const value = /^#[^\s,}\]]{0,40}/.exec(source)![0];
      return { problem: `In YAML, text that starts with # needs quotes: write "${value}".`, offset };
    }
    if (type === 'comment') continue;
    if (inner && type === 'flow-error-end') {
      if (lacksCloser(text, inner.offset)) return neverClosed(text, inner.offset);
      return { problem: `Indent the lines inside this ${text[inner.offset]}, or close it.`, offset: inner.offset };
    }
    const slip = inner && previous && slipBetween(previous, token, inner.hasColon);
    if (slip) return lacksCloser(text, inner.offset) ? neverClosed(text, inner.offset) : slip;

    if (type === 'flow-map-start' || type === 'flow-seq-start') open.push({ offset, hasColon: false });
    else if (type === 'flow-map-end' || type === 'flow-seq-end') {
      if (!inner || CLOSERS[text[inner.offset]] !== source) return mismatched(text, offset, inner?.offset);
      open.pop();
    } else if (inner && (type === 'comma' || type === 'map-value-ind')) inner.hasColon = type !== 'comma';
    previous = token;
  }
  return open.length > 0 ? neverClosed(text, open.at(-1)!.offset) : undefined;
}

/** For two neighbours inside brackets. `hasColon` says that the item they are in has had its key already. */
function slipBetween(previous: Token, { type, source, offset }: Token, hasColon: boolean): SyntaxProblem | undefined {
  const isSecondColon = type === 'map-value-ind' && hasColon && previous.type === 'scalar';
  if (!isSecondColon && !(ENDS_VALUE.test(previous.type ?? '') && STARTS_VALUE.test(type ?? ''))) return undefined;
  const wide = previous.type === 'scalar' ? previous.source.search(/[，、；：]/) : -1;
  if (wide >= 0) return { problem: punctuationHint(previous.source[wide]).trim(), offset: previous.offset + wide };
  if (punctuationHint(source[0])) return { problem: punctuationHint(source[0]).trim(), offset };
  if (!isSecondColon) return missingComma(previous.offset + previous.source.length);
  // In `hp: 200 atk: 5`, YAML takes `200 atk` for one value.
  const words = previous.source.split(/\s/);
  if (words.length === 1) return { problem: 'Put text that holds ": " in quotes.', offset: previous.offset };
  return missingComma(previous.offset + previous.source.slice(0, -words.at(-1)!.length).trimEnd().length);
}

/** An unclosed quote runs on to the end of its block, or to the next text's opening quote. */
function isUnclosedQuote(text: string, { source, offset }: Token, errorOffset: number): boolean {
  if (source.length < 2 || source.at(-1) !== source[0]) return true;
  const end = offset + source.length;
  if (errorOffset < end || /[\s,:\]}，：]/.test(text[end] ?? ' ')) return false;
  return text.slice(offset, endOfLine(text, offset)).split(source[0]).length % 2 === 0;
}

/** The lexer's tokens with their offsets, without spaces and line breaks. */
function* tokensOf(text: string): Generator<Token> {
  let offset = 0;
  let isPlain = false;
  for (const source of new Lexer().lex(text)) {
    const type = isPlain ? 'scalar' : CST.tokenType(source);
    const isMarker: boolean = !isPlain && [CST.SCALAR, CST.DOCUMENT, CST.FLOW_END].includes(source);
    isPlain = isMarker && source === CST.SCALAR;
    if (!isPlain && type !== 'space' && type !== 'newline') yield { type, source, offset };
    if (!isMarker) offset += source.length;
  }
}
