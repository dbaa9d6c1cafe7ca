import { printParseErrorCode, visit } from 'jsonc-parser';
import { punctuationHint, quote, shorten, type KeyPath } from './mistake.ts';
import {
  CLOSERS,
  lacksCloser,
  MAX_DEPTH,
  mismatched,
  missingComma,
  neverClosed,
  positionAt,
  TextMistake,
} from './parsed-text.ts';
import type { ParsedText, SyntaxProblem } from './parsed-text.ts';
import { foldKey, isAmbiguousNumber } from './spelling.ts';

const MAX_INDENT = 40;
const OPTIONS = { allowTrailingComma: true };

/** JSON, with the comments and trailing commas that editors let through. It keeps no tree, so 8 MiB stay cheap. */
export function parseJson(text: string): ParsedText {
  return {
    format: 'json',
    data: readData(text),
    locate: (path, inKey) => positionAt(text, offsetOf(text, path, inKey)),
  };
}

function readData(text: string): unknown {
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  const openOffsets: number[] = [];
  let key = '';
  const add = (value: unknown) => {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else Object.defineProperty(parent, key, { value, enumerable: true });
  };
  const begin = (container: (typeof open)[number], offset: number) => {
    add(container);
    openOffsets.push(offset);
    if (open.push(container) > MAX_DEPTH) throw new TextMistake('This is nested too deeply.', positionAt(text, offset));
  };
  // With a closing bracket missing, its container takes the next one, and only the indentation shows the slip.
  let closedTooLate: number | undefined;
  const end = (offset: number) => {
    open.pop();
    // The library also ends a container that the text leaves open, just before it reports that.
    if (offset === text.length) return;
    const start = openOffsets.pop()!;
    if (/\s/.test(text[offset - 1]) && isOutdented(text, start, offset)) closedTooLate ??= start;
  };
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: (offset) => begin({}, offset),
    onArrayBegin: (offset) => begin([], offset),
    onObjectEnd: end,
    onArrayEnd: end,
    onLiteralValue(value, offset, length) {
      // As text, `2.000` reaches the field that can tell whether it is ambiguous.
      const source = text.slice(offset, offset + length);
      add(typeof value === 'number' && isAmbiguousNumber(source) ? source : value);
    },
    onObjectProperty(name, offset) {
      if (Object.hasOwn(open.at(-1)!, name))
        throw new TextMistake(`${quote(name)} is given twice.`, positionAt(text, offset));
      key = name;
    },
    onError(code, offset, length) {
      const slip = explain(
        text,
        printParseErrorCode(code),
        offset,
        length,
        (offset === text.length ? closedTooLate : undefined) ?? openOffsets.at(-1),
      );
      throw new TextMistake(slip.problem, positionAt(text, slip.offset));
    },
  };
  visit(text, visitor, OPTIONS);
  return root[0];
}

/** True if the bracket at `end` starts its line, further left than the line of the bracket at `start`. */
function isOutdented(text: string, start: number, end: number): boolean {
  const indent = /\n([ \t]*)$/.exec(text.slice(Math.max(0, end - MAX_INDENT), end))?.[1];
  if (indent === undefined) return false;
  const lineStart = text.lastIndexOf('\n', start) + 1;
  return /^[ \t]+$/.test(text.slice(lineStart, lineStart + indent.length + 1));
}

/** `openOffset` is that of the innermost open bracket. */
function explain(text: string, code: string, offset: number, length: number, openOffset?: number): SyntaxProblem {
  const found = text.slice(offset, offset + length);
  if (code === 'UnexpectedEndOfString') return neverClosed(text, offset);
  const wide = code === 'InvalidSymbol' ? punctuationHint(found) : '';
  if (wide) return { problem: wide.trim(), offset };
  const closer = openOffset === undefined ? undefined : CLOSERS[text[openOffset]];
  if (/^[\]}]$/.test(found) && found !== closer) return mismatched(text, offset, openOffset);
  if (openOffset !== undefined && (found === '' || lacksCloser(text, openOffset))) return neverClosed(text, openOffset);
  if (code === 'CommaExpected' && found !== ':') return missingComma(text.slice(0, offset).trimEnd().length);
  if (code === 'InvalidSymbol')
    return { problem: `JSON needs double quotes around text, as here: ${shorten(found)}`, offset };
  const words = code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  return { problem: `Not valid JSON: ${words}${found && `, found ${shorten(found)}`}.`, offset };
}

function offsetOf(text: string, path: KeyPath, inKey: boolean): number {
  const wanted = path.map((step) => foldKey(String(step)));
  let deepest = { depth: -1, offset: 0 };
  const isOnPath = (offset: number, here: KeyPath) => {
    const matches = here.every((step, index) => step === path[index] || foldKey(String(step)) === wanted[index]);
    if (matches && here.length > deepest.depth) deepest = { depth: here.length, offset };
    return matches;
  };
  const visitor: Parameters<typeof visit>[1] = {
    // Returning false skips a container. The library notices the container's end only if that has a handler.
    onObjectEnd() {},
    onArrayEnd() {},
    onObjectBegin: (offset, _length, _line, _column, here) => isOnPath(offset, here()),
    onArrayBegin: (offset, _length, _line, _column, here) => isOnPath(offset, here()),
    onLiteralValue: (_value, offset, _length, _line, _column, here) => isOnPath(offset, here()),
    onObjectProperty(name, offset, _length, _line, _column, here) {
      if (inKey && here().length === path.length - 1) isOnPath(offset, [...here(), name]);
    },
  };
  visit(text, visitor, OPTIONS);
  return deepest.offset;
}
