import { shuffle } from '../core/shuffle.ts';
import { bucketStarts, id, lots, order } from './columns.ts';

export function shuffleTurns(count: i32, key: i32): void {
  shuffle(id, count, key, order, lots, bucketStarts);
}
