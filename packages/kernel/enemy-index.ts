// Finds the nearest enemy exactly, without ever looking at a teammate.
//
// Each team has a rank, and each bit of the rank divides the units into two sides. Whoever is on the other side of any
// bit is an enemy, so two teams need one search and 1,000 teams ten. A side is kept on two sheets: as columns of bits
// and as rows. A search sweeps outwards over one sheet, takes the nearest unit of each line, and ends at the first line
// that is further than the best so far.
import { add, distance, has, remove } from './bit-lines.ts';
import { lineFirst, lineLast, occupants, x, y } from './columns.ts';
import { fighterAt } from './fighter.ts';
import { lonerRank, linesPerSheet, rankBits, width } from './settings.ts';

const NOBODY = i32.MAX_VALUE;

/** The search in hand. */
let bestOccupant = NOBODY;
let bestSquared = 0;

/** A sheet is named by its first line, which says which of the lines after it hold anyone. */
export function columnsOf(bit: i32, side: i32): i32 {
  return (2 * bit + (side & 1)) * 2 * linesPerSheet;
}

export function addToIndex(rank: i32, atX: i32, atY: i32): void {
  for (let bit = 0; bit < rankBits; bit++) {
    const columns = columnsOf(bit, rank >> bit);
    const rows = columns + linesPerSheet;
    if (add(columns + 1 + atX, atY)) add(columns, atX);
    if (add(rows + 1 + atY, atX)) add(rows, atY);
  }
}

export function removeFromIndex(rank: i32, atX: i32, atY: i32): void {
  for (let bit = 0; bit < rankBits; bit++) {
    const columns = columnsOf(bit, rank >> bit);
    const rows = columns + linesPerSheet;
    if (remove(columns + 1 + atX, atY)) remove(columns, atX);
    if (remove(rows + 1 + atY, atX)) remove(rows, atY);
  }
}

/** The slot of the nearest enemy in sight, ties to the lowest; or -1. */
export function nearestEnemy(slot: i32): i32 {
  const rank: i32 = fighterAt(slot).rank;
  bestOccupant = NOBODY;
  bestSquared = fighterAt(slot).visionSquared;
  if (rank === lonerRank) {
    // A loner's own side holds enemies too, so it steps out and searches that as well.
    removeFromIndex(rank, x[slot], y[slot]);
    search(columnsOf(0, rank), x[slot], y[slot]);
    addToIndex(rank, x[slot], y[slot]);
  }
  for (let bit = 0; bit < rankBits; bit++) search(columnsOf(bit, ~rank >> bit), x[slot], y[slot]);
  return bestOccupant === NOBODY ? -1 : bestOccupant - 1;
}

/** Takes the sheet with the wider empty gap: its lines run along the front, so few of them are in reach. */
function search(columns: i32, fromX: i32, fromY: i32): void {
  const rows = columns + linesPerSheet;
  const gapInX = distance(columns, fromX);
  const gapInY = distance(rows, fromY);
  if (gapInX >= gapInY) sweep(columns, gapInX, fromX, fromY, 1, width);
  else sweep(rows, gapInY, fromY, fromX, width, 1);
}

function sweep(sheet: i32, gap: i32, home: i32, place: i32, cellsPerLine: i32, cellsPerPlace: i32): void {
  const reachBack = home - lineFirst[sheet];
  const reachOn = lineLast[sheet] - home;
  for (; gap <= max(reachBack, reachOn) && gap * gap <= bestSquared; gap++) {
    if (gap <= reachOn) visit(sheet + 1 + home + gap, gap, place, (home + gap) * cellsPerLine, cellsPerPlace);
    if (gap <= reachBack) visit(sheet + 1 + home - gap, gap, place, (home - gap) * cellsPerLine, cellsPerPlace);
  }
}

function visit(line: i32, gap: i32, place: i32, firstCell: i32, cellsPerPlace: i32): void {
  const along = distance(line, place);
  const squared = gap * gap + along * along;
  if (squared > bestSquared) return;
  if (squared < bestSquared) bestOccupant = NOBODY;
  bestSquared = squared;
  if (has(line, place + along))
    bestOccupant = min(bestOccupant, occupants[firstCell + (place + along) * cellsPerPlace]);
  if (has(line, place - along))
    bestOccupant = min(bestOccupant, occupants[firstCell + (place - along) * cellsPerPlace]);
}
