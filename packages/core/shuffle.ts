// A replay stores only a round's key, and playback works out the order of turns from it. So this file belongs to the
// replay format, and what it gives must never change. The kernel compiles it too, so it keeps to what TypeScript and
// AssemblyScript share.

const LOT_SALT: i32 = 0x9e3779b9 | 0;

/** MurmurHash3's finaliser: one to one on 32 bits, and each input bit flips about half of the output. */
export function mix(bits: i32): i32 {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A unit's lot in a round's shuffle. Among equal speeds, the lower lot goes first. No two ids have the same lot. */
export function lotOf(key: i32, id: i32): i32 {
  return mix((mix(id ^ key) + key + LOT_SALT) | 0);
}

/**
 * Fills `slots` with the first `count` slots by lot. Unlike a shuffle by swaps, this leaves the others in the same
 * order when a unit is added or removed, which keeps a fork or a shrunk scenario close to its source.
 *
 * Lots are uniform, so one pass into buckets by their top bits leaves an insertion sort almost nothing to do.
 * `lots` and `starts` are scratch space, for `count` and for `2 * count + 1` numbers.
 */
export function shuffle(ids: I32Array, count: i32, key: i32, slots: I32Array, lots: I32Array, starts: I32Array): void {
  if (count === 0) return;
  const shift = Math.clz32(count);
  const half = 1 << (31 - shift);
  for (let bucket = 0; bucket <= 2 * half; bucket++) starts[bucket] = 0;
  for (let slot = 0; slot < count; slot++) starts[(lotOf(key, ids[slot]) >> shift) + half + 1]++;
  for (let bucket = 1; bucket < 2 * half; bucket++) starts[bucket] += starts[bucket - 1];
  for (let slot = 0; slot < count; slot++) {
    const lot = lotOf(key, ids[slot]);
    const place = starts[(lot >> shift) + half]++;
    slots[place] = slot;
    lots[place] = lot;
  }
  insertionSort(lots, slots, count);
}

function insertionSort(lots: I32Array, slots: I32Array, count: i32): void {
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
