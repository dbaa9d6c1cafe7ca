import { expect, test } from 'vitest';
import { drawGroups, drawTables } from '../tables.ts';

const namesOf = (count) => Array.from({ length: count }, (_, index) => `bot-${index}`);

function opponentsAt(tables, names) {
  return names.map(
    (name) =>
      new Set(
        tables
          .filter((table) => table.includes(name))
          .flat()
          .filter((other) => other && other !== name),
      ),
  );
}

function isConnected(tables, names) {
  const reached = new Set([names[0]]);
  for (const name of reached) for (const other of opponentsAt(tables, [name])[0]) reached.add(other);
  return reached.size === names.length;
}

test.each([
  [2, 2],
  [9, 2],
  [3, 7],
  [7, 7],
  [8, 7],
  [10, 3],
  [30, 7],
])('%i entrants all meet at tables of %i', (count, seats) => {
  const names = namesOf(count);
  const tables = drawTables(names, seats, 'seed');
  for (const table of tables) {
    expect(table).toHaveLength(seats);
    expect(new Set(table.filter(Boolean)).size).toBe(Math.min(count, seats));
  }
  expect(opponentsAt(tables, names).map(({ size }) => size)).toEqual(names.map(() => count - 1));
  expect(tables.length).toBeLessThanOrEqual(2 * Math.ceil((count * (count - 1)) / (seats * (seats - 1))) + 1);
  expect(drawTables(names.toReversed(), seats, 'seed')).toEqual(tables);
});

test('another seed draws other tables', () => {
  expect(drawTables(namesOf(10), 4, 'one')).not.toEqual(drawTables(namesOf(10), 4, 'two'));
});

test('a late entrant adds only tables at which it sits, and leaving again gives the old ones back', () => {
  const before = drawTables(namesOf(12), 4, 'seed');
  const after = drawTables(namesOf(13), 4, 'seed', before);
  expect(after.slice(0, before.length)).toEqual(before);
  expect(after.slice(before.length).map((table) => table.includes('bot-12'))).toEqual([true, true, true, true]);
  expect(drawTables(namesOf(13), 4, 'seed', after)).toEqual(after);
  expect(drawTables(namesOf(12), 4, 'seed', after)).toEqual(before);
});

test.each([
  [2, 2],
  [3, 2],
  [10, 2],
  [2, 7],
  [6, 7],
  [13, 7],
  [8, 3],
])('a cap of %i opponents holds at tables of %i, and connects all', (cap, seats) => {
  const names = namesOf(41);
  const groups = drawGroups(names, cap, seats, 'salt');
  const counts = opponentsAt(groups, names).map(({ size }) => size);
  expect(Math.max(...counts)).toBeLessThanOrEqual(cap);
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(cap / 2);
  expect(isConnected(groups, names)).toBe(true);
});

test('under a cap, a late entrant leaves nearly all pairs as they were', () => {
  const pairsOf = (count) => drawGroups(namesOf(count), 6, 2, 'salt').map((pair) => pair.sort().join());
  const before = new Set(pairsOf(100));
  expect(pairsOf(101).filter((pair) => !before.has(pair)).length).toBeLessThanOrEqual(12);
});
