/** Lists this short are also tried without each pair, since two items may be removable only together. */
const LONGEST_PAIRED_LIST = 20;

/**
 * Delta debugging. Yields ever shorter selections of `items`, and is told each time whether that one still shows the symptom.
 * It ends when no single item, and for a short list no pair, can go.
 */
export function* reductions<Item>(items: readonly Item[]): Generator<readonly Item[], void, boolean> {
  let kept = items;
  for (let length = Infinity; kept.length < length;) {
    length = kept.length;
    kept = yield* withoutChunks(kept);
    if (kept.length === length && length <= LONGEST_PAIRED_LIST) kept = yield* withoutPair(kept);
  }
}

function* withoutChunks<Item>(items: readonly Item[]): Generator<readonly Item[], readonly Item[], boolean> {
  let kept = items;
  for (let size = kept.length >> 1; size > 0; size = Math.min(size, kept.length) >> 1) {
    // It works from the end, since dice depend on ids and removing a unit renumbers only those after it.
    for (let end = kept.length; end > 0; end -= size) {
      const rest = [...kept.slice(0, Math.max(0, end - size)), ...kept.slice(end)];
      if (rest.length > 0 && (yield rest)) kept = rest;
    }
  }
  return kept;
}

function* withoutPair<Item>(items: readonly Item[]): Generator<readonly Item[], readonly Item[], boolean> {
  for (let second = items.length - 1; second > 0 && items.length > 2; second--) {
    for (let first = second - 1; first >= 0; first--) {
      const rest = items.filter((_, index) => index !== first && index !== second);
      if (yield rest) return rest;
    }
  }
  return items;
}
