import { expect, test } from 'vitest';
import { drawn, script, simulate, still } from './simulate.ts';

const strategies = { still };
const post = { strategy: 'still' };

test('a pawn steps by the signs of the way to the nearest enemy', () => {
  // prettier-ignore
  const { mapAfter } = simulate(drawn([
    'A....b',
    '......',
    '...a..',
  ], { a: post, b: post }), { strategies });
  // prettier-ignore
  expect(mapAfter(1)).toEqual([
    '.....b',
    '.A....',
    '...a..',
  ]);
});

test('of two enemies equally near, it takes the lower id', () => {
  expect(simulate(drawn(['b..A..a'], { a: post, b: post }), { strategies }).mapAfter(1)).toEqual(['b...A.a']);
});

test('with 4 moves it takes the longer axis, and x on a tie', () => {
  const scenario = drawn(['A..', '...', '..a'], { A: { range: 0 }, a: post }, { rules: { moves: 4, maxRounds: 3 } });
  const steps = simulate(scenario, { strategies }).turnsOf(0);
  expect(steps.map(({ to }) => to.join())).toEqual(['1,0', '1,1', '2,1']);
});

test('default against default deals 12, and the ninth blow kills', () => {
  const match = simulate(drawn(['Aa'], {}, { rules: { maxRounds: 50 } }));
  expect(match.turnsOf(0).map(({ hp }) => hp)).toEqual([88, 76, 64, 52, 40, 28, 16, 4, 0]);
  expect(match.turnsOf(0).at(-1).damage).toBe(12);
  expect(match.turnsOf(1)).toHaveLength(8);
  expect(match.ending).toEqual({ outcome: 'win', winner: 0 });
  expect(match.unitAfter(9, 0)).toMatchObject({ kills: 1, lived: 9, hp: 4 });
});

test.each([
  [1, 1_000_000_000, 1],
  [0, 0, 0],
  [1_000_000_000, 0, 1_000_000_000],
])('atk %i against def %i deals %i', (atk, def, damage) => {
  expect(simulate(drawn(['Aa'], { A: { atk }, a: { def } })).turnsOf(0)[0].damage).toBe(damage);
});

test('it idles when nobody is in sight, and sees exactly as far as its vision', () => {
  const whyAt = (vision) => simulate(drawn(['A..a'], { A: { vision }, a: post }), { strategies }).turnsOf(0)[0].why;
  expect([whyAt(2.9), whyAt(3)]).toEqual(['no-enemy', 'approach']);
});

test('it keeps its target when another comes nearer', () => {
  const runner = script({ type: 'idle' }, { type: 'move', to: { x: 7, y: 0 } });
  const scenario = drawn(['a.....A.....b'], { a: post, b: { strategy: 'runner', at: [12, 0] } });
  scenario.rules.maxRounds = 3;
  const turns = simulate(scenario, { strategies: { still, runner } }).turnsOf(0);
  expect(turns.map(({ target }) => target)).toEqual([1, 1, 1]);
});

test.each([
  [2, [1, 2, 2, 2]],
  [5, [1, 1, 1, 2]],
])('walled in with patience %i, its targets are %j', (patience, targets) => {
  const comer = script({ type: 'move', to: { x: 4, y: 0 } }, { type: 'idle' });
  const scenario = drawn(['#A#..b', '###...', '......', '......', '.a....'], { a: post, b: { strategy: 'comer' } });
  Object.assign(scenario.rules, { patience, maxRounds: 4 });
  const turns = simulate(scenario, { strategies: { still, comer } }).turnsOf(0);
  expect(turns.map(({ target }) => target)).toEqual(targets);
  for (const turn of turns) expect(turn).toMatchObject({ type: 'fail', reason: 'blocked', why: 'sidestep' });
});

test('a higher speed goes first', () => {
  const { events } = simulate(drawn(['Aa'], { A: { hp: 1 }, a: { hp: 1, speed: 1 } }));
  expect(events.filter(({ round }) => round === 1).map(({ type, unit }) => [type, unit])).toEqual([
    ['attack', 1],
    ['death', 0],
    ['round', undefined],
  ]);
});
