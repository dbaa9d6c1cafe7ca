import { expect, test } from 'vitest';
import { hashOfSources } from '../../core/source-hash.ts';
import { generatedMapText } from '../generated-map.ts';
import { loadScenario } from '../load.ts';

const texts = Array.from({ length: 40 }, (_, index) => generatedMapText(String(index + 1)));
const loaded = texts.map((text) => loadScenario(text, { strategies: [{ name: 'soldier' }] }));

test('each seed has a map of its own, with terrain, springs and crystals, and no warning', () => {
  expect(new Set(loaded.map(({ scenario }) => scenario.map.rows.join())).size).toBe(texts.length);
  for (const { scenario, warnings } of loaded) {
    expect([...new Set(scenario.map.rows.join(''))].sort().join('')).toBe('#+.f');
    expect([scenario.crystals.rate > 0, warnings]).toEqual([true, []]);
  }
});

test('a half turn takes the map onto itself, and each squad onto the other', () => {
  for (const { map, units } of loaded.map(({ scenario }) => scenario)) {
    expect(map.rows.join('').split('').reverse().join('')).toBe(map.rows.join(''));
    const turned = units.map((unit) => ({
      ...unit,
      team: 1 - unit.team,
      at: [map.width - 1 - unit.at[0], map.height - 1 - unit.at[1]],
    }));
    expect(turned.toSorted((a, b) => a.team - b.team)).toEqual(units);
  }
});

test('every cell but the mountains can be reached', () => {
  for (const { scenario } of loaded) {
    const cells = scenario.map.rows.map((row) => row.split(''));
    const flood = (x, y) => {
      if ((cells[y]?.[x] ?? '#') === '#') return;
      cells[y][x] = '#';
      for (const [dx, dy] of [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ])
        flood(x + dx, y + dy);
    };
    flood(...scenario.units[0].at);
    expect(new Set(cells.flat())).toEqual(new Set('#'));
  }
});

test('the maps stay as they are, since students practise on them and journals name them by seed', () => {
  expect(hashOfSources(texts)).toMatchInlineSnapshot(`"a60c216ccfe95ecc"`);
});
