// A mountain is `#`, which in YAML also starts a comment. This file reads unquoted rows as their author drew them.
import { isPair, isScalar, isSeq, visit, type Node, type ParsedNode, type Scalar } from 'yaml';
import { TERRAIN_MARKS } from '../core/grid.ts';
import { positionAt, TextMistake } from './parsed-text.ts';
import { foldKey } from './spelling.ts';
import { endOfLine } from './yaml-errors.ts';

const NOT_TERRAIN = new RegExp(`[^${TERRAIN_MARKS}\\s]`, 'i');

/** Extends the text and the range of each unquoted row over the part that YAML took for a comment. */
export function restoreRows(root: ParsedNode, text: string): void {
  const isRowsKey = (parent: unknown) =>
    isPair(parent) && isScalar(parent.key) && foldKey(String(parent.key.value)) === 'rows';
  visit(root as Node, {
    Scalar(key, node, path) {
      const parent = path.at(-1);
      // A list with an anchor may be used as rows further down.
      const isRow = isSeq(parent)
        ? parent.anchor !== undefined || isRowsKey(path.at(-2))
        : key === 'value' && isRowsKey(parent);
      if (isRow) restoreRow(node as Scalar.Parsed, text);
    },
  });
}

function restoreRow(node: Scalar.Parsed, text: string): void {
  const [start, end] = node.range;
  if ((node.type !== 'PLAIN' && node.type !== 'BLOCK_FOLDED') || NOT_TERRAIN.test(node.source)) return;
  const lines = text.slice(start, end).trim().split('\n').length - (node.type === 'PLAIN' ? 0 : 1);
  if (lines > 1) {
    const problem = 'YAML joins these lines into one row. Write "rows: |" above them, or list the rows in quotes.';
    throw new TextMistake(problem, positionAt(text, start));
  }
  if (node.type !== 'PLAIN' || !/^[ \t]*#/.test(text.slice(end, end + 200))) return;
  const line = text.slice(start, endOfLine(text, end));
  const firstWord = line.search(NOT_TERRAIN);
  // Words after the row are a real comment, which starts at the last # before them.
  const row = (firstWord < 0 ? line : line.slice(0, line.slice(0, firstWord).lastIndexOf(' #') + 1)).trimEnd();
  if (row.length <= end - start) return;
  node.value = node.source = row.trim();
  node.range = [
    start + row.length - node.source.length,
    start + row.length,
    Math.max(node.range[2], start + row.length),
  ];
  node.comment = undefined;
}
