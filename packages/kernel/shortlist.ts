// Keeps the nearest of the units that are offered. An entry has the squared distance in its high half and the slot in
// its low half, so entries sort by distance and then by slot.
import { nearby, nearbyScratch } from './columns.ts';

/** A list up to this long is kept in order as it grows. A longer one is sorted when it has twice its room. */
const LONGEST_INSERTION = 16;

/** No unit further away than this can get on the list. */
export let furthestSquared = 0;
let room = 0;
let size = 0;

/** `limit` must be at least 1. */
export function startShortlist(limit: i32, visionSquared: i32): void {
  room = limit;
  size = 0;
  furthestSquared = visionSquared;
}

export function offer(slot: i32, squared: i32): void {
  if (squared > furthestSquared) return;
  const entry = ((squared as u64) << 32) | (slot as u64);
  if (room <= LONGEST_INSERTION) {
    insert(entry, 0, size++);
    if (size >= room) trim();
    return;
  }
  nearby[size++] = entry;
  if (size < 2 * room) return;
  sort();
  trim();
}

/** Leaves the list in order in `nearby`, and returns its length. */
export function finishShortlist(): i32 {
  if (room > LONGEST_INSERTION) sort();
  return min(size, room);
}

function trim(): void {
  size = room;
  furthestSquared = (nearby[room - 1] >> 32) as i32;
}

/** Puts `entry` among the sorted entries from `start` up to `end`, which grow by one. */
function insert(entry: u64, start: i32, end: i32): void {
  for (; end > start && nearby[end - 1] > entry; end--) nearby[end] = nearby[end - 1];
  nearby[end] = entry;
}

/** A merge sort that starts from runs of four. */
function sort(): void {
  for (let index = 1; index < size; index++) insert(nearby[index], index & ~3, index);
  let from = nearby;
  let into = nearbyScratch;
  for (let run = 4; run < size; run *= 2) {
    for (let start = 0; start < size; start += 2 * run) {
      merge(from, into, start, min(start + run, size), min(start + 2 * run, size));
    }
    const merged = into;
    into = from;
    from = merged;
  }
  if (from !== nearby) memory.copy(changetype<usize>(nearby), changetype<usize>(from), size * sizeof<u64>());
}

function merge(from: StaticArray<u64>, into: StaticArray<u64>, start: i32, middle: i32, end: i32): void {
  let left = start;
  let right = middle;
  while (left < middle && right < end) {
    // Which run comes next is a coin toss, so this has no branch for the processor to guess.
    const takesRight = +(from[right] < from[left]) as i32;
    into[start++] = from[left + ((right - left) & -takesRight)];
    right += takesRight;
    left += 1 - takesRight;
  }
  while (left < middle) into[start++] = from[left++];
  while (right < end) into[start++] = from[right++];
}
