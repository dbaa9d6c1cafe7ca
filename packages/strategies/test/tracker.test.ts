import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepsOf } from '../shared/cells.ts';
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

/** A square map with a hunter and its prey. `walk` is the fewest steps from one to next to the other. */
function hunt(side, isMountain, [start, ...posts], { moves = 8, ...hunter } = {}) {
  const marks = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (__, x) => (isMountain(x, y) ? '#' : '.')),
  );
  for (const [x, y] of posts) marks[y][x] = 'a';
  marks[start[1]][start[0]] = 'A';
  const reached = new Set([start.join()]);
  const queue = [[...start, 0]];
  let walk = Infinity;
  for (const [x, y, steps] of queue) {
    if (marks[y][x] === 'a') walk = Math.min(walk, steps - 1);
    for (const { x: dx, y: dy } of stepsOf(moves)) {
      const next = [x + dx, y + dy];
      if ((marks[y + dy]?.[x + dx] ?? '#') === '#' || reached.has(next.join())) continue;
      reached.add(next.join());
      queue.push([...next, steps + 1]);
    }
  }
  const legend = { A: { strategy: 'tracker', ...hunter }, a: POST };
  const rows = marks.map((row) => row.join(''));
  const { turns } = fightOn(rows, legend, { rounds: Math.floor(1.5 * walk), rules: { moves } });
  const notes = turns.flatMap(({ trace }) => trace?.notes ?? []);
  return { arrives: turns.some(({ type }) => type === 'attack'), notes };
}

const bigMountain = (x, y) => Math.abs(x - 85) < 45 && Math.abs(y - 85) < 45;
// The doors of each wall are at opposite ends, so the straight line leads into one dead end after another.
const rooms = (x, y) => x % 30 === 29 && y !== (x % 60 === 29 ? 2 : 117);
const deepBay = (x, y) => x > 20 && x <= 100 && Math.abs(y - 60) <= 30 && (x === 100 || Math.abs(y - 60) === 30);

// prettier-ignore
test.each([
  ['round one large mountain', 170, bigMountain, [[5, 85], [164, 85]], {}],
  ['through rooms, with 4 moves', 120, rooms, [[5, 60], [110, 60]], { moves: 4 }],
  ['out of a deep bay', 120, deepBay, [[40, 60], [115, 60]], { params: { reuse: false } }],
  ['to an enemy just behind a long wall', 120, rooms, [[57, 3], [61, 3]], { params: { searchCells: 300 } }],
  ['to one of two enemies', 120, rooms, [[35, 60], [100, 5], [110, 110]], {}],
  ['past a nearer enemy that is walled in', 120, (x, y) => x > 99 && y < 20, [[50, 5], [110, 5], [115, 115]], {}],
])('it gets %s within 1.5 times the shortest walk', (_, side, isMountain, cells, hunter) => {
  const { arrives, notes } = hunt(side, isMountain, cells, hunter);
  expect(arrives).toBe(true);
  expect(notes.filter((note) => !note.startsWith('It can strike'))).toEqual([]);
});

test.each(['soldier', 'blinker'])('the %s gets round a mountain that its stage lies in', (strategy) => {
  const mountain = (x, y) => Math.abs(x - 25) < 15 && Math.abs(y - 25) < 15;
  expect(
    hunt(
      50,
      mountain,
      [
        [2, 25],
        [47, 25],
      ],
      { strategy, params: { horizon: 12 } },
    ).arrives,
  ).toBe(true);
});

test.each([
  ['No enemy can be reached.', 'A.#a', {}],
  ['No enemy in sight can be reached.', 'A.#a', { vision: 5 }],
  ['Other units block the way.', 'AB.a', {}],
])('it says "%s" when that is so', (note, row, stats) => {
  const { turns } = fightOn([row], { A: { strategy: 'tracker', ...stats }, B: { ...POST, team: 0 }, a: POST });
  expect(turns[0].trace.notes).toEqual([note]);
});
