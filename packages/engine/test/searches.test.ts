// Each fast search against the plain way to the same answer.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timersOf } from '../../core/frame.ts';
import { STEP_X, STEP_Y } from '../../core/grid.ts';
import { PlaceIndex } from '../place-index.ts';
import { UnitMemories } from '../unit-memories.ts';
import { simulate } from './simulate.ts';

const anyNumber = fc.noBias(fc.nat());
const squared = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
const byDistance = (from, places) => places.toSorted((a, b) => squared(a, from) - squared(b, from));

/** Plays a match in which `decide` may assert. A failed assertion would otherwise be only a failed turn. */
function playChecking(scenario, decide, abilities = []) {
  const match = simulate(scenario, { strategies: { bot: { decide, abilities } }, trace: 'basic' });
  expect(match.ofType('fail').filter(({ reason }) => reason === 'error')).toEqual([]);
  return match;
}

test('enemies and allies are those of a plain scan, as units move, die and split', () => {
  const side = fc.constantFrom(7, 20, 65, 300);
  const vision = fc.constantFrom(undefined, undefined, 1, 2.5, 12.7);
  const crowd = fc.array(fc.tuple(anyNumber, anyNumber, anyNumber, vision), {
    minLength: 2,
    maxLength: 160,
    size: 'max',
  });
  const teams = fc.constantFrom(2, 2, 3, 5, 40, 150);
  fc.assert(
    fc.property(side, side, teams, crowd, fc.boolean(), (width, height, teamCount, rows, canSplit) => {
      const units = rows.map(([x, y, team, sight]) => ({
        at: [x % width, y % height],
        team: team % teamCount,
        vision: sight,
        strategy: 'bot',
        hp: 12,
        range: 3,
      }));
      const decide = (view) => {
        const { self, dice } = view;
        const seen = byDistance(self, Array.from({ length: 1000 }, (_, id) => view.unit(id)).filter(Boolean));
        for (const limit of [1, 3, 12, 17, undefined]) {
          const idsOf = (list) => list.map(({ id }) => id).join();
          const wanted = (isAlly) => seen.filter(({ id, team }) => id !== self.id && (team === self.team) === isAlly);
          if (idsOf(view.enemies(limit)) !== idsOf(wanted(false).slice(0, limit))) throw `enemies(${limit})`;
          if (idsOf(view.allies(limit)) !== idsOf(wanted(true).slice(0, limit))) throw `allies(${limit})`;
        }
        const [target] = view.enemies(1).filter(view.inRange);
        if (target && dice.chance(0.3)) return { type: 'attack', target };
        if (canSplit && dice.chance(0.1)) return { type: 'ability', name: 'split' };
        return { type: 'move', to: dice.pick(view.neighbours()) };
      };
      playChecking({ map: { width, height }, units, rules: { maxRounds: 2 } }, decide, canSplit ? ['split'] : []);
    }),
    { numRuns: 50 },
  );
});

test('a limit that is no whole number is rounded down', () => {
  const units = [0, 1, 2, 3].map((x) => ({ at: [x, 0], team: Math.min(x, 1), strategy: x ? 'pawn' : 'bot' }));
  playChecking({ map: { width: 4, height: 1 }, units, rules: { maxRounds: 1, order: 'id' } }, (view) => {
    const lengths = [-1, 0, 0.5, NaN, null, 2.5, 1e10, Infinity].map((limit) => view.enemies(limit).length);
    expect(lengths).toEqual([0, 0, 0, 0, 0, 2, 3, 3]);
    return { type: 'idle' };
  });
});

test('the places within a radius are those of a plain scan, ties in the order of adding', () => {
  const cell = fc.record({ x: fc.nat(90), y: fc.nat(90) });
  const cells = fc.uniqueArray(cell, { selector: ({ x, y }) => `${x},${y}`, maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(cells, cell, fc.constantFrom(0, 1.5, 8, 16, 33.3, Infinity), (places, from, radius) => {
      const index = new PlaceIndex();
      for (const place of places) index.add(place);
      for (const { x, y } of places.filter((_, nth) => nth % 3 === 0)) index.remove([x, y]);
      const left = places.filter((place, nth) => nth % 3 > 0 && squared(place, from) <= radius ** 2);
      expect(index.within(from, radius)).toEqual(byDistance(from, left));
    }),
  );
});

test("a unit's timers are those of a plain scan, as the list grows", () => {
  const timers = [];
  for (let rounds = 0; rounds < 40; rounds++) {
    timers.push({ unit: rounds % 7, rounds });
    expect(timersOf(timers, rounds % 5)).toEqual(timers.filter(({ unit }) => unit === rounds % 5));
  }
});

test("units' memories are those of a plain map, and nothing is left of the forgotten", () => {
  const id = fc.oneof(fc.nat(130), fc.constantFrom(100_000, 2 ** 31 - 2));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(id, fc.constantFrom(undefined, null, 0, 'seen')), { size: 'max', maxLength: 200 }),
      (writes) => {
        const memories = new UnitMemories();
        for (const [unit, memory] of writes) memories.set(unit, memory);
        const plain = new Map(writes);
        expect([...plain.keys()].map((unit) => memories.get(unit))).toEqual([...plain.values()]);
        for (const unit of plain.keys()) memories.set(unit, undefined);
        expect(memories.pages).toEqual({});
      },
    ),
  );
});

/** A* as the rules define it, ties included, through the view's simplest calls. */
function plainPath(view, goal, { within = 0, throughUnits = false, maxCells = Infinity }) {
  const { self, rules } = view;
  const heap = [{ x: self.x, y: self.y, priority: 0 }];
  const ways = new Map([[`${self.x},${self.y}`, { cells: [], cost: 0 }]]);
  const swap = (a, b) => ([heap[a], heap[b]] = [heap[b], heap[a]]);
  for (let searched = 0; heap.length > 0 && searched < maxCells; searched++) {
    swap(0, heap.length - 1);
    const here = heap.pop();
    for (let at = 0, child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (heap[child + 1]?.priority < heap[child].priority) child++;
      if (heap[child].priority >= heap[at].priority) break;
      swap(at, child);
    }
    const way = ways.get(`${here.x},${here.y}`);
    if (squared(here, goal) <= within ** 2) return way;
    for (let direction = 0; direction < 8; direction += 8 / rules.moves) {
      const next = { x: here.x + STEP_X[direction], y: here.y + STEP_Y[direction] };
      const mayBeTaken = squared(next, goal) === 0 || (throughUnits && view.unitAt(next));
      if (view.terrainAt(next) === 'mountain' || !(view.isFree(next) || mayBeTaken)) continue;
      const cost = way.cost + (view.terrainAt(next) === 'forest' ? 2 : 1);
      if (ways.get(`${next.x},${next.y}`)?.cost <= cost) continue;
      ways.set(`${next.x},${next.y}`, { cells: [...way.cells, next], cost });
      const [dx, dy] = [Math.abs(goal.x - next.x), Math.abs(goal.y - next.y)];
      const both = rules.moves === 4 ? dx + dy - Math.floor(within * Math.SQRT2 + 1e-9) : 0;
      const steps = Math.max(0, Math.max(dx, dy) - Math.floor(within), both);
      let at = heap.push({ ...next, priority: (cost + steps) * 2 ** 26 + squared(next, goal) }) - 1;
      for (; at > 0 && heap[(at - 1) >> 1].priority > heap[at].priority; at = (at - 1) >> 1) swap(at, (at - 1) >> 1);
    }
  }
  return undefined;
}

test('a path is that of a plain A*, cell for cell, and "no-way" is said only where there is none', () => {
  const SIDE = 14;
  const ground = fc
    .constantFrom('.', '....f', '...f#u', '..#', '.#u', '..uu', '....#S')
    .chain((marks) => fc.array(fc.noBias(fc.constantFrom(...marks.split(''))), { minLength: SIDE * SIDE }));
  const coordinate = fc.oneof(fc.noBias(fc.nat(SIDE - 1)), fc.constantFrom(-2, 3.5, 6.25, SIDE + 1));
  const query = fc.record({
    goal: fc.record({ x: coordinate, y: coordinate }),
    within: fc.constantFrom(0, 0, 1, 1.5, 4),
    throughUnits: fc.boolean(),
    maxCells: fc.constantFrom(undefined, undefined, 0, 1, 9, 30),
  });
  const queries = fc.array(query, { minLength: 8 });
  const vision = fc.constantFrom(undefined, 4);
  fc.assert(
    fc.property(ground, fc.constantFrom(4, 8), vision, queries, (cells, moves, sight, asked) => {
      const marks = ['.', ...cells.slice(1, SIDE * SIDE - 1), '.'].with(90, '.').join('');
      const cellsOf = (mark) => [...marks.matchAll(mark)].map(({ index }) => [index % SIDE, Math.floor(index / SIDE)]);
      const scenario = {
        map: { rows: marks.replace(/[uS]/g, '.').match(/.{14}/g) },
        rules: { moves, maxRounds: 1, order: 'id' },
        units: [
          { at: [6, 6], team: 0, strategy: 'bot', vision: sight },
          ...[[0, 0], ...cellsOf(/u/g)].map((at) => ({ at, team: 1 })),
        ],
        spawners: cellsOf(/S/g).map((at) => ({ at, delay: 9, unit: { team: 1 } })),
      };
      playChecking(scenario, (view) => {
        for (const { goal, ...options } of asked) {
          const { outcome, path } = view.searchPath(goal, options);
          expect([path, view.pathTo(goal, options)]).toEqual(Array(2).fill(plainPath(view, goal, options)));
          if (outcome === 'no-way') expect(plainPath(view, goal, { ...options, maxCells: Infinity })).toBeUndefined();
          if (outcome === 'limit') expect(options.maxCells).toBeDefined();
        }
        return { type: 'idle' };
      });
    }),
  );
});

function searchOn(rows, others, ...asked) {
  let results;
  const units = [{ at: [0, 0], team: 0, strategy: 'bot' }, ...others.map((at) => ({ at, team: 1 }))];
  playChecking({ map: { rows }, units, rules: { maxRounds: 1, order: 'id' } }, (view) => {
    results = asked.map(([x, y, options]) => view.searchPath({ x, y }, options));
    return { type: 'idle' };
  });
  return results;
}

test('the far end of a maze of 512 by 512 gets its path, unless the bot sets a limit', () => {
  const wall = '#'.repeat(511);
  const rows = Array.from({ length: 512 }, (_, y) => ['.'.repeat(512), `${wall}.`, '.'.repeat(512), `.${wall}`][y % 4]);
  const [whole, limited] = searchOn(rows, [[0, 511]], [0, 510], [0, 510, { maxCells: 100_000 }]);
  expect([whole.outcome, whole.path.cost]).toEqual(['found', 256 * 511]);
  expect(limited).toEqual({ outcome: 'limit', path: undefined, cellsSearched: 100_000 });
});

test('a goal that mountains cut off needs no search, and one that units close in only a short one', () => {
  const rows = Array(300).fill(`${'.'.repeat(150)}#${'.'.repeat(149)}`);
  const ring = Array.from({ length: 8 }, (_, way) => [99 + STEP_X[way], 99 + STEP_Y[way]]);
  const [beyond, inMountain, nowhere, closedIn] = searchOn(rows, ring, [200, 9], [150, 9], [NaN, Infinity], [99, 99]);
  const refused = { outcome: 'no-way', path: undefined, cellsSearched: 0 };
  expect([beyond, inMountain, nowhere]).toEqual([refused, refused, refused]);
  expect(closedIn.outcome).toBe('no-way');
  expect(closedIn.cellsSearched).toBeLessThan(20);
});
