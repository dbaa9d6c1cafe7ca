import { describe, expect, test } from 'vitest';
import { drawn, script, simulate, still } from './simulate.ts';

const use = (more) => ({ type: 'ability', name: 'gift', ...more });

/** Unit A has the ability `gift` and plays `actions`; all others stand still. */
function cast(rows, gift, actions, { legend = {}, ...rest } = {}) {
  const units = Object.fromEntries(
    ['A', 'B', 'a', 'b', 'c'].map((icon) => [icon, { strategy: 'still', ...legend[icon] }]),
  );
  Object.assign(units.A, { strategy: 'caster', abilities: ['gift'] });
  const abilities = { gift: { cost: 0, reach: 5, cooldown: 0, ...gift } };
  const scenario = drawn(rows, units, { abilities, rules: { maxRounds: actions.length }, ...rest });
  return simulate(scenario, { strategies: { still, caster: script(...actions) } });
}

const outcomes = (match) => match.turnsOf(0).map(({ type, reason, message }) => message ?? reason ?? type);

describe('a teleport', () => {
  const to = (x) => use({ at: { x, y: 0 } });

  test('crosses mountains', () => {
    expect(cast(['A#..a'], { effect: 'teleport' }, [to(3)]).mapAfter(1)).toEqual(['.#.Aa']);
  });

  test('needs a free cell in reach and in sight', () => {
    const match = cast(['A#a......'], { effect: 'teleport', reach: 3 }, [to(1), to(2), to(4), to(6)], {
      legend: { A: { vision: 5 } },
    });
    expect(outcomes(match)).toEqual(['blocked', 'blocked', 'out-of-range', expect.stringContaining('in sight')]);
  });
});

test('cost, cooldown and level each hold an ability back', () => {
  const heal = { effect: 'heal', amount: 1 };
  expect(outcomes(cast(['A.a'], { ...heal, cost: 4 }, [use(), use()], { legend: { A: { energy: 7 } } }))).toEqual([
    'ability',
    '"gift" costs 4 energy, and the unit has 3.',
  ]);
  expect(outcomes(cast(['A.a'], { ...heal, cooldown: 2 }, [use(), use(), use(), use()]))).toEqual([
    'ability',
    '"gift" is cooling down for 2 more rounds.',
    '"gift" is cooling down for 1 more round.',
    'ability',
  ]);
  expect(outcomes(cast(['A.a'], { ...heal, level: 2 }, [use()]))[0]).toContain('until the unit has taken 3 crystals');
  expect(outcomes(cast(['A.a'], { ...heal, level: 2 }, [use()], { crystals: { unlock: 0 } }))).toEqual(['ability']);
});

test('a blast hits the enemies around its target and spares teammates', () => {
  const match = cast(['A..Bab.c'], { effect: 'damage', amount: 50, radius: 1 }, [use({ target: 2 })], {
    legend: { b: { hp: 10 } },
  });
  expect(match.unitsAfter(1).map(({ hp }) => hp)).toEqual([100, 100, 75, 100]);
  expect(match.ofType('death')).toMatchObject([{ unit: 3, by: 0 }]);
});

test('a buff lasts its rounds, for the user or a teammate', () => {
  const actions = [use({ target: 1 }), use({ target: 2 }), { type: 'idle' }, { type: 'idle' }];
  const match = cast(['AB.a'], { effect: 'buff', stat: 'atk', amount: 10, rounds: 2 }, actions);
  const attacks = (id) => [1, 2, 3, 4].map((round) => match.unitAfter(round, id).atk);
  expect([attacks(0), attacks(1), attacks(2)]).toEqual([
    [25, 35, 35, 25],
    [35, 35, 25, 25],
    [25, 25, 25, 25],
  ]);
});

describe('a split', () => {
  test('leaves two new units with half the stats each, and no death', () => {
    const match = cast(['A..a'], { effect: 'split' }, [use()], { legend: { A: { hp: 61, energy: 9 } } });
    expect(match.mapAfter(1)).toEqual(['AA.a']);
    const half = { hp: 30, maxHp: 30, atk: 12, def: 12, energy: 4, range: 1.5, strategy: 'caster' };
    expect(match.unitsAfter(1).slice(1)).toMatchObject([
      { id: 2, ...half },
      { id: 3, ...half },
    ]);
    expect(match.events.at(-1).teams[0]).toMatchObject({ alive: 2, deaths: 0 });
  });

  test('needs a free cell', () => expect(outcomes(cast(['Aa'], { effect: 'split' }, [use()]))).toEqual(['blocked']));
});
