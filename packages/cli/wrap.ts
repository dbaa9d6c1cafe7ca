import { wrapLine } from '../words/wrap.ts';
import { print } from './output.ts';

const HANGING_COLUMNS = 2;

export function wrapped(line: string, width: number): string[] {
  return wrapLine(line, width, HANGING_COLUMNS);
}

/** For sentences, which a terminal would break in the middle of a word. A pipe gets whole lines. */
export function printWrapped(lines: readonly string[]): void {
  const { columns } = process.stdout;
  print((columns ? lines.flatMap((line) => wrapped(line, columns)) : lines).join('\n'));
}
