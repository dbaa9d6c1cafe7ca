import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fightOn, POST } from './fight.ts';

const SIDE = 9;

/** Relaxes every cell against every other until nothing changes. */
function cheapestWayToEnemy(marks, moves) {
  const costs = marks.map((mark) => (mark === 'A' ? 0 : Infinity));
  const areNeighbours = (a, b) => {
    const [dx, dy] = [Math.abs((a % SIDE) - (b % SIDE)), Math.abs(Math.floor(a / SIDE) - Math.floor(b / SIDE))];
    return moves === 4 ? dx + dy === 1 : Math.max(dx, dy) === 1;
  };
  for (let before; before !== costs.join();) {
    before = costs.join();
    marks.forEach((mark, to) => {
      const entry = { '#': Infinity, f: 2 }[mark] ?? 1;
      for (const from of marks.keys())
        if (areNeighbours(from, to)) costs[to] = Math.min(costs[to], costs[from] + entry);
    });
  }
  return Math.min(costs[marks.indexOf('a')], costs[marks.indexOf('b')]);
}

test('its path costs what a brute-force search finds, on random maps', () => {
  const ground = fc.array(fc.constantFrom('.', '.', 'f', '#'), { minLength: SIDE * SIDE, maxLength: SIDE * SIDE });
  const places = fc.uniqueArray(fc.nat(SIDE * SIDE - 1), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(ground, places, fc.constantFrom(4, 8), (cells, spots, moves) => {
      const marks = cells.map((mark, index) => 'Aab'[spots.indexOf(index)] ?? mark);
      const rows = marks.join('').match(new RegExp(`.{${SIDE}}`, 'g'));
      const legend = { A: { strategy: 'tracker', range: 0.5 }, a: POST, b: POST };
      const [{ trace }] = fightOn(rows, legend, { rules: { moves } }).turns;
      expect(trace.values.pathCost ?? Infinity).toBe(cheapestWayToEnemy(marks, moves));
    }),
  );
});

test('it goes for the enemy that is nearest on foot, not as the crow flies', () => {
  const rows = ['a#A....b', '.#......', '.#......', '.#......', '........'];
  const { turns } = fightOn(rows, { A: { strategy: 'tracker' }, a: POST, b: POST });
  expect(turns[0]).toMatchObject({ type: 'move', to: [3, 0], target: 2 });
});

test('it searches once for an enemy that stands still, and each turn when told not to reuse', () => {
  const searches = (reuse) =>
    fightOn(['A........a'], { A: { strategy: 'tracker', params: { reuse } }, a: POST }, { rounds: 5 }).turns.map(
      ({ trace }) => trace.values.cellsSearched > 0,
    );
  expect(searches(true)).toEqual([true, false, false, false, false]);
  expect(searches(false)).toEqual([true, true, true, true, true]);
});

test('it wanders when no enemy can be reached', () => {
  const { turns } = fightOn(['A..##a', '...##.'], { A: { strategy: 'tracker' }, a: POST }, { rounds: 6 });
  expect(turns.map(({ type, why }) => `${type} ${why}`)).toEqual(Array(6).fill('move wander'));
});
