import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inputOf } from '../../../test/support/inputs.ts';
import { answerCall, CALLS_BY_NAME } from '../checked-calls.ts';
import { DecisionContext } from '../decision-context.ts';
import { Decider } from '../decider.ts';
import { place } from '../phases.ts';
import { setUpMatch } from '../setup.ts';
import { World } from '../world.ts';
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

test('a call kept for later answers nothing', () => {
  let kept;
  const match = withBot((view) => ((kept ??= view.enemies)(), { type: 'idle' }), { rounds: 2 });
  expect(match.turnsOf(0)[1].message).toContain('its own decision only');
});

test('a view can be taken apart, and assigned to for one decision', () => {
  const decide = (view) => {
    const { self, enemies, inRange, dice } = view;
    expect([enemies().filter(inRange), view.self === self, view.dice === dice]).toEqual([[], true, true]);
    Object.assign(view, { self: 1, enemies: 2, round: 3, memory: 4 });
    expect([view.self, view.enemies, view.round, view.memory]).toEqual([1, 2, 3, 4]);
    expect(() => Object.defineProperty(Object.getPrototypeOf(view), 'enemies', { value: 5 })).toThrow();
    return { type: 'idle' };
  };
  expect(withBot(decide, { rounds: 2 }).turnsOf(0)).toMatchObject([{ type: 'idle' }, { type: 'idle' }]);
});

test('memory may hold a cycle, and a function is found however deep it lies', () => {
  const messageFor = (memory) => withBot((view) => ((view.memory = memory), { type: 'idle' })).turnsOf(0)[0].message;
  const nested = (depth, core) => (depth === 0 ? core : { inner: [new Map([[0, nested(depth - 1, core)]])] });
  const cycle = { list: [] };
  cycle.list.push(cycle, cycle);
  expect([messageFor(cycle), messageFor(nested(20, new Set([Int8Array.of(1)])))]).toEqual([undefined, undefined]);
  for (const depth of [0, 2, 20]) expect(messageFor(nested(depth, () => 1))).toContain('holds a function');
  expect(messageFor(nested(2, new Date(0)))).toContain('an instance of a class');
});

describe('calls by name', () => {
  const scenario = drawn(['A.a.', '...b'], { A: { strategy: 'bot' } });
  function call(name, ...args) {
    const options = { strategies: new Map([['bot', still]]) };
    const world = new World(setUpMatch(inputOf(scenario, [{ name: 'pawn' }, { name: 'bot' }]), options.strategies));
    place(world, { opening: [] });
    return answerCall(new DecisionContext(new Decider(world, 'basic', options), 0), name, args);
  }

  test('cover the whole view, and give what it gives', () => {
    const samples = { number: 1, text: 'blink', cell: { x: 2, y: 0 }, list: [7], pathOptions: { within: 1 } };
    const asked = [...CALLS_BY_NAME]
      .filter(([name]) => !name.startsWith('dice.'))
      .map(([name, { args }]) => [name, Object.values(args).map((type) => samples[type.replace('?', '')])] as const);
    const answers = {};
    const decide = (view) => {
      for (const name in view) if (typeof view[name] === 'function') answers[name] = 'not in the table';
      for (const [name, args] of asked) answers[name] = view[name](...args);
      return { type: 'idle' };
    };
    simulate(scenario, { strategies: { bot: { decide } } });
    expect(Object.fromEntries(asked.map(([name, args]) => [name, call(name, ...args).value]))).toEqual(answers);
    expect(call('dice.pick', [7]).value).toBe(7);
  });

  test('are priced by their work', () => {
    expect(call('enemies', null).price).toBeGreaterThan(call('enemies', 1).price);
    expect(call('pathTo', { x: 3, y: 1 }).price).toBeGreaterThan(call('pathTo', { x: 1, y: 0 }).price);
  });

  test.each([
    ['enemys', [], 'Did you mean "enemies"?'],
    ['constructor', [], 'no call "constructor"'],
    ['enemies', ['3'], 'enemies needs a number for "limit".'],
    ['isFree', [], 'isFree needs a cell as { x, y } for "at".'],
    ['pathTo', [{ x: 1, y: 1 }, { within: '1' }], 'for "options".'],
  ])('refuse %s with %j', (name, args, message) => {
    expect(() => call(name, ...args)).toThrow(message);
  });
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

test.each([
  ['sequential', 1, 3],
  ['simultaneous', 1000, 3],
  ['sequential', 1000, 9],
])(
  'in %s turns, a function that round 3 adds to a memory of %i values is refused in round %i',
  (turns, size, round) => {
    const hoarder = {
      memory: () => ({ seen: Array(size).fill(0) }),
      decide(view) {
        view.memory.latest = view.round === 3 ? () => {} : view.memory.latest;
        return { type: 'idle' };
      },
    };
    const legend = { A: { strategy: 'hoarder' }, a: { strategy: 'still' } };
    const match = simulate(drawn(['A.a'], legend, { rules: { turns, maxRounds: 12 } }), {
      strategies: { hoarder, still },
    });
    expect(match.turnsOf(0).filter(({ type }) => type === 'fail')).toMatchObject([
      { round, message: expect.stringContaining('Memory holds a function') },
    ]);
  },
);
