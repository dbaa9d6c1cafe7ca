import { need } from './arithmetic.ts';
import { Context, RangeDecoder } from './range-decoder.ts';

const TABLES = 86;

/** For each table, the symbol at each of its 1,024 places. A table that is not used is empty. */
function readTables(odds: Uint8Array) {
  const decoder = new RangeDecoder(odds);
  const contexts = new Context();
  return Array.from({ length: TABLES }, () => {
    const places: { symbol: number; start: number; share: number }[] = [];
    if (!decoder.bit(contexts.of('used'))) return places;
    for (let symbol = 0; places.length < 1024; symbol++) {
      const share = decoder.bit(contexts.of('occurs').of(symbol)) ? 1 + decoder.number(contexts.of('shares')) : 0;
      need(symbol < 64 && places.length + share <= 1024, 'the shares of a table do not add up');
      places.push(...Array(share).fill({ symbol, start: places.length, share }));
    }
    return places;
  });
}

/** Gives the function `symbol(table)` of a chunk. */
export function symbolsOf({ odds, symbols }) {
  const tables = readTables(odds);
  const bytes = Buffer.from(symbols);
  let state = bytes.readUInt32BE(0);
  let position = 4;
  return (table: number): number => {
    const place = state % 1024;
    need(tables[table].length > 0, 'a table that is not used is read');
    const { symbol, start, share } = tables[table][place];
    state = share * (state >>> 10) + place - start;
    if (state < 2 ** 14) {
      state = 65536 * state + bytes.readUInt16BE(position);
      position += 2;
    }
    return symbol;
  };
}
