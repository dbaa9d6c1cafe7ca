import { MOUNTAIN, type Cell } from '../core/grid.ts';
import { Mistake } from './mistake.ts';
import type { Layout, Scenario, Shape } from './scenario.ts';
import { forEachCell } from './shapes.ts';

/** What loads, but is unlikely to be what its author meant. */
export function* doubtsAbout(scenario: Scenario, layout: Layout): Generator<() => Mistake> {
  const doubt = (list: string, index: number, what: string, shape: Shape) => () =>
    new Mistake([list, index], `${what}: ${reasonFor(shape, scenario, layout)}.`);
  const placedSpawners = new Set(layout.spawners);
  for (const [index, spawner] of scenario.spawners.entries()) {
    if (!placedSpawners.has(index)) yield doubt('spawners', index, 'This spawner is not placed', spawner);
  }
  const placedGroups = new Set(layout.units.group);
  for (const [index, group] of scenario.units.entries()) {
    if (!placedGroups.has(index)) yield doubt('units', index, 'This group places no unit', group);
  }
  if (scenario.units.length + scenario.spawners.length === 0) {
    yield () => new Mistake([], 'The scenario has no units or spawners.');
  }
}

function reasonFor(shape: Shape, { map }: Scenario, { terrain }: Layout): string {
  let [cells, mountains] = [0, 0];
  forEachCell(shape, map, (x, y) => {
    cells++;
    if (terrain[y * map.width + x] === MOUNTAIN) mountains++;
  });
  const corner: Cell = [map.width - 1, map.height - 1];
  if (cells === 0) return `it is off the map, which runs from [0, 0] to [${corner.join(', ')}]`;
  if (cells === 1) return mountains === 1 ? 'its cell is a mountain' : 'its cell is taken';
  if (mountains === cells) return 'its cells are all mountains';
  return mountains === 0 ? 'its cells are all taken' : 'its cells are all taken or mountains';
}
