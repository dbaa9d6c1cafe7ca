import { MOUNTAIN, type Cell } from '../core/grid.ts';
import { countOf } from '../core/text.ts';
import { Mistake } from './mistake.ts';
import type { Layout, Scenario, Shape } from './scenario.ts';
import { forEachCell } from './shapes.ts';

/** Finds what loads but is probably not what its author meant. A warning's text is made only on demand, as just the first few are shown. */
export function* findWarnings(scenario: Scenario, layout: Layout): Generator<() => Mistake> {
  const doubt = (list: string, index: number, what: string, shape: Shape) => () =>
    new Mistake([list, index], `${what}: ${reasonFor(shape, scenario, layout)}.`);
  const placedSpawners = new Set(layout.spawners);
  for (const [index, spawner] of scenario.spawners.entries()) {
    if (!placedSpawners.has(index)) yield doubt('spawners', index, 'This spawner is not placed', spawner);
  }
  const groupSizes = new Int32Array(scenario.units.length);
  for (const index of layout.units.group) groupSizes[index]++;
  for (const [index, group] of scenario.units.entries()) {
    const end = endOffMap(group, scenario.map);
    if (groupSizes[index] === 0) yield doubt('units', index, 'This group places no unit', group);
    else if (end) {
      const what = `This ${'line' in group ? 'line' : 'rectangle'} ends at [${end.join(', ')}], off the map`;
      const result = `It places ${countOf(groupSizes[index], 'unit')}.`;
      yield () => new Mistake(['units', index], `${what}, ${describeExtent(scenario.map)}. ${result}`);
    }
  }
  if (scenario.units.length + scenario.spawners.length === 0) {
    yield () => new Mistake([], 'The scenario has no units or spawners.');
  }
}

/** Circles and diamonds are often cut by the edge on purpose, to fill a corner. Lines and rectangles rarely are. */
function endOffMap(shape: Shape, { width, height }: Scenario['map']): Cell | undefined {
  const span = 'line' in shape ? shape.line : 'rect' in shape ? shape.rect : undefined;
  return span && [span.to, span.from].find(([x, y]) => x < 0 || y < 0 || x >= width || y >= height);
}

function describeExtent({ width, height }: Scenario['map']): string {
  return `which runs from [0, 0] to [${width - 1}, ${height - 1}]`;
}

function reasonFor(shape: Shape, { map }: Scenario, { terrain }: Layout): string {
  let [cells, mountains] = [0, 0];
  forEachCell(shape, map, (x, y) => {
    cells++;
    if (terrain[y * map.width + x] === MOUNTAIN) mountains++;
  });
  if (cells === 0) return `it is off the map, ${describeExtent(map)}`;
  if (cells === 1) return mountains === 1 ? 'its cell is a mountain' : 'its cell is taken';
  if (mountains === cells) return 'its cells are all mountains';
  return mountains === 0 ? 'its cells are all taken' : 'its cells are all taken or mountains';
}
