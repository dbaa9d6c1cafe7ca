import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote, shorten, TextMistake, type KeyPath } from './mistake.ts';
import { MAX_DEPTH, positionAt, type ParsedText } from './parsed-text.ts';
import { foldKey } from './spelling.ts';

const OPTIONS = { allowTrailingComma: true };

/** JSON, with the comments and trailing commas that editors let through. It keeps no tree, so 8 MiB stay cheap. */
export function parseJson(text: string): ParsedText {
  return { data: readData(text), locate: (path, inKey) => positionAt(text, offsetOf(text, path, inKey)) };
}

function readData(text: string): unknown {
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = '';
  const add = (value: unknown) => {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else Object.defineProperty(parent, key, { value, enumerable: true });
  };
  const begin = (container: (typeof open)[number], offset: number) => {
    add(container);
    if (open.push(container) > MAX_DEPTH) throw new TextMistake('This is nested too deeply.', positionAt(text, offset));
  };
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: (offset) => begin({}, offset),
    onArrayBegin: (offset) => begin([], offset),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onLiteralValue: add,
    onObjectProperty(name, offset) {
      if (Object.hasOwn(open.at(-1)!, name))
        throw new TextMistake(`${quote(name)} is given twice.`, positionAt(text, offset));
      key = name;
    },
    onError(code, offset, length) {
      const words = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
      const found = length > 0 ? `, found ${shorten(text.slice(offset, offset + length))}` : '';
      throw new TextMistake(`Not valid JSON: ${words.toLowerCase()}${found}.`, positionAt(text, offset));
    },
  };
  visit(text, visitor, OPTIONS);
  return root[0];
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
    // Returning false skips what is inside, up to an end that the library sees only if it has a handler.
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
