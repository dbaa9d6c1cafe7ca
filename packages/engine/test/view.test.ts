import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drawn, simulate, still } from './simulate.ts';

/** Plays unit A with `decide`; the others stand still. */
function withBot(decide, { rows = ['AB.a'], bot, rounds = 1, ...options } = {}) {
  const legend = Object.fromEntries(['B', 'a', 'b'].map((icon) => [icon, { strategy: 'still' }]));
  const scenario = drawn(
    rows,
    { ...legend, A: { strategy: 'bot', ...bot } },
    { rules: { maxRounds: rounds, ...options.rules } },
  );
  return simulate(scenario, { strategies: { bot: { decide }, still }, ...options });
}

function answerOf(ask, options) {
  let answer;
  const [turn] = withBot((view) => ((answer = ask(view)), { type: 'idle' }), options).turnsOf(0);
  expect(turn.message).toBeUndefined();
  return answer;
}

describe('a bad action is a recorded failure', () => {
  test.each([
    [undefined, 'unknown', 'decide returned undefined'],
    [Promise.resolve(), 'unknown', 'must not be async'],
    [{ type: 'jump' }, 'unknown', 'type is "jump"'],
    [{ type: 'move', to: [1, 0] }, 'move', 'a cell as { x, y }'],
    [{ type: 'move', to: { x: 2, y: 0 } }, 'move', '[0, 0] to [2, 0] is not'],
    [{ type: 'move', to: { x: 0, y: 0 } }, 'move', 'one step'],
    [{ type: 'attack' }, 'attack', 'needs an enemy'],
    [{ type: 'attack', target: 1 }, 'attack', 'needs an enemy'],
    [{ type: 'attack', target: 99 }, 'attack', 'unit 99, is not in sight'],
    [{ type: 'attack', target: 'a' }, 'attack', "a unit or a unit's id"],
    [{ type: 'ability', name: 'fly' }, 'ability', 'no ability "fly"'],
  ])('%j', (given, action, message) => {
    const turns = withBot(() => given, { rounds: 2 }).turnsOf(0);
    const failure = { type: 'fail', action, reason: 'illegal', message: expect.stringContaining(message) };
    expect(turns).toMatchObject([failure, failure]);
  });

  test('whatever is returned or thrown', () => {
    const action = fc.record(
      {
        type: fc.constantFrom('move', 'attack', 'ability', 'idle'),
        to: fc.anything(),
        target: fc.anything(),
        why: fc.anything(),
      },
      { requiredKeys: ['type'] },
    );
    fc.assert(
      fc.property(fc.oneof(action, fc.anything({ withNullPrototype: true })), fc.boolean(), (given, isThrown) => {
        const decide = () => {
          if (isThrown) throw given;
          return given;
        };
        expect(withBot(decide, { rounds: 2 }).turnsOf(0)).toHaveLength(2);
      }),
    );
  });

  test('memory that cannot be copied', () => {
    const decide = (view) => ((view.memory.plan = { next: () => 1 }), { type: 'idle' });
    expect(withBot(decide).turnsOf(0)[0].message).toContain('Memory holds a function');
  });
});

test('writing to the view changes nothing', () => {
  const scribble = (view) => {
    view.trace.value('seen', JSON.stringify([view.self, view.rules, view.params, view.enemies()]));
    for (const part of [view.self, view.rules, view.params, ...view.enemies(), ...view.allies()]) {
      Object.assign(part, { hp: 1, x: 2, width: 1 });
    }
    return { type: 'idle' };
  };
  const match = withBot(scribble, { rounds: 2 });
  const [first, second] = match.turnsOf(0).map(({ trace }) => trace.values.seen.replaceAll(/"lived":\d/g, ''));
  expect(second).toBe(first);
  expect(match.events.at(-1).hash).toBe(withBot(still.decide, { rounds: 2 }).events.at(-1).hash);
});

test('a view kept for later answers nothing', () => {
  let kept;
  const match = withBot((view) => ((kept ??= view).enemies(), { type: 'idle' }), { rounds: 2 });
  expect(match.turnsOf(0)[1].message).toContain('its own decision only');
});

test('no call tells two worlds apart that differ only beyond vision', () => {
  const everything = (view) => {
    const cells = Array.from({ length: 21 }, (_, cell) => ({ x: cell % 7, y: Math.floor(cell / 7) }));
    const byCell = cells.map((cell) => [
      view.isFree(cell),
      view.unitAt(cell),
      view.pathTo(cell),
      view.neighbours(cell),
    ]);
    return [view.enemies(), view.allies(), view.nearestEnemy(), [0, 1, 2, 3].map(view.unit), view.spawners(), byCell];
  };
  const known = (rows) => answerOf(everything, { rows, bot: { vision: 2.5 } });
  expect(known(['A...B..', '..#....', '...a..b'])).toEqual(known(['A..a...', '..#B...', '.......']));
  expect(known(['A...B..', '..#....', '...a..b'])).not.toEqual(known(['A.a....', '..#B...', '.......']));
});

test('a limit gives the start of the whole list, nearest first', () => {
  const marks = fc.string({ unit: fc.constantFrom('.', '.', 'B', 'a'), minLength: 399, maxLength: 399 });
  const lists = (limit) => (view) => [
    view.enemies(limit),
    view.enemies(),
    view.enemies().map((unit) => view.distance(unit)),
  ];
  fc.assert(
    fc.property(marks, fc.nat(90), fc.constantFrom(3, 9, undefined), (rest, limit, vision) => {
      const [some, all, distances] = answerOf(lists(limit), { rows: `A${rest}`.match(/.{20}/g), bot: { vision } });
      expect(some).toEqual(all.slice(0, limit));
      expect(distances).toEqual(distances.toSorted((a, b) => a - b));
    }),
    { numRuns: 20 },
  );
});

describe('pathTo', () => {
  function cheapestCost(rows, moves, goal, within) {
    const costs = new Map([['0,0', 0]]);
    for (const [place] of costs) relax(place);
    function relax(place) {
      const [x, y] = place.split(',').map(Number);
      for (const dx of [-1, 0, 1]) {
        for (const dy of [-1, 0, 1]) {
          const mark = rows[y + dy]?.[x + dx];
          const isOpen = mark === '.' || mark === 'f' || (mark === 'a' && x + dx === goal.x && y + dy === goal.y);
          const [next, cost] = [`${x + dx},${y + dy}`, costs.get(place) + (mark === 'f' ? 2 : 1)];
          if (!isOpen || (moves === 4 && dx && dy) || costs.get(next) <= cost) continue;
          costs.set(next, cost);
          relax(next);
        }
      }
    }
    const ends = [...costs].filter(([place]) => {
      const [x, y] = place.split(',').map(Number);
      return (x - goal.x) ** 2 + (y - goal.y) ** 2 <= within * within;
    });
    return ends.length > 0 ? Math.min(...ends.map(([, cost]) => cost)) : undefined;
  }

  test('costs what an exhaustive search finds', () => {
    const marks = fc.string({ unit: fc.constantFrom('.', '.', '.', 'f', '#'), minLength: 47, maxLength: 47 });
    fc.assert(
      fc.property(marks, fc.constantFrom(4, 8), fc.constantFrom(0, 1, 1.5, 3), (middle, moves, within) => {
        const rows = `A${middle}a`.match(/.{7}/g);
        const goal = { x: 6, y: 6 };
        const path = answerOf((view) => view.pathTo(goal, { within }), { rows, rules: { moves } });
        expect(path?.cost).toBe(cheapestCost(rows, moves, goal, within));
        const walked = path?.cells.reduce((cost, { x, y }) => cost + (rows[y][x] === 'f' ? 2 : 1), 0);
        expect(walked).toBe(path?.cost);
      }),
    );
  });
});

describe('traces', () => {
  const talker = (view) => {
    for (let score = 0; score < 40; score++) view.trace.candidate({ terms: { score, one: 1 }, chosen: score === 0 });
    view.trace.path(undefined);
    view.trace.log('hello');
    return { type: 'idle' };
  };

  test('past the cap, the chosen and the best are kept, with a mark', () => {
    const [{ trace }] = withBot(talker).turnsOf(0);
    expect(trace.candidates.map(({ score }) => score)).toEqual([
      1,
      ...Array.from({ length: 31 }, (_, nth) => 10 + nth),
    ]);
    expect(trace.cut).toBe(true);
  });

  test('an army keeps only its logs, unless all is asked for', () => {
    const traceAt = (trace) => withBot(talker, { rows: ['A'.repeat(33) + '.a'], trace }).turnsOf(0)[0].trace;
    expect(traceAt('auto')).toEqual({ logs: ['hello'] });
    expect(traceAt('full').candidates).toHaveLength(32);
    expect(traceAt('basic')).toBeUndefined();
  });
});
