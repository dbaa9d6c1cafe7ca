import { expect, test } from 'vitest';
import archer from '../../../examples/archer.ts';
import captain from '../../../examples/captain.ts';
import hoarder from '../../../examples/hoarder.ts';
import { inputOf } from '../../../test/support/inputs.ts';
import { localRunner } from '../../tools/match-runner.ts';
import { runMatch } from '../../tools/run-match.ts';
import { fight } from './fight.ts';

test.each([
  ['archer', 9, ['units.0.range=4'], ['approach', 'in-range', 'retreat']],
  ['hoarder', 10, [], ['scout', 'crystal', 'in-range']],
])('the %s example plays save %i as it says, with no mistake', (name, save, set, whys) => {
  const turns = fight(save, { strategies: { archer, hoarder }, use: [`0=${name}`], set }).turnsOf(0);
  expect(turns.filter(({ reason }) => reason === 'illegal' || reason === 'error')).toEqual([]);
  expect(turns.map(({ why }) => why)).toEqual(expect.arrayContaining(whys));
});

test.each([0, 1])('the captain example beats the soldier in save 5 as team %i', async (team) => {
  const runner = localRunner([{ name: 'captain', hash: '', strategy: captain }]);
  const input = inputOf(5, runner.signatures, { use: [`${team}=captain`, `${1 - team}=soldier`] });
  const failures = [];
  const watch = () => (round) =>
    void failures.push(...[...round.details.values(), ...(round.plans ?? [])].flatMap(({ message }) => message ?? []));
  expect((await runMatch(runner, input, [watch])).ending).toEqual({ outcome: 'win', winner: team });
  expect(failures).toEqual([]);
});
