import { expect, test } from 'vitest';
import { layOut } from '../layout.ts';
import { loadScenario } from '../load.ts';
import { findSave, SAVES } from '../saves.ts';

test.each([
  [1, 184, 30, 6],
  [2, 435, 0, 3],
  [3, 480, 1100, 9],
  [4, 0, 1700, 13],
  [5, 208, 520, 2],
  [6, 25, 800, 2],
  [7, 566, 455, 2],
  [8, 733, 0, 3],
])('save %i starts with %i units and spawns %i, in %i teams', (number, units, spawned, teams) => {
  const save = findSave(number);
  const { scenario, warnings } = loadScenario(save.text, { strategies: [] });
  const layout = layOut(scenario);
  expect(warnings).toEqual([]);
  expect(scenario.name).toBe(save.name);
  expect(layout.units.count).toBe(units);
  expect(layout.spawners.reduce((sum, index) => sum + scenario.spawners[index].count, 0)).toBe(spawned);
  expect(layout.teams).toHaveLength(teams);
});

test('in save 5 every foot soldier has hp 50, in the columns and from the spawners', () => {
  const { units, spawners } = loadScenario(findSave(5).text, { strategies: [] }).scenario;
  const kinds = [...units, ...spawners.map(({ unit }) => unit)].map(({ icon, hp }) => `${icon} ${hp}`);
  expect(new Set(kinds)).toEqual(new Set(['兵 50', '卒 50', '马 250', '骑 250']));
  expect(new Set(spawners.map(({ icon }) => icon))).toEqual(new Set(['营', '帐']));
});

test('the saves count from 1 without a gap, and an unknown one is refused', () => {
  expect(SAVES.map(({ number }) => number)).toEqual(SAVES.map((_, index) => index + 1));
  expect(() => findSave(99)).toThrow('There is no save 99.');
  expect(() => findSave('five')).toThrow('There is no save "five".');
});
