import { conditionError } from './mistakes.ts';

export interface Token {
  readonly kind: 'number' | 'text' | 'word' | 'symbol' | 'end';
  /** Text is without its quotes. A keyword is in lower case, and `&&` and the like become their keyword. */
  readonly text: string;
  readonly column: number;
}

const PATTERNS = [
  ['number', /(-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?|-?Infinity|NaN)(?![\p{L}\p{N}_.])/iuy],
  ['text', /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|“[^”]*”|‘[^’]*’/suy],
  ['word', /[\p{L}_][\p{L}\p{M}\p{N}_]*(\.[\p{L}\p{M}\p{N}_]+)?/uy],
  ['symbol', /[=!]={1,2}|<>|[<>]=?|&&|\|\||[=!()]/y],
] as const;

/** The operators of JavaScript and SQL are accepted too. */
const SYNONYMS = new Map(
  Object.entries({ '=': '==', '===': '==', '!==': '!=', '<>': '!=', '&&': 'and', '||': 'or', '!': 'not' }),
);

const HINTS = [
  ['+-*/%', 'hint.arithmetic'],
  ['#', 'hint.id'],
  ['[', 'hint.cell'],
] as const;

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let offset = 0; offset < source.length;) {
    if (/\s/.test(source[offset])) {
      offset++;
      continue;
    }
    const [kind, typed] = matchAt(source, offset);
    tokens.push({ ...interpret(kind, typed), column: offset + 1 });
    offset += typed.length;
  }
  return [...tokens, { kind: 'end', text: '', column: source.length + 1 }];
}

function matchAt(source: string, offset: number): [Token['kind'], string] {
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = offset;
    const match = pattern.exec(source);
    if (match) return [kind, match[0]];
  }
  const [mark] = source.slice(offset);
  if (`"'“‘`.includes(mark)) throw conditionError(offset + 1, ['open-quote']);
  if (/\d/.test(mark)) throw conditionError(offset + 1, ['bad-number']);
  const [, hint] = HINTS.find(([marks]) => marks.includes(mark)) ?? [];
  throw conditionError(offset + 1, ['unexpected', { mark }], hint && [hint]);
}

function interpret(kind: Token['kind'], typed: string): Omit<Token, 'column'> {
  if (kind === 'text') return { kind, text: typed.slice(1, -1).replace(/\\(["'\\])/g, '$1') };
  if (kind === 'number') return { kind, text: typed.replace(/infinity/i, 'Infinity') };
  if (/^(and|or|not)$/i.test(typed)) return { kind: 'symbol', text: typed.toLowerCase() };
  return { kind, text: SYNONYMS.get(typed) ?? typed };
}
