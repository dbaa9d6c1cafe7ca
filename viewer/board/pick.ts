import type { Frame } from '../../packages/core/frame.ts';
import { squaredLength, type Cell } from '../../packages/core/grid.ts';
import type { Stage } from '../../packages/core/stage.ts';
import type { Selection } from '../../packages/core/moment.ts';

export interface Pick {
  readonly selection: Selection;
  readonly at: Cell;
}

/**
 * What is at a cell: a unit, else a spawner, else a unit that has just died there, else the cell itself.
 * `slack` also takes the nearest unit within that many cells, for when cells are too small to aim at.
 */
export function pickAt(stage: Stage, { units, spawners }: Frame, at: Cell, slack = 0): Pick | undefined {
  const [x, y] = at;
  if (x < 0 || y < 0 || x >= stage.width || y >= stage.height) return undefined;
  let [nearest, nearestGap] = [-1, slack * slack + 1];
  for (let slot = 0; slot < units.count; slot++) {
    const gap = squaredLength(units.x[slot] - x, units.y[slot] - y) + (units.hp[slot] > 0 ? 0 : 0.5);
    if (gap < nearestGap) [nearest, nearestGap] = [slot, gap];
  }
  const spawner = stage.spawners.findIndex(
    ({ at: [column, row] }, id) => column === x && row === y && spawners.active[id],
  );
  if (spawner >= 0) return { selection: { kind: 'spawner', id: spawner }, at };
  if (nearest < 0) return { selection: { kind: 'cell', at }, at };
  return { selection: { kind: 'unit', id: units.id[nearest] }, at: [units.x[nearest], units.y[nearest]] };
}
