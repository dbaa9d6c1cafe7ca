// The engine's hot path, in AssemblyScript: the board, the nearest-enemy search, the pawn, steps and attacks.
// It allocates nothing. scripts/build-kernel.js compiles it to WebAssembly, and engine/kernel.ts starts it.
export { arrive, checkReach, intend, run } from './actions';
export { areWithin, canStep, enter, forgetDead, leave, sees } from './board';
export { nearestEnemy } from './enemy-index';
export { decideAtOnce, playInSequence, runDecided } from './turns';
