// Flat, typed tables as CSV and as Parquet. Both stream, so a table may be larger than the memory.
import type { SchemaElement } from 'hyparquet-writer';
import { printable } from '../core/text.ts';

/** Null and undefined are both an empty cell. */
export type Cell = string | number | boolean | null | undefined;

export interface Column {
  readonly name: string;
  readonly type: 'int32' | 'int64' | 'double' | 'boolean' | 'text';
}

export interface Table {
  readonly columns: readonly Column[];
  /** The rows in batches, since awaiting each row would take longer than writing it. A row has a cell for each column. */
  readonly batches: AsyncIterable<Iterable<readonly Cell[]>>;
}

/** Text is handed on in pieces of about this length. */
export const PIECE_CHARACTERS = 1 << 16;
/**
 * A Parquet row group is held in memory until it is full, and the footer holds a record of every group until the end.
 * So the first is small, which suits a small table, and the rest are large, so that a long table has few.
 */
const FIRST_GROUP_CELLS = 1_000_000;
const LATER_GROUP_CELLS = 2_000_000;

const PARQUET_TYPES: Record<Column['type'], Omit<SchemaElement, 'name'>> = {
  int32: { type: 'INT32' },
  int64: { type: 'INT64' },
  double: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
};

/** One row of CSV, with its line break. */
export function csvLine(cells: readonly Cell[]): string {
  let line = '';
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (index > 0) line += ',';
    if (cell !== undefined && cell !== null) line += typeof cell === 'string' ? csvText(cell) : cell;
  }
  return `${line}\n`;
}

/** A spreadsheet runs a cell that opens like a formula, and in many locales it starts a new cell at a semicolon. */
function csvText(text: string): string {
  // Plain words and negative numbers, such as a seed of -5, are safe as they are.
  if (/^(\w[\w./ -]*|-\d+(\.\d+)?)$/.test(text)) return text;
  const inert = printable(text).replace(/(^|;)(?=[\s"]*[-=+@－＝＋＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** The table as pieces of text that end on whole lines. */
export async function* csvPieces({ columns, batches }: Table): AsyncGenerator<string> {
  // DuckDB takes a file to have no quotes if its first 20,480 rows have none, and then splits a later quoted cell. So
  // the heading quotes every name that is not a plain word, as SQL does.
  const titleOf = ({ name }: Column) => (/^\w+$/.test(name) ? name : csvText(name).replace(/^[^"].*/s, '"$&"'));
  let piece = `${columns.map(titleOf).join()}\n`;
  for await (const rows of batches) {
    for (const row of rows) {
      piece += csvLine(row);
      if (piece.length < PIECE_CHARACTERS) continue;
      yield piece;
      piece = '';
    }
  }
  if (piece) yield piece;
}

/** The table as the pieces of a Parquet file, one row group at a time. */
export async function* parquetPieces({ columns, batches }: Table): AsyncGenerator<Uint8Array> {
  const { ByteWriter, ParquetWriter } = await import('hyparquet-writer');
  const schema: SchemaElement[] = [
    { name: 'root', num_children: columns.length },
    ...columns.map(({ name, type }) => ({ name, repetition_type: 'OPTIONAL' as const, ...PARQUET_TYPES[type] })),
  ];
  const buffer = new ByteWriter();
  const writer = new ParquetWriter({ writer: buffer, schema });
  const takeBytes = () => {
    const bytes = buffer.getBytes().slice();
    buffer.index = 0;
    return bytes;
  };

  let groupRows = Math.ceil(FIRST_GROUP_CELLS / columns.length);
  const group = columns.map(() => Array.from<Cell>({ length: groupRows }));
  let heldRows = 0;
  const writeGroup = async () => {
    const columnData = columns.map(({ name, type }, index) => {
      const cells = heldRows === group[index].length ? group[index] : group[index].slice(0, heldRows);
      const data = type === 'int64' ? cells.map((cell) => (typeof cell === 'number' ? BigInt(cell) : null)) : cells;
      // A minimum and a maximum leave NaN out, so a reader that trusts them would skip rows that hold it.
      return { name, data, offsetIndex: false, statistics: type !== 'double' };
    });
    await writer.write({ columnData, rowGroupSize: heldRows });
    heldRows = 0;
  };

  for await (const rows of batches) {
    for (const row of rows) {
      for (let index = 0; index < group.length; index++) group[index][heldRows] = row[index];
      if (++heldRows < groupRows) continue;
      await writeGroup();
      groupRows = Math.ceil(LATER_GROUP_CELLS / columns.length);
      yield takeBytes();
    }
  }
  if (heldRows > 0) await writeGroup();
  await writer.finish();
  yield takeBytes();
}
