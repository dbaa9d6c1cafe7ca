// The coded streams of format 1, in AssemblyScript: see docs/format-coding.md. Each `code…` function runs both ways. It
// takes the value to write and returns the value that the stream holds, and the decoder ignores the value that it is given.
// scripts/build-wasm.js compiles this to WebAssembly, and replay/codec/coder.ts drives it.
import { reserveColumns } from './columns.ts';
import { startIrregularTurns } from './irregular-turns.ts';
import { startOpenings } from './openings.ts';
import { codeFlag, newContexts, releaseContexts, startRange } from './range-coder.ts';
import { startTargets } from './targets.ts';
import { clearField, forgetUnits, reserveUnits } from './units.ts';

export { codeColumn, codeRealColumn, endOfRun, guessSlots } from './frame-columns.ts';
export { changesAddress, codeChanges } from './openings.ts';
export { codeRaw, finishRange, rangeAddress, rangeBytes, reserveRange } from './range-coder.ts';
export { finishSymbols, reserveSymbols, startSymbols, symbolsAddress, symbolsBytes } from './symbols.ts';
export { aimsAtUnborn, codeTurns } from './turns.ts';
export { dropUnits, forgetUnits } from './units.ts';

let hasRestContext = 0;

/** Codes whether a round has more than an opening and turns. */
export function codeHasRest(hasRest: bool): bool {
  return codeFlag(hasRestContext, hasRest);
}

/** Makes room for this many rows. The columns move, and lose their contents. */
export function reserveRows(rows: i32): void {
  reserveColumns(rows);
  reserveUnits(rows);
}

/** Follows `startSymbols`. The decoder's `coded` stream must be in place. */
export function startChunk(): void {
  // Damage may have ended the last chunk in the middle of a round.
  clearField();
  forgetUnits();
  releaseContexts();
  hasRestContext = newContexts(1);
  startOpenings();
  startTargets();
  startIrregularTurns();
  startRange();
}
