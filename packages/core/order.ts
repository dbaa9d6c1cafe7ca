import { draw, SHUFFLE_STREAM } from './draws.ts';
import type { Stage } from './stage.ts';
import type { Units } from './units.ts';

/** A unit's lot in a round's shuffle. Among equal speeds, the lower lot goes first. */
export function lotOf(key: number, id: number): number {
  return draw(key, SHUFFLE_STREAM, id, 0);
}

/**
 * The order of turns. Shuffling by lot, rather than by swaps, leaves the others in the same order when a unit is
 * added or removed, which keeps a fork or a shrunk scenario close to its source.
 */
export class TurnOrder {
  private slots = new Int32Array(0);
  private lots = new Int32Array(0);
  private sortedLots = new Int32Array(0);
  private bucketStarts = new Int32Array(0);

  /** The first `count` slots, in order. The array is borrowed until the next call. */
  arrange(order: Stage['order'], units: Units, count: number, key: number): Int32Array {
    if (this.slots.length < count) this.reserve(count + (count >> 2));
    if (order === 'shuffled') this.shuffle(units.id, count, key);
    else for (let slot = 0; slot < count; slot++) this.slots[slot] = slot;

    const slots = this.slots.subarray(0, count);
    const { speed } = units;
    if (!isUniform(speed, count)) slots.set(Array.from(slots).toSorted((a, b) => speed[b] - speed[a]));
    return slots;
  }

  private reserve(capacity: number): void {
    this.slots = new Int32Array(capacity);
    this.lots = new Int32Array(capacity);
    this.sortedLots = new Int32Array(capacity);
    this.bucketStarts = new Int32Array(2 * capacity + 4);
  }

  /** Lots are uniform, so one pass into buckets by their top bits leaves an insertion sort almost nothing to do. */
  private shuffle(ids: Int32Array, count: number, key: number): void {
    if (count === 0) return;
    const { slots, lots, sortedLots, bucketStarts } = this;
    const shift = Math.clz32(count);
    const half = 1 << (31 - shift);
    bucketStarts.fill(0, 0, 2 * half + 1);
    for (let slot = 0; slot < count; slot++) {
      lots[slot] = lotOf(key, ids[slot]);
      bucketStarts[(lots[slot] >> shift) + half + 1]++;
    }
    for (let bucket = 1; bucket < 2 * half; bucket++) bucketStarts[bucket] += bucketStarts[bucket - 1];
    for (let slot = 0; slot < count; slot++) {
      const place = bucketStarts[(lots[slot] >> shift) + half]++;
      slots[place] = slot;
      sortedLots[place] = lots[slot];
    }
    insertionSort(sortedLots, slots, count);
  }
}

function insertionSort(lots: Int32Array, slots: Int32Array, count: number): void {
  for (let next = 1; next < count; next++) {
    const lot = lots[next];
    if (lot > lots[next - 1]) continue;
    const slot = slots[next];
    let place = next;
    for (; place > 0 && lots[place - 1] > lot; place--) {
      lots[place] = lots[place - 1];
      slots[place] = slots[place - 1];
    }
    lots[place] = lot;
    slots[place] = slot;
  }
}

function isUniform(column: Int32Array, count: number): boolean {
  for (let slot = 1; slot < count; slot++) if (column[slot] !== column[0]) return false;
  return true;
}
