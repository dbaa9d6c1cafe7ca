// The engine's hot path, in AssemblyScript: the board, the searches for units and paths, the pawn, steps and attacks.
// It allocates nothing. scripts/build-wasm.js compiles it to WebAssembly, and engine/kernel.ts starts it.
export { arrive, checkReach, run } from './actions.ts';
export { canStep, enter, forgetDead, leave, sees } from './board.ts';
export { nearestEnemy } from './enemy-index.ts';
export { brief, enlist, forgetPast, timesBlocked } from './fighter.ts';
export { forgetRanks, nearestAllies, nearestEnemies } from './nearby.ts';
export { cellsSearched, findPath, pathCost } from './paths.ts';
export { decideAtOnce, lastRead, playInSequence, runDecided, shuffleTurns, writeTurns } from './turns.ts';
