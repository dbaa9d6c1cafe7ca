import { expect, test } from 'vitest';
import { Match } from '../../packages/engine/match.ts';
import { inputOf } from '../support/inputs.ts';
import { play } from '../support/matches.ts';
import { Referee } from './referee.ts';

test.each([
  [1, 184, 30],
  [2, 435, 0],
  [3, 480, 1100],
  [4, 0, 1700],
  [5, 208, 520],
  [6, 25, 800],
  [7, 566, 455],
  [8, 733, 0],
])('save %i obeys the rules turn by turn, with %i units placed and %i spawned', async (save, placed, spawned) => {
  const { events, input, result } = await play(save);
  const referee = new Referee(input.scenario);
  for (const event of events) referee.check(event);

  const spawns = events.filter(({ type }) => type === 'spawn');
  expect(spawns.filter(({ round }) => round === 0)).toHaveLength(placed);
  expect(input.scenario.spawners.reduce((sum, { count }) => sum + count, 0)).toBe(spawned);
  expect(result.outcome).toBe('win');
  expect([...new Set([...referee.units.values()].map(({ team }) => team))]).toEqual([result.winner]);
});

function outcomesOf(save, seeds) {
  const input = inputOf(save, [{ name: 'pawn' }]);
  return Array.from({ length: seeds }, (_, seed) => {
    const match = new Match({ ...input, seed: `${seed + 1}` }, { strategies: new Map() });
    let rounds = 0;
    while (!match.ending) rounds = match.playRound().number;
    return { rounds, winner: match.ending.winner };
  });
}

test.each([
  [1, 3],
  [2, 2],
  [6, 0],
  [7, 0],
])('save %i goes to team %i, as with an independent player of these rules', (save, team) => {
  expect(outcomesOf(save, 8).map(({ winner }) => winner)).toEqual(Array(8).fill(team));
});

test('save 5 is even and lasts about 100 rounds', () => {
  const outcomes = outcomesOf(5, 41);
  const median = outcomes.map(({ rounds }) => rounds).sort((a, b) => a - b)[20];
  expect(Math.abs(median - 100)).toBeLessThanOrEqual(10);
  expect(Math.abs(outcomes.filter(({ winner }) => winner === 0).length - 20)).toBeLessThanOrEqual(8);
});
