import { damaged } from '../damage.ts';
import { createContexts, NUMBER_CONTEXTS, RangeCoder } from './range-coder.ts';

// Nearly every turn is one symbol of this stream: rANS with fixed odds for each chunk, which takes a quarter of the
// time that adaptive bits do.

const ALPHABET = 64;
const ODDS_BITS = 10;
const TOTAL_ODDS = 1 << ODDS_BITS;
/** The state stays in [2^14, 2^30), and moves 16 bits at a time. */
const MIN_STATE = 1 << 14;

export interface CodedSymbols {
  readonly odds: Uint8Array;
  readonly symbols: Uint8Array;
}

/** Codes each symbol's odds out of 1,024, by context. A decoder fills `odds`. */
function codeOdds(coder: RangeCoder, odds: Int32Array): RangeCoder {
  const contexts = createContexts(1 + ALPHABET + NUMBER_CONTEXTS);
  for (let first = 0; first < odds.length; first += ALPHABET) {
    if (!coder.flag(contexts, 0, !coder.decoding && total(odds, first) > 0)) continue;
    for (let symbol = 0, left = TOTAL_ODDS; left > 0; left -= odds[first + symbol++]) {
      const occurs = symbol < ALPHABET && coder.flag(contexts, 1 + symbol, odds[first + symbol] > 0);
      const share = occurs ? 1 + coder.number(contexts, 1 + ALPHABET, odds[first + symbol] - 1) : 0;
      if (symbol === ALPHABET || share > left) throw damaged('the odds of its symbols do not add up');
      odds[first + symbol] = share;
    }
  }
  return coder;
}

function total(counts: Int32Array, first: number): number {
  let sum = 0;
  for (let symbol = 0; symbol < ALPHABET; symbol++) sum += counts[first + symbol];
  return sum;
}

/** Collects a chunk's symbols, since their odds are known only at its end. */
export class SymbolWriter {
  count = 0;
  private symbols = new Uint16Array(1024);

  constructor(private readonly contextCount: number) {}

  /** Makes room for `more` symbols, so that `put` need not. */
  reserve(more: number): void {
    if (this.count + more <= this.symbols.length) return;
    const grown = new Uint16Array(2 * (this.count + more));
    grown.set(this.symbols.subarray(0, this.count));
    this.symbols = grown;
  }

  put(context: number, symbol: number): void {
    this.symbols[this.count++] = context * ALPHABET + symbol;
  }

  finish(): CodedSymbols {
    const symbols = this.symbols.subarray(0, this.count);
    const odds = tally(symbols, this.contextCount);
    const starts = new Int32Array(odds.length);
    for (let first = 0; first < odds.length; first += ALPHABET) {
      if (total(odds, first) === 0) continue;
      scaleToOdds(odds.subarray(first, first + ALPHABET));
      for (let next = first + 1; next < first + ALPHABET; next++) starts[next] = starts[next - 1] + odds[next - 1];
    }
    return { odds: codeOdds(new RangeCoder(), odds).finish(), symbols: encodeBackwards(symbols, odds, starts) };
  }
}

function tally(symbols: Uint16Array, contextCount: number): Int32Array {
  const counts = new Int32Array(contextCount * ALPHABET);
  for (let index = 0; index < symbols.length; index++) counts[symbols[index]]++;
  return counts;
}

/** Each symbol that occurs gets 1, and its share of the rest. The commonest takes what rounding leaves. */
function scaleToOdds(counts: Int32Array): void {
  const sum = total(counts, 0);
  let spare = TOTAL_ODDS;
  let commonest = 0;
  for (let symbol = 0; symbol < ALPHABET; symbol++) {
    if (counts[symbol] > 0) spare--;
    if (counts[symbol] > counts[commonest]) commonest = symbol;
  }
  for (let symbol = 0; symbol < ALPHABET; symbol++) {
    if (counts[symbol] > 0) counts[symbol] = 1 + Math.floor((counts[symbol] * spare) / sum);
  }
  counts[commonest] += TOTAL_ODDS - total(counts, 0);
}

function encodeBackwards(symbols: Uint16Array, odds: Int32Array, starts: Int32Array): Uint8Array {
  const bytes = new Uint8Array(2 * symbols.length + 4);
  let position = bytes.length;
  let state = MIN_STATE;
  for (let index = symbols.length - 1; index >= 0; index--) {
    const share = odds[symbols[index]];
    if (state >> 20 >= share) {
      bytes[--position] = state;
      bytes[--position] = state >> 8;
      state >>= 16;
    }
    const quotient = (state / share) | 0;
    state = (state + Math.imul(quotient, TOTAL_ODDS - share) + starts[symbols[index]]) | 0;
  }
  position -= 4;
  new DataView(bytes.buffer).setInt32(position, state);
  return bytes.subarray(position);
}

export class SymbolReader {
  /** For each context and each of the 1,024 places in its odds, the symbol there. */
  private readonly symbolAt: Uint8Array;
  /** For each context and symbol, its odds above 16 bits that say where they start. */
  private readonly spans: Int32Array;
  private readonly bytes: Uint8Array;
  private state: number;
  private position = 4;

  constructor(contextCount: number, { odds, symbols: bytes }: CodedSymbols) {
    this.bytes = bytes;
    this.spans = new Int32Array(contextCount * ALPHABET);
    this.symbolAt = new Uint8Array(contextCount * TOTAL_ODDS);
    codeOdds(new RangeCoder(odds), this.spans);
    for (let context = 0; context < contextCount; context++) this.index(context);
    this.state = ((bytes[0] << 24) | (bytes[1] << 16) | (bytes[2] << 8) | bytes[3]) & 0x3fffffff;
  }

  take(context: number): number {
    const place = this.state & (TOTAL_ODDS - 1);
    const symbol = this.symbolAt[(context << ODDS_BITS) | place];
    const span = this.spans[context * ALPHABET + symbol];
    const state = (Math.imul(span >> 16, this.state >> ODDS_BITS) + place - (span & 0xffff)) | 0;
    this.state = state < MIN_STATE ? this.refilled(state) : state;
    return symbol;
  }

  private refilled(state: number): number {
    const { bytes, position } = this;
    if (position + 2 > bytes.length) throw damaged('a chunk ends too soon');
    this.position = position + 2;
    return (state << 16) | (bytes[position] << 8) | bytes[position + 1];
  }

  private index(context: number): void {
    for (let symbol = 0, start = 0; symbol < ALPHABET; symbol++) {
      const share = this.spans[context * ALPHABET + symbol];
      if (share === 0) continue;
      this.spans[context * ALPHABET + symbol] = (share << 16) | start;
      this.symbolAt.fill(symbol, context * TOTAL_ODDS + start, context * TOTAL_ODDS + (start += share));
    }
  }
}
