// Nearly every turn is one symbol of this stream: rANS with fixed odds for each chunk, which takes a quarter of the
// time that adaptive bits do. The encoder collects a chunk's symbols first, since their odds are known only at its end.
import { BAD_ODDS, ENDS_TOO_SOON, refuse } from './host.ts';
import { codeFlag, codeNumber, newContexts, NUMBER_CONTEXTS, releaseContexts, startRange } from './range-coder.ts';

/** Where each family of tables starts. */
export const TURN_TABLES = 0;
export const OFFSET_TABLES = TURN_TABLES + 64;
export const VEER_TABLES = OFFSET_TABLES + 8;
export const LATE_RESULT_TABLES = VEER_TABLES + 9;
const TABLES = LATE_RESULT_TABLES + 5;

const ALPHABET = 64;
const ENTRIES = TABLES * ALPHABET;
const ODDS_BITS = 10;
const TOTAL_ODDS = 1 << ODDS_BITS;
/** The state stays in [2^14, 2^30), and moves 16 bits at a time. */
const MIN_STATE = 1 << 14;
const STATE_BYTES = 4;

/** By entry, which is 64 × table + symbol: the symbol's share of 1,024, and the sum of the shares before it. */
const shares = changetype<StaticArray<i32>>(memory.data(4 * ENTRIES));
const starts = changetype<StaticArray<i32>>(memory.data(4 * ENTRIES));
/** For the decoder: the symbol at each of a table's 1,024 places. */
const symbolAt = changetype<StaticArray<u8>>(memory.data(DECODING ? TABLES * TOTAL_ODDS : 1));

/** The decoder's stream. The encoder lists its entries here, after room for the state, and then codes them in place. */
let capacity = 1024;
let buffer = heap.alloc(capacity);
let position = STATE_BYTES;
let end = 0;
let state = 0;

/** Returns where the host is to put the next stream to decode. */
export function reserveSymbols(sizeBytes: i32): usize {
  // The decoder looks two bytes ahead.
  if (sizeBytes + 2 > capacity) buffer = heap.alloc((capacity = max(sizeBytes + 2, 2 * capacity)));
  end = sizeBytes;
  return buffer;
}

/** Makes room for the encoder to take this many more symbols. */
export function expectSymbols(count: i32): void {
  if (position + 2 * count > capacity) buffer = heap.realloc(buffer, (capacity = 2 * (position + 2 * count)));
}

export function codeSymbol(table: i32, symbol: i32): i32 {
  if (!DECODING) {
    store<u16>(buffer + position, table * ALPHABET + symbol);
    position += 2;
    return symbol;
  }
  const place = state & (TOTAL_ODDS - 1);
  symbol = symbolAt[(table << ODDS_BITS) | place];
  const share = shares[table * ALPHABET + symbol];
  state = share * (state >> ODDS_BITS) + place - starts[table * ALPHABET + symbol];
  // Whether the state needs two more bytes is hard to foresee, so they are read anyway, and selected without a branch.
  const runsLow = state < MIN_STATE;
  state = select(
    (state << 16) | (i32(load<u8>(buffer + position)) << 8) | load<u8>(buffer + position, 1),
    state,
    runsLow,
  );
  position += 2 * i32(runsLow);
  if (share === 0 || position > end) refuse(share === 0 ? BAD_ODDS : ENDS_TOO_SOON);
  return symbol;
}

/** Reads the odds from the range coder's stream, and readies the decoder for the chunk's first symbol. */
export function startSymbols(): void {
  position = STATE_BYTES;
  if (!DECODING) return;
  codeOdds();
  if (end < STATE_BYTES) refuse(ENDS_TOO_SOON);
  state = bswap(load<i32>(buffer)) & 0x3fffffff;
}

/** Writes the odds to a new stream of the range coder, and codes the chunk's symbols with them. */
export function finishSymbols(): void {
  memory.fill(changetype<usize>(shares), 0, 4 * ENTRIES);
  end = position;
  for (let at = STATE_BYTES; at < end; at += 2) shares[load<u16>(buffer + at)]++;
  for (let first = 0; first < ENTRIES; first += ALPHABET) scaleToShares(first);
  codeOdds();
  encodeBackwards();
}

export function symbolsAddress(): usize {
  return buffer + position;
}

export function symbolsBytes(): i32 {
  return end - position;
}

function codeOdds(): void {
  startRange();
  if (DECODING) {
    memory.fill(changetype<usize>(shares), 0, 4 * ENTRIES);
    memory.fill(changetype<usize>(starts), 0, 4 * ENTRIES);
  }
  releaseContexts();
  const used = newContexts(1);
  const occurs = newContexts(ALPHABET);
  const sizes = newContexts(NUMBER_CONTEXTS);
  for (let table = 0; table < TABLES; table++) {
    if (!codeFlag(used, !DECODING && sumOfTable(table * ALPHABET) > 0)) continue;
    for (let symbol = 0, start = 0; start < TOTAL_ODDS; symbol++) {
      if (symbol === ALPHABET) refuse(BAD_ODDS);
      const entry = table * ALPHABET + symbol;
      if (!codeFlag(occurs + symbol, shares[entry] > 0)) continue;
      const extra = codeNumber(sizes, shares[entry] - 1);
      if (extra >= TOTAL_ODDS - start) refuse(BAD_ODDS);
      shares[entry] = 1 + extra;
      starts[entry] = start;
      if (DECODING) memory.fill(changetype<usize>(symbolAt) + table * TOTAL_ODDS + start, u8(symbol), 1 + extra);
      start += 1 + extra;
    }
  }
}

function sumOfTable(first: i32): i32 {
  let sum = 0;
  for (let entry = first; entry < first + ALPHABET; entry++) sum += shares[entry];
  return sum;
}

/** Turns a table's counts into shares. Each symbol that occurs gets 1 and its part of the rest. */
function scaleToShares(first: i32): void {
  const sum = sumOfTable(first);
  if (sum === 0) return;
  let spare = TOTAL_ODDS;
  let commonest = first;
  for (let entry = first; entry < first + ALPHABET; entry++) {
    if (shares[entry] > 0) spare--;
    if (shares[entry] > shares[commonest]) commonest = entry;
  }
  for (let entry = first; entry < first + ALPHABET; entry++) {
    if (shares[entry] > 0) shares[entry] = 1 + i32((i64(shares[entry]) * spare) / sum);
  }
  // The commonest symbol takes what rounding leaves.
  shares[commonest] += TOTAL_ODDS - sumOfTable(first);
}

/** An entry takes two bytes and gives at most two, so the output never overtakes the entries still to be read. */
function encodeBackwards(): void {
  const first = buffer + STATE_BYTES;
  let output = buffer + end;
  let coded: u32 = MIN_STATE;
  for (let at = output - 2; at >= first; at -= 2) {
    const entry = load<u16>(at);
    const share = u32(shares[entry]);
    // These two bytes count only if the state overflows. Writing them anyway spares a branch that is hard to foresee.
    store<u16>(output - 2, bswap(u16(coded)));
    const overflows = u32(coded >> 20 >= share);
    output -= 2 * overflows;
    coded >>= 16 * overflows;
    coded += (coded / share) * (TOTAL_ODDS - share) + starts[entry];
  }
  store<u32>(output - STATE_BYTES, bswap(coded));
  position = i32(output - first);
}
