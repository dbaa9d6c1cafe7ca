import { describe, expect, test } from 'vitest';
import { drawn, script, simulate, still } from './simulate.ts';

const step = (x) => ({ type: 'move', to: { x, y: 0 } });
const post = { strategy: 'still' };

describe('spawners', () => {
  const withSpawner = (rows, spawner, maxRounds) =>
    simulate(
      drawn(rows, { a: post, A: post }, { rules: { maxRounds }, spawners: [{ at: [0, 0], unit: post, ...spawner }] }),
      { strategies: { still } },
    );

  test('one fires on multiples of delay + 1, and is spent on the round after its last', () => {
    const match = withSpawner(['....', '...a'], { delay: 2, count: 2 }, 8);
    expect(match.ofType('spawn').map(({ round }) => round)).toEqual([0, 3, 6]);
    expect(match.ofType('spent')).toEqual([{ round: 7, type: 'spent', spawner: 0 }]);
    expect(match.turnsOf(1)[0].round).toBe(4);
  });

  test('a firing with no room is lost and not counted', () => {
    const match = withSpawner(['.A.a'], { count: 1 }, 9);
    expect(match.ofType('spawn')).toHaveLength(2);
    expect(match.ofType('spent')).toEqual([]);
  });

  test('a team with only a spawner is still in the match', () => {
    expect(withSpawner(['.#.a'], {}, 4).ending).toEqual({ outcome: 'limit', winner: null });
    expect(withSpawner(['.#.a'], { count: 0 }, 4).ending).toEqual({ outcome: 'win', winner: 1 });
  });
});

test('round 0 closes with the end check', () => {
  const match = simulate(drawn(['A.B']));
  expect([match.frames.length, match.ending]).toEqual([1, { outcome: 'win', winner: 0 }]);
});

test('each forest cell costs the turn after it', () => {
  const match = simulate(drawn(['Aff....a'], { a: post }, { rules: { maxRounds: 5 } }), { strategies: { still } });
  expect(match.turnsOf(0).map(({ why }) => why)).toEqual(['approach', 'forest', 'approach', 'forest', 'approach']);
});

test('a spring heals whoever ends the round on it, up to the maximum', () => {
  const bather = script({ type: 'idle' }, step(1));
  const shooter = script({ type: 'attack', target: 0 });
  const scenario = drawn(['A+.a'], { A: { strategy: 'bather' }, a: { strategy: 'shooter', range: 3 } });
  scenario.rules.maxRounds = 4;
  const match = simulate(scenario, { strategies: { bather, shooter } });
  expect([1, 2, 3, 4].map((round) => match.unitAfter(round, 0).hp)).toEqual([88, 98, 100, 100]);
  expect(match.ofType('heal').map(({ amount }) => amount)).toEqual([10, 2]);
});

describe('crystals', () => {
  test('stepping on one gives energy and a lasting gain', () => {
    const taker = script({ type: 'idle' }, step(1));
    const rest = { rules: { maxRounds: 2 }, crystals: { rate: 1, energy: 7, atk: 4 } };
    const match = simulate(drawn(['A.a'], { A: { strategy: 'taker' }, a: post }, rest), {
      strategies: { taker, still },
    });
    expect(match.ofType('crystal')[0]).toMatchObject({ round: 1, at: [1, 0], stat: 'atk' });
    expect(match.unitAfter(2, 0)).toMatchObject({ crystals: 1, energy: 7, atk: 29 });
  });

  test('they appear at the rate, on distinct cells, up to the most allowed', () => {
    const field = ['A' + '.'.repeat(29), ...Array(28).fill('.'.repeat(30)), '.'.repeat(29) + 'a'];
    const dropped = (crystals) =>
      simulate(drawn(field, { A: post, a: post }, { rules: { maxRounds: 400 }, crystals }), {
        strategies: { still },
      }).ofType('crystal');
    const many = dropped({ rate: 1.25, max: 800 });
    expect(Math.abs(many.length - 500)).toBeLessThan(30);
    expect(new Set(many.map(({ at }) => at.join())).size).toBe(many.length);
    expect(dropped({ rate: 3, max: 5 })).toHaveLength(5);
  });
});

describe("a fork's changes", () => {
  const forked = (...changes) =>
    simulate(drawn(['A....a.b'], { A: post, a: post, b: post }, { rules: { maxRounds: 2 } }), {
      strategies: { still },
      interventions: changes.map((change) => ({ round: 2, unit: 0, ...change })),
    });

  test('hp and its maximum take each other along', () => {
    expect(forked({ type: 'set', stat: 'hp', value: 5 }).unitAfter(2, 0)).toMatchObject({ hp: 5, maxHp: 100 });
    expect(forked({ type: 'set', stat: 'hp', value: 500 }).unitAfter(2, 0)).toMatchObject({ hp: 500, maxHp: 500 });
    expect(forked({ type: 'set', stat: 'maxHp', value: 5 }).unitAfter(2, 0)).toMatchObject({ hp: 5, maxHp: 5 });
  });

  test('they apply before the turns of their round', () => {
    const match = forked(
      { type: 'place', at: [3, 0] },
      { type: 'strategy', strategy: 'pawn' },
      { type: 'remove', unit: 1 },
    );
    expect(match.mapAfter(2)).toEqual(['....A..b']);
    expect(match.events.at(-1).teams[1]).toMatchObject({ alive: 1, deaths: 0 });
  });

  test.each([
    [{ type: 'remove', unit: 9 }, 'Unit 9 is not on the board after round 1.'],
    [{ type: 'place', at: [5, 0] }, 'not a free cell'],
    [{ type: 'set', stat: 'hp', value: 0 }, 'a whole number from 1 to 1,000,000,000'],
    [{ type: 'set', stat: 'atk', value: null }, 'a whole number'],
    [{ type: 'strategy', strategy: 'stil' }, 'Did you mean "still"?'],
  ])('%j is refused', (change, message) => expect(() => forked(change)).toThrow(message));
});
