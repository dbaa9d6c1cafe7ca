// The engine's hot path, in AssemblyScript: the board, the nearest-enemy search, the pawn, steps and attacks.
// It allocates nothing. scripts/build-wasm.js compiles it to WebAssembly, and engine/kernel.ts starts it.
export { arrive, checkReach, run } from './actions.ts';
export { canStep, enter, forgetDead, leave, sees } from './board.ts';
export { nearestEnemy } from './enemy-index.ts';
export { brief, dropTarget, enlist, timesBlocked } from './fighter.ts';
export { shuffleTurns } from './shuffle.ts';
export { decideAtOnce, lastRead, playInSequence, runDecided, writeTurns } from './turns.ts';
