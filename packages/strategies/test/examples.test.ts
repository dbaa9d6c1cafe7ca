import { expect, test } from 'vitest';
import archer from '../../../examples/archer.ts';
import hoarder from '../../../examples/hoarder.ts';
import { fight } from './fight.ts';

test.each([
  ['archer', 9, ['units.0.range=4'], ['approach', 'in-range', 'retreat']],
  ['hoarder', 10, [], ['scout', 'crystal', 'in-range']],
])('the %s example plays save %i as it says, with no mistake', (name, save, set, whys) => {
  const turns = fight(save, { strategies: { archer, hoarder }, use: [`0=${name}`], set }).turnsOf(0);
  expect(turns.filter(({ reason }) => reason === 'illegal' || reason === 'error')).toEqual([]);
  expect(turns.map(({ why }) => why)).toEqual(expect.arrayContaining(whys));
});
