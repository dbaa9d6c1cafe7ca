import { isWithin, squaredLength, type Cell } from '../core/grid.ts';
import { LIMITS } from '../core/limits.ts';
import type { Point } from './strategy.ts';

/** A bucket covers a square of 16 by 16 cells. */
const BUCKET_SHIFT = 4;

interface Entry<Place> {
  readonly place: Place;
  /** Rises with each place that is added. */
  readonly serial: number;
}

/** Things that never move, such as crystals, sorted into buckets so that those near a cell are found without the rest. */
export class PlaceIndex<Place extends Point> {
  private readonly buckets = new Map<number, Entry<Place>[]>();
  /** In the order in which they were added. */
  private readonly all = new Set<Place>();
  private added = 0;

  add(place: Place): void {
    const key = keyOf(place.x >> BUCKET_SHIFT, place.y >> BUCKET_SHIFT);
    if (!this.buckets.has(key)) this.buckets.set(key, []);
    this.buckets.get(key)!.push({ place, serial: this.added++ });
    this.all.add(place);
  }

  remove([x, y]: Cell): void {
    const bucket = this.buckets.get(keyOf(x >> BUCKET_SHIFT, y >> BUCKET_SHIFT))!;
    const index = bucket.findIndex(({ place }) => place.x === x && place.y === y);
    this.all.delete(bucket.splice(index, 1)[0].place);
  }

  clear(): void {
    this.buckets.clear();
    this.all.clear();
  }

  /** In the order in which they were added. */
  list(): Place[] {
    return [...this.all];
  }

  /** Nearest first. Of two that are equally near, the one that was added first comes first. */
  within(from: Point, radius: number): Place[] {
    const isNear = ({ x, y }: Point) => isWithin(x - from.x, y - from.y, radius);
    const bucketsAcross = (2 * radius) / (1 << BUCKET_SHIFT) + 1;
    if (bucketsAcross * bucketsAcross >= this.all.size) {
      const all = [...this.all];
      return nearestFirst(radius === Infinity ? all : all.filter(isNear), from);
    }
    const found: Entry<Place>[] = [];
    const bucketAt = (coordinate: number) => Math.max(0, Math.min(coordinate, LIMITS.mapSide - 1)) >> BUCKET_SHIFT;
    for (let row = bucketAt(from.y - radius); row <= bucketAt(from.y + radius); row++) {
      for (let column = bucketAt(from.x - radius); column <= bucketAt(from.x + radius); column++) {
        for (const entry of this.buckets.get(keyOf(column, row)) ?? []) if (isNear(entry.place)) found.push(entry);
      }
    }
    const inOrder = found.sort((a, b) => a.serial - b.serial).map(({ place }) => place);
    return nearestFirst(inOrder, from);
  }
}

function keyOf(column: number, row: number): number {
  return row * LIMITS.mapSide + column;
}

/** Up to this many places, a plain sort is quicker than setting up a radix sort. */
const FEW_PLACES = 32;
const DIGIT_BITS = 9;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/** Places that are equally near keep their order. It is a radix sort, so the cost for each place does not grow. */
export function nearestFirst<Place extends Point>(places: readonly Place[], from: Point): Place[] {
  const keyOfPlace = ({ x, y }: Point) => squaredLength(x - from.x, y - from.y);
  if (places.length <= FEW_PLACES) return places.toSorted((a, b) => keyOfPlace(a) - keyOfPlace(b));
  const keys = new Int32Array(places.length);
  let [order, spare] = [new Int32Array(places.length), new Int32Array(places.length)];
  let keyBits = 0;
  for (let index = 0; index < places.length; index++) {
    keyBits |= keys[index] = keyOfPlace(places[index]);
    order[index] = index;
  }
  for (let shift = 0; keyBits >> shift > 0; shift += DIGIT_BITS) {
    sortByDigit(keys, shift, order, spare);
    [order, spare] = [spare, order];
  }
  return places.map((_, nth) => places[order[nth]]);
}

/** Writes the indexes in `order` to `sorted`, by the digit of their keys at `shift`. Ties keep their order. */
function sortByDigit(keys: Int32Array, shift: number, order: Int32Array, sorted: Int32Array): void {
  const starts = new Int32Array(DIGIT_MASK + 2);
  for (let index = 0; index < keys.length; index++) starts[((keys[index] >> shift) & DIGIT_MASK) + 1]++;
  for (let digit = 1; digit <= DIGIT_MASK; digit++) starts[digit] += starts[digit - 1];
  for (let nth = 0; nth < order.length; nth++) sorted[starts[(keys[order[nth]] >> shift) & DIGIT_MASK]++] = order[nth];
}
