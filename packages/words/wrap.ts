import wrapAnsi from 'wrap-ansi';

/** Breaks a line between words. Every piece keeps the line's indent, and all but the first go `hanging` further in. */
export function wrapLine(line: string, columns: number, hanging = 0): string[] {
  const indent = Math.min(line.length - line.trimStart().length, columns >> 2);
  return wrapAnsi(line.trimStart(), Math.max(2, columns - indent - hanging), { hard: true })
    .split('\n')
    .map((piece, index) => ' '.repeat(index === 0 ? indent : indent + hanging) + piece);
}
