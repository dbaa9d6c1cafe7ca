import stringWidth from 'string-width';
import type { Column, Table } from '../../../batch/tables.ts';
import { inTeamColor } from '../../match-summary.ts';
import { formatTable } from '../../table.ts';

/** Columns that do not fit in `width` go on in another table below, which names the rows again. */
export async function formatToFit<Row>({ columns, rows, keyColumns }: Table<Row>, width: number): Promise<string> {
  const format = (part: readonly Column<Row>[]) =>
    formatTable([...columns.slice(0, keyColumns), ...part].map(painted), rows);
  const fits = (table: string) => table.split('\n').every((line) => stringWidth(line) <= width);
  const parts: Column<Row>[][] = [];
  for (const column of columns.slice(keyColumns)) {
    const last = parts.at(-1);
    if (last && fits(await format([...last, column]))) last.push(column);
    else parts.push([column]);
  }
  return (await Promise.all(parts.map(format))).join('\n\n');
}

function painted<Row>({ teamOf, ...column }: Column<Row>) {
  return { ...column, paint: teamOf && ((text: string, row: Row) => inTeamColor(text, teamOf(row))) };
}
