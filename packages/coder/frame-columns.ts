// Codes one column of a frame as each value's difference from a guess, in runs. Each column has new contexts.
import { guesses, realGuesses, reals, values } from './columns.ts';
import { COLUMN_TOO_LONG, refuse } from './host.ts';
import { codeNumber, codeRaw, codeSigned, newContexts, releaseContexts } from './range-coder.ts';
import { NUMBER_CONTEXTS, SIGNED_CONTEXTS } from './range-coder.ts';

/** Guesses that each value is its own index. */
export function guessSlots(count: i32): void {
  for (let slot = 0; slot < count; slot++) guesses[slot] = slot;
}

/** Codes `values` against `guesses`, or against 0. The encoder leaves the differences in `values`. */
export function codeColumn(count: i32, hasGuesses: bool): void {
  if (hasGuesses && !DECODING) for (let slot = 0; slot < count; slot++) values[slot] -= guesses[slot];
  codeRuns(count);
  if (hasGuesses && DECODING) for (let slot = 0; slot < count; slot++) values[slot] += guesses[slot];
}

/** Codes a column that says which `reals` differ from `realGuesses`, and then those in full. */
export function codeRealColumn(count: i32): void {
  if (!DECODING) for (let slot = 0; slot < count; slot++) values[slot] = i32(reals[slot] !== realGuesses[slot]);
  codeRuns(count);
  for (let slot = 0; slot < count; slot++) reals[slot] = values[slot] === 0 ? realGuesses[slot] : codeReal(reals[slot]);
}

/** The index after the run of equal `values` that begins at `start`. */
export function endOfRun(start: i32, count: i32): i32 {
  let end = start + 1;
  while (end < count && values[end] === values[start]) end++;
  return end;
}

/** Each run of equal values is a step from the run before, then a length. */
function codeRuns(count: i32): void {
  if (count === 0) return;
  const stepContexts = newContexts(3 * SIGNED_CONTEXTS);
  const lengthContexts = newContexts(2 * NUMBER_CONTEXTS);
  for (let start = 0, value = 0, step = 0; start < count;) {
    const family = select(0, select(1, 2, step < 0), value === 0);
    step = codeSigned(stepContexts + family * SIGNED_CONTEXTS, values[start] - value);
    value += step;
    const wanted = DECODING ? 0 : endOfRun(start, count) - start - 1;
    const repeats = codeNumber(lengthContexts + i32(value !== 0) * NUMBER_CONTEXTS, wanted);
    if (repeats >= count - start) refuse(COLUMN_TOO_LONG);
    if (DECODING) for (let slot = start; slot <= start + repeats; slot++) values[slot] = value;
    start += 1 + repeats;
  }
  releaseContexts(stepContexts);
}

function codeReal(value: f64): f64 {
  const bits = reinterpret<u64>(value);
  const high = u32(codeRaw(32, i32(bits >> 32)));
  const low = u32(codeRaw(32, i32(bits)));
  return reinterpret<f64>((u64(high) << 32) | u64(low));
}
