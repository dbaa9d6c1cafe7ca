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
    if (bucketsAcross * bucketsAcross >= this.all.size) return nearestFirst([...this.all].filter(isNear), from);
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

/** Places that are equally near keep their order. Sorting plain numbers is several times as fast as sorting by a key. */
export function nearestFirst<Place extends Point>(places: readonly Place[], from: Point): Place[] {
  const { length } = places;
  if (length < 2) return places.slice();
  const keys = new Float64Array(length);
  places.forEach(({ x, y }, index) => (keys[index] = squaredLength(x - from.x, y - from.y) * length + index));
  keys.sort();
  return places.map((_, nth) => places[keys[nth] % length]);
}
