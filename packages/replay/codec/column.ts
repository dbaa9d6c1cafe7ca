import { damaged } from '../damage.ts';
import { createContexts, NUMBER_CONTEXTS, SIGNED_CONTEXTS, type RangeCoder } from './range-coder.ts';

const STEPS = 0;
const RUNS = STEPS + 3 * SIGNED_CONTEXTS;

/** Codes how far each value is from its guess. A decoder fills `column`. */
export function codeColumn(coder: RangeCoder, column: Int32Array | Uint16Array | Uint8Array, guesses?: Int32Array) {
  if (column.length === 0) return;
  // A copy gives the loops one type of array, so that each is compiled once.
  const misses = new Int32Array(column);
  if (guesses && !coder.decoding) addTimes(misses, guesses, -1);
  codeRuns(coder, createContexts(RUNS + 2 * NUMBER_CONTEXTS), misses);
  if (!coder.decoding) return;
  if (guesses) addTimes(misses, guesses, 1);
  column.set(misses);
}

function addTimes(sums: Int32Array, terms: Int32Array, factor: number): void {
  for (let slot = 0; slot < sums.length; slot++) sums[slot] += Math.imul(terms[slot], factor);
}

/** Each run of equal values is a step from the run before, then a length. */
function codeRuns(coder: RangeCoder, contexts: Int32Array, values: Int32Array): void {
  for (let start = 0, value = 0, step = 0; start < values.length;) {
    const repeats = coder.decoding ? 0 : endOfRun(values, start) - start - 1;
    const context = value === 0 ? 0 : step < 0 ? 1 : 2;
    step = coder.signed(contexts, STEPS + context * SIGNED_CONTEXTS, (values[start] - value) | 0);
    value = (value + step) | 0;
    const end = start + 1 + coder.number(contexts, RUNS + (value === 0 ? 0 : NUMBER_CONTEXTS), repeats);
    if (end > values.length) throw damaged('a column is longer than its frame');
    if (coder.decoding) values.fill(value, start, end);
    start = end;
  }
}

export function runsOf(values: Int32Array): { value: number; start: number; end: number }[] {
  const runs = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    end = endOfRun(values, start);
    runs.push({ value: values[start], start, end });
  }
  return runs;
}

function endOfRun(values: Int32Array, start: number): number {
  let end = start + 1;
  while (end < values.length && values[end] === values[start]) end++;
  return end;
}

const realBits = new DataView(new ArrayBuffer(8));

/** Codes a column that says which values miss their guess, and then those in full. */
export function codeReals(coder: RangeCoder, column: Float64Array, guesses: Float64Array): void {
  const misses = new Uint8Array(column.length);
  if (coder.decoding) column.set(guesses);
  else markMisses(misses, column, guesses);
  codeColumn(coder, misses);
  for (let slot = nextMiss(misses, 0); slot < misses.length; slot = nextMiss(misses, slot + 1)) {
    realBits.setFloat64(0, column[slot]);
    for (const offset of [0, 4]) realBits.setInt32(offset, coder.raw(32, realBits.getInt32(offset)));
    column[slot] = realBits.getFloat64(0);
  }
}

function markMisses(misses: Uint8Array, column: Float64Array, guesses: Float64Array): void {
  for (let slot = 0; slot < misses.length; slot++) misses[slot] = +(column[slot] !== guesses[slot]);
}

function nextMiss(misses: Uint8Array, slot: number): number {
  while (slot < misses.length && misses[slot] === 0) slot++;
  return slot;
}
