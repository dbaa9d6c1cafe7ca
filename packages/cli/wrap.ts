import wrapAnsi from 'wrap-ansi';
import { print } from './output.ts';

const HANGING_COLUMNS = 2;

/** Breaks a line at its spaces. Every piece keeps the line's indent, and all but the first hang a little further in. */
export function wrapped(line: string, width: number): string[] {
  const indent = Math.min(width >> 1, line.length - line.trimStart().length);
  return wrapAnsi(line, width - indent - HANGING_COLUMNS, { hard: true })
    .split('\n')
    .map((piece, index) => ' '.repeat(index === 0 ? indent : indent + HANGING_COLUMNS) + piece);
}

/** For sentences, which a terminal would break in the middle of a word. A pipe gets whole lines. */
export function printWrapped(lines: readonly string[]): void {
  const { columns } = process.stdout;
  print((columns ? lines.flatMap((line) => wrapped(line, columns)) : lines).join('\n'));
}
