/** Scores are compared as they are shown, to two decimals. Adding 0 turns -0 into 0. */
export function hundredths(value: number): number {
  return Math.round(value * 100) / 100 + 0;
}

/** The first of the items with the highest score. */
export function highest<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) {
      best = item;
      bestScore = score;
    }
  }
  return best;
}

/** The item on which a roll in [0, 1) lands, when each takes a share of that span in proportion to its weight. */
export function landOn<Item extends { readonly weight: number }>(items: readonly Item[], roll: number) {
  let left = roll * items.reduce((sum, item) => sum + item.weight, 0);
  return items.find((item) => (left -= item.weight) < 0);
}

/** e to the power x, for x <= 0. `Math.exp` differs between JavaScript engines, and plain arithmetic does not. */
export function exponential(x: number): number {
  if (x < -40) return 0;
  const small = x / 1024;
  let power = 1 + small * (1 + (small / 2) * (1 + (small / 3) * (1 + small / 4)));
  for (let squarings = 0; squarings < 10; squarings++) power *= power;
  return power;
}
