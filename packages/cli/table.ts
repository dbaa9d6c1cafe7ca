import { formatCount, printable } from '../core/text.ts';
import { colors } from './output.ts';

export interface Column<Row> {
  readonly title: string;
  /** Whole numbers get separators. Text is made printable. */
  readonly cell: (row: Row) => string | number;
  /** Default: right for a column of numbers, otherwise left. */
  readonly align?: 'left' | 'right';
  /** Colours a cell once it has been measured. */
  readonly paint?: (text: string, row: Row) => string;
}

const ASCII = /^[ -~]*$/;

/** Lines up rows under their titles, Chinese and emoji included. */
export async function formatTable<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): Promise<string> {
  return [...(await tableLines(columns, () => rows))].join('\n');
}

/** The same line by line, for a table too long to hold. It goes through the rows twice. */
export async function tableLines<Row>(columns: readonly Column<Row>[], rows: () => Iterable<Row>) {
  // Importing string-width takes longer than recording a small match, so plain text does without it.
  let measure: ((text: string) => number) | undefined;
  const widthOf = (text: string) => (ASCII.test(text) ? text.length : measure!(text));
  const widths = columns.map(() => 0);
  const toRight = columns.map(({ align }) => align === 'right');
  function* allValues() {
    yield { values: columns.map(({ title }): string | number => title) };
    for (const row of rows()) yield { row, values: columns.map(({ cell }) => cell(row)) };
  }
  for (const { values } of allValues()) {
    for (const [index, value] of values.entries()) {
      const text = textOf(value);
      if (!measure && !ASCII.test(text)) measure = (await import('string-width')).default;
      widths[index] = Math.max(widths[index], widthOf(text));
      toRight[index] ||= typeof value === 'number' && !columns[index].align;
    }
  }
  function* lines() {
    for (const { row, values } of allValues()) {
      const cells = values.map(textOf).map((text, index) => {
        const gap = ' '.repeat(widths[index] - widthOf(text));
        const painted = row === undefined ? colors.dim(text) : (columns[index].paint?.(text, row) ?? text);
        return toRight[index] ? gap + painted : painted + gap;
      });
      yield cells.join('  ').trimEnd();
    }
  }
  return lines();
}

/** Labelled values, each starting a line. Those that are undefined are left out; the rest must be printable already. */
export function formatFacts(facts: Readonly<Record<string, string | undefined>>): string {
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  const width = Math.max(...known.map(([label]) => label.length));
  const indented = (value: string) => value.replaceAll('\n', `\n${' '.repeat(width + 2)}`);
  return known.map(([label, value]) => `${colors.dim(label.padEnd(width))}  ${indented(value!)}`).join('\n');
}

function textOf(value: string | number): string {
  if (typeof value === 'string') return printable(value);
  return Number.isInteger(value) ? formatCount(value) : String(value);
}
