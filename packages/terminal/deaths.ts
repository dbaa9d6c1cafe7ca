import { STEP_X, STEP_Y, type Cell } from '../core/grid.ts';
import { FIRST_FAILURE, MOVE, type Transition } from '../core/round.ts';

/** Where the units that began the round fell in it. A split, a fork's removal and a rewind kill nobody. */
export function deathCells({ before: { units }, round, after }: Transition): Cell[] {
  if (round.rewind) return [];
  const teleported = new Map<number, Cell>();
  const spared = new Set<number>();
  for (const change of [...round.opening, ...[...round.details.values()].flatMap(({ changes = [] }) => changes)]) {
    if (change.type === 'teleport') teleported.set(change.unit, change.to);
    if (change.type === 'split' || change.type === 'remove') spared.add(change.unit);
  }
  const { action, result, direction } = round.turns;
  const cells: Cell[] = [];
  // Both frames are in the order of ids.
  for (let slot = 0, survivor = 0; slot < units.count; slot++) {
    const id = units.id[slot];
    if (survivor < after.units.count && after.units.id[survivor] === id) survivor++;
    else if (!spared.has(id)) {
      const [x, y] = teleported.get(id) ?? [units.x[slot], units.y[slot]];
      const hasStepped = action[slot] === MOVE && result[slot] < FIRST_FAILURE;
      cells.push(hasStepped ? [x + STEP_X[direction[slot]], y + STEP_Y[direction[slot]]] : [x, y]);
    }
  }
  return cells;
}
