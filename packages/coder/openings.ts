// Codes the changes that open a round. Births are modelled, since there may be millions. Of any other change only the
// tag is here, and the host keeps the rest in the chunk's extras.
import { height, spawnerCell, width } from './host.ts';
import { STEP_X, STEP_Y, toward } from './predictors.ts';
import { codeBit, codeSigned, codeTree, newContexts, SIGNED_CONTEXTS } from './range-coder.ts';

const END = 0;
const PLACED = 1;
const SPAWNED = 2;

/** The host passes changes in batches of rows: a tag, then a kind (or a spawner), a team, an x and a y. */
const ROW_LENGTH = 5;
const BATCH_ROWS = 1024;
const rows = changetype<StaticArray<i32>>(memory.data(4 * ROW_LENGTH * BATCH_ROWS));

/** The four fields of the last unit placed, and how they differed from those of the one before. */
const placed = changetype<StaticArray<i32>>(memory.data(4 * 4));
const strides = changetype<StaticArray<i32>>(memory.data(4 * 4));
let repeated = 0;
let lastTag = END;
let lastSpawner = -1;

let tagContexts = 0;
let repeatContexts = 0;
let strideContexts = 0;
let spawnerContexts = 0;
let sideContexts = 0;

export function changesAddress(): usize {
  return changetype<usize>(rows);
}

export function startOpenings(): void {
  for (let field = 0; field < 4; field++) placed[field] = strides[field] = 0;
  repeated = 0;
  lastTag = END;
  tagContexts = newContexts(4 * 4);
  repeatContexts = newContexts(2);
  strideContexts = newContexts(4 * SIGNED_CONTEXTS);
  spawnerContexts = newContexts(2 * SIGNED_CONTEXTS);
  sideContexts = newContexts(9 * 8);
}

/** Codes a batch, and returns how many changes it has. Fewer than a full batch means that the opening has ended. */
export function codeChanges(): i32 {
  if (lastTag === END) lastSpawner = -1;
  for (let count = 0; count < BATCH_ROWS; count++) {
    const row = count * ROW_LENGTH;
    lastTag = rows[row] = codeTree(tagContexts + 4 * lastTag, 2, rows[row]);
    if (lastTag === END) return count;
    if (lastTag === PLACED) codePlaced(row + 1);
    else if (lastTag === SPAWNED) codeSpawned(row + 1);
  }
  return BATCH_ROWS;
}

function codePlaced(first: i32): void {
  let repeats = 1;
  for (let field = 0; field < 4; field++) if (rows[first + field] - placed[field] !== strides[field]) repeats = 0;
  repeated = codeBit(repeatContexts + repeated, repeats);
  for (let field = 0; field < 4; field++) {
    const wanted = rows[first + field] - placed[field];
    if (!repeated) strides[field] = codeSigned(strideContexts + field * SIGNED_CONTEXTS, wanted);
    placed[field] += strides[field];
    rows[first + field] = placed[field];
  }
}

/** A spawner's unit stands beside it, most often on the side that faces the middle of the map. */
function codeSpawned(first: i32): void {
  const contexts = spawnerContexts + i32(lastSpawner >= 0) * SIGNED_CONTEXTS;
  const expected = lastSpawner + 1;
  lastSpawner = rows[first] = expected + codeSigned(contexts, rows[first] - expected);
  const cell = spawnerCell(lastSpawner);
  const x = cell % width;
  const y = cell / width;
  const inward = toward(width - 1 - 2 * x, height - 1 - 2 * y);
  const side = codeTree(sideContexts + 8 * inward, 3, toward(rows[first + 2] - x, rows[first + 3] - y));
  rows[first + 2] = x + STEP_X[side];
  rows[first + 3] = y + STEP_Y[side];
}
