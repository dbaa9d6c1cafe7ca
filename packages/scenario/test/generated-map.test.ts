import { expect, test } from 'vitest';
import { localRunner } from '../../tools/match-runner.ts';
import { generatedMapText } from '../generated-map.ts';
import { loadScenario } from '../load.ts';

const SEEDS = [...Array.from({ length: 40 }, (_, seed) => String(seed)), '', '"决赛": #1', 'x'.repeat(300)];
const load = (seed) => loadScenario(generatedMapText(seed), { strategies: localRunner().signatures });

function reachedFrom(rows, x, y, reached = new Set()) {
  if ((rows[y]?.[x] ?? '#') === '#' || reached.has(`${x},${y}`)) return reached;
  reached.add(`${x},${y}`);
  for (const [dx, dy] of [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ])
    reachedFrom(rows, x + dx, y + dy, reached);
  return reached;
}

test('a generated map is symmetric and connected, with all terrain, crystals and equal squads', () => {
  for (const seed of SEEDS) {
    const { scenario, warnings } = load(seed);
    const { rows, width, height } = scenario.map;
    const marks = rows.join('');
    expect(warnings).toEqual([]);
    expect(marks.split('').reverse().join('')).toBe(marks);
    expect(new Set(marks)).toEqual(new Set('.f#+'));
    expect(reachedFrom(rows, 0, 0).size).toBe(marks.replaceAll('#', '').length);
    expect(scenario.crystals.rate).toBeGreaterThan(0);
    const [first, second] = [0, 1].map((team) => scenario.units.filter((unit) => unit.team === team));
    expect(first.map(({ at: [x, y], ...unit }) => ({ ...unit, team: 1, at: [width - 1 - x, height - 1 - y] }))).toEqual(
      second,
    );
  }
});

test('each seed has its own map, and either team may start in the west', () => {
  const scenarios = SEEDS.map((seed) => load(seed).scenario);
  expect(new Set(scenarios.map(({ map }) => map.rows.join())).size).toBe(SEEDS.length);
  expect(new Set(scenarios.map(({ units }) => units[0].at[0] === 1))).toEqual(new Set([true, false]));
});

test('a seed keeps its map, which students practise on and journals refer to', () => {
  expect(generatedMapText('1')).toMatchInlineSnapshot(`
    "name: "Generated map 1"
    map:
      rows: |
        ....####...#.............
        .....###...#...##........
        .....#....fffff##........
        .....#..####.f...........
        .....#...fffff...........
        .....#...##..............
        .........f#.ff...........
        .........f+f.f+f.........
        ...........ff.#f.........
        ..............##...#.....
        ...........fffff...#.....
        ...........f.####..#.....
        ........##fffff....#.....
        ........##...#...###.....
        .............#...####....
    rules: { maxRounds: 200, springHeal: 4 }
    crystals: { rate: 0.2, max: 4 }
    units:
      - { at: [23, 8], team: 0, strategy: soldier, icon: 将, hp: 160, atk: 35 }
      - { at: [23, 10], team: 0, strategy: soldier, icon: 弓, hp: 60, atk: 20, def: 10, range: 3.5 }
      - { at: [23, 6], team: 0, strategy: soldier, icon: 弓, hp: 60, atk: 20, def: 10, range: 3.5 }
      - { at: [22, 11], team: 0, strategy: soldier, icon: 兵, hp: 80 }
      - { at: [22, 9], team: 0, strategy: soldier, icon: 兵, hp: 80 }
      - { at: [22, 7], team: 0, strategy: soldier, icon: 兵, hp: 80 }
      - { at: [22, 5], team: 0, strategy: soldier, icon: 兵, hp: 80 }
      - { at: [1, 6], team: 1, strategy: soldier, icon: 将, hp: 160, atk: 35 }
      - { at: [1, 4], team: 1, strategy: soldier, icon: 弓, hp: 60, atk: 20, def: 10, range: 3.5 }
      - { at: [1, 8], team: 1, strategy: soldier, icon: 弓, hp: 60, atk: 20, def: 10, range: 3.5 }
      - { at: [2, 3], team: 1, strategy: soldier, icon: 兵, hp: 80 }
      - { at: [2, 5], team: 1, strategy: soldier, icon: 兵, hp: 80 }
      - { at: [2, 7], team: 1, strategy: soldier, icon: 兵, hp: 80 }
      - { at: [2, 9], team: 1, strategy: soldier, icon: 兵, hp: 80 }
    "
  `);
});
