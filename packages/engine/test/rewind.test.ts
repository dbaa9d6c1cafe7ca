import { expect, test } from 'vitest';
import { drawn, simulate } from './simulate.ts';

/** Thieves A and B cast in the given rounds, amid pawns, a spawner and crystals. `counter` shows what it remembers. */
function rewound(casts, { maxRounds = 8, interventions } = {}) {
  const count = (view) => view.trace.value('turns', (view.memory.turns = (view.memory.turns ?? 0) + 1));
  const thief = {
    abilities: ['undo'],
    decide(view) {
      count(view);
      if (view.rewound) view.trace.value('back', view.rewound.toRound);
      const rounds = casts[view.self.icon]?.[view.round];
      return rounds ? { type: 'ability', name: 'undo', rounds } : { type: 'idle' };
    },
  };
  const counter = { decide: (view) => (count(view), { type: 'idle' }) };
  const robber = { strategy: 'thief', energy: 50, hp: 1000 };
  const scenario = drawn(
    ['A.......', 'B.D.a...', 'C.......'],
    { A: robber, B: robber, C: { strategy: 'counter', hp: 1000 }, a: { hp: 36 } },
    {
      rules: { maxRounds },
      crystals: { rate: 1 },
      spawners: [{ at: [7, 0], unit: { team: 1 } }],
      abilities: { undo: { effect: 'rewind', rounds: 2, cost: 20, reach: 0, cooldown: 0 } },
    },
  );
  return simulate(scenario, { strategies: { thief, counter }, interventions });
}

test('a rewind restores the earlier world, less the energy spent, and ids stay used', () => {
  const match = rewound({ A: { 5: 2 } });
  expect(match.ofType('rewind')).toEqual([{ round: 5, type: 'rewind', unit: 0, toRound: 2 }]);
  expect(match.ofType('death')[0].round).toBe(4);
  expect(match.unitsAfter(5)).toEqual(
    match.unitsAfter(2).map((unit) => (unit.id === 0 ? { ...unit, energy: 30 } : unit)),
  );
  for (const part of ['teams', 'spawners', 'crystals']) expect(match.frames[5][part]).toEqual(match.frames[2][part]);
  expect(match.ofType('spawn').filter(({ round }) => round > 0)).toMatchObject([5, 6, 7, 8].map((unit) => ({ unit })));
});

test("the thief keeps its memory, and the others' goes back", () => {
  const match = rewound({ A: { 5: 2 } });
  const valuesInRound6 = (id) => match.turnsOf(id)[5].trace.values;
  expect([0, 1, 2].map(valuesInRound6)).toEqual([{ turns: 6, back: 2 }, { turns: 3 }, { turns: 3 }]);
  expect(match.turnsOf(0)[6].trace.values).toEqual({ turns: 7 });
});

test('of two thieves the first rewinds, and both pay', () => {
  const match = rewound({ A: { 5: 1 }, B: { 5: 2 } });
  expect(match.ofType('rewind')).toMatchObject([{ unit: 0, toRound: 3 }]);
  expect([0, 1].map((id) => match.unitAfter(5, id).energy)).toEqual([30, 30]);
});

test('it stops at round 0 and at an earlier rewind', () => {
  const rewinds = rewound({ A: { 1: 2, 3: 2 } }).ofType('rewind');
  expect(rewinds.map(({ toRound }) => toRound)).toEqual([0, 1]);
});

test("it never undoes a fork's change", () => {
  const interventions = [{ round: 4, type: 'set', unit: 2, stat: 'hp', value: 7 }];
  const match = rewound({ A: { 4: 1, 5: 2 } }, { interventions });
  expect(match.turnsOf(0)[3]).toMatchObject({ type: 'fail', reason: 'illegal' });
  expect(match.ofType('rewind')).toMatchObject([{ round: 5, toRound: 4 }]);
  expect(match.unitAfter(5, 2).hp).toBe(7);
});
