// Lists the nearest enemies or allies in sight, ties to the lowest slot. It reads the index of enemy-index.ts outwards
// from the seeker, and stops at the first line that is further away than the last unit on a full list.
import { atOrAfter, atOrBefore, distance } from './bit-lines.ts';
import { sees, squaredDistance } from './board.ts';
import { firstOfRank, hp, nextOfRank, occupants, sizeOfRank, x, y } from './columns.ts';
import { columnsOf } from './enemy-index.ts';
import { fighterAt } from './fighter.ts';
import { linesPerSheet, lonerRank, rankBits, width } from './settings.ts';
import { finishShortlist, furthestSquared, offer, startShortlist } from './shortlist.ts';

/** Looking at this many units one by one is as fast as starting a search. */
const FEW_UNITS = 16;

let seeker = 0;
/** A search passes over each unit whose rank differs from the seeker's in one of these bits. */
let sharedBits = 0;

/** Writes up to `limit` enemies to `nearby`, and returns how many. `count` is the number of slots in use. */
export function nearestEnemies(slot: i32, limit: i32, count: i32): i32 {
  const rank: i32 = fighterAt(slot).rank;
  const visionSquared = fighterAt(slot).visionSquared;
  seeker = slot;
  startShortlist(limit, visionSquared);
  if (count <= FEW_UNITS + min(limit, 3 * visionSquared) * rankBits) {
    for (let other = 0; other < count; other++) {
      const isEnemy = fighterAt(other).rank !== rank || (rank === lonerRank && other !== slot);
      if (isEnemy && hp[other] > 0) offer(other, squaredDistance(slot, other));
    }
    return finishShortlist();
  }
  if (rank === lonerRank) searchOwnRank(rank);
  for (let bit = 0; bit < rankBits; bit++) {
    // An enemy is taken at the lowest bit in which the two ranks differ, so that it is listed once.
    sharedBits = (1 << bit) - 1;
    searchSide(columnsOf(bit, ~rank >> bit));
  }
  return finishShortlist();
}

export function nearestAllies(slot: i32, limit: i32, count: i32): i32 {
  const rank: i32 = fighterAt(slot).rank;
  const visionSquared = fighterAt(slot).visionSquared;
  if (rank === lonerRank) return 0;
  seeker = slot;
  startShortlist(limit, visionSquared);
  listRanks(count);
  // The index mixes teams, so a search meets about `count / size` units for each ally that it finds.
  const size = sizeOfRank[rank];
  if (size > FEW_UNITS + min(((limit as f64) * count) / size, 3.0 * visionSquared)) {
    searchOwnRank(rank);
  } else {
    for (let other = firstOfRank[rank], left = size; left > 0; other = nextOfRank[other], left--) {
      if (other !== slot && sees(slot, other)) offer(other, squaredDistance(slot, other));
    }
  }
  return finishShortlist();
}

/** The slots below this are in the linked lists of their ranks. It is -1 when the lists are out of date. */
let listed = -1;

/** To be called when units have changed slots. */
export function forgetRanks(): void {
  listed = -1;
}

function listRanks(count: i32): void {
  if (listed < 0) memory.fill(changetype<usize>(sizeOfRank), 0, sizeof<i32>() << rankBits);
  for (let slot = max(listed, 0); slot < count; slot++) {
    const rank = fighterAt(slot).rank;
    nextOfRank[slot] = firstOfRank[rank];
    firstOfRank[rank] = slot;
    sizeOfRank[rank]++;
  }
  listed = count;
}

function searchOwnRank(rank: i32): void {
  sharedBits = (1 << rankBits) - 2;
  searchSide(columnsOf(0, rank));
}

function searchSide(columns: i32): void {
  const rows = columns + linesPerSheet;
  const fromX: i32 = x[seeker];
  const fromY: i32 = y[seeker];
  if (distance(columns, fromX) > distance(rows, fromY)) searchSheet(columns, fromX, fromY, 1, width);
  else searchSheet(rows, fromY, fromX, width, 1);
}

/** Visits the lines that hold anyone, nearest to `home` first. */
function searchSheet(sheet: i32, home: i32, place: i32, cellsPerLine: i32, cellsPerPlace: i32): void {
  let ahead = atOrAfter(sheet, home);
  let behind = atOrBefore(sheet, home - 1);
  while (true) {
    const line = ahead - home <= home - behind ? ahead : behind;
    const gapSquared = (line - home) * (line - home);
    if (gapSquared > furthestSquared) return;
    searchLine(sheet + 1 + line, gapSquared, place, line * cellsPerLine, cellsPerPlace);
    if (line === ahead) ahead = atOrAfter(sheet, line + 1);
    else behind = atOrBefore(sheet, line - 1);
  }
}

/** Offers the units of one line, nearest to `place` first. */
function searchLine(line: i32, gapSquared: i32, place: i32, firstCell: i32, cellsPerPlace: i32): void {
  let ahead = atOrAfter(line, place);
  let behind = atOrBefore(line, place - 1);
  while (true) {
    const at = ahead - place <= place - behind ? ahead : behind;
    const squared = gapSquared + (at - place) * (at - place);
    if (squared > furthestSquared) return;
    const other = occupants[firstCell + at * cellsPerPlace] - 1;
    const isWanted = sharedBits === 0 || ((fighterAt(other).rank ^ fighterAt(seeker).rank) & sharedBits) === 0;
    if (isWanted && other !== seeker) offer(other, squared);
    if (at === ahead) ahead = atOrAfter(line, at + 1);
    else behind = atOrBefore(line, at - 1);
  }
}
