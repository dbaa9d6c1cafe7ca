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
  const values = columns.map(({ cell }) => rows.map((row) => cell(row)));
  const texts = columns.map(({ title }, index) => [printable(title), ...values[index].map(textOf)]);
  const widthOf = await measurerFor(texts.flat());
  const padded = columns.map(({ align, paint }, index) => {
    const width = texts[index].reduce((widest, text) => Math.max(widest, widthOf(text)), 0);
    const toRight = align ? align === 'right' : values[index].some((value) => typeof value === 'number');
    return texts[index].map((text, line) => {
      const gap = ' '.repeat(width - widthOf(text));
      const painted = line === 0 ? colors.dim(text) : (paint?.(text, rows[line - 1]) ?? text);
      return toRight ? gap + painted : painted + gap;
    });
  });
  const lineAt = (line: number) => padded.map((column) => column[line]).join('  ');
  return padded[0].map((_, line) => lineAt(line).trimEnd()).join('\n');
}

/** Labelled values, one a line. Those that are undefined are left out; the rest must be printable already. */
export function formatFacts(facts: Readonly<Record<string, string | undefined>>): string {
  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  const width = Math.max(...known.map(([label]) => label.length));
  return known.map(([label, value]) => `${colors.dim(label.padEnd(width))}  ${value}`).join('\n');
}

function textOf(value: string | number): string {
  if (typeof value === 'string') return printable(value);
  return Number.isInteger(value) ? formatCount(value) : String(value);
}

/** Importing string-width takes longer than recording a small match, so plain text does without it. */
async function measurerFor(texts: readonly string[]): Promise<(text: string) => number> {
  return texts.every((text) => ASCII.test(text)) ? (text) => text.length : (await import('string-width')).default;
}
