import { expect, test } from 'vitest';
import { fightOn, POST } from './fight.ts';

/** An archer that wounds the splitter from afar. */
const ARCHER = { range: 30, hp: 100_000 };

test('under the threshold it splits, and its children go after different enemies', () => {
  const rows = ['a...................b', '.....................', '..........A..........'];
  const legend = {
    A: { strategy: 'splitter', hp: 400, params: { splitBelow: 0.99, generations: 1 } },
    a: ARCHER,
    b: POST,
  };
  const { turns, ofType, turnsOf, unitAfter } = fightOn(rows, legend, { rounds: 4 });
  expect(turns[1]).toMatchObject({
    ability: 'split',
    trace: { values: { threshold: 396, firstTakes: '1', secondTakes: '2' } },
  });
  expect(ofType('split')).toMatchObject([{ children: [3, 4] }]);
  expect(unitAfter(2, 4)).toMatchObject({ team: 0, maxHp: 200, atk: 12, def: 12 });
  expect([3, 4].map((child) => turnsOf(child)[0].target)).toEqual([1, 2]);
});

test.each([
  [0, 0],
  [1, 1],
  [2, 3],
])('with %i generations there are %i splits', (generations, splits) => {
  const legend = { A: { strategy: 'splitter', hp: 1000, params: { generations } }, a: ARCHER };
  const rows = ['......##.', '..A...##a', '......##.', '......##.'];
  const { ofType, ending } = fightOn(rows, legend, { rounds: 300 });
  expect(ending.winner).toBe(1);
  expect(ofType('split')).toHaveLength(splits);
});

test('with no room for a second child it fights on', () => {
  const { turns } = fightOn(['Aa'], { A: { strategy: 'splitter' }, a: { hp: 1000 } }, { rounds: 20 });
  expect(new Set(turns.map(({ type }) => type))).toEqual(new Set(['attack']));
});
