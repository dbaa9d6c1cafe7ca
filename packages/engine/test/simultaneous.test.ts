import { expect, test } from 'vitest';
import { drawn, script, simulate } from './simulate.ts';

const atOnce = { rules: { turns: 'simultaneous' } };

test('two units want one cell, and the second finds it taken', () => {
  const match = simulate(drawn(['A.a'], {}, atOnce));
  expect(match.mapAfter(1)).toEqual(['.Aa']);
  expect(match.turnsOf(1)[0]).toMatchObject({ type: 'fail', action: 'move', reason: 'cell-taken', at: [1, 0] });
});

test('in sequence, the second sees what the first did', () => {
  expect(simulate(drawn(['A.a'])).turnsOf(1)[0].type).toBe('attack');
});

test('a second blow finds its target dead, and the dead unit fails its one turn', () => {
  const match = simulate(drawn(['AaB'], { a: { hp: 1 } }, atOnce));
  expect(match.turnsOf(1)).toMatchObject([{ type: 'fail', action: 'attack', reason: 'target-dead', target: 2 }]);
  expect(match.turnsOf(2)).toMatchObject([{ type: 'fail', action: 'attack', reason: 'actor-dead', target: 0 }]);
});

test('a target that steps away first is out of range', () => {
  const dodger = script({ type: 'move', to: { x: 0, y: 0 } });
  const match = simulate(drawn(['.Aa'], { A: { strategy: 'dodger' } }, atOnce), { strategies: { dodger } });
  expect(match.turnsOf(1)).toMatchObject([{ type: 'fail', reason: 'out-of-range' }]);
});

test('a strategy learns what came of its last decision', () => {
  const lasts = [];
  const walker = {
    decide(view) {
      lasts.push(view.last);
      return { type: 'move', to: { x: 1, y: 0 } };
    },
  };
  const scenario = drawn(['A.a'], { a: { strategy: 'walker' } }, { rules: { turns: 'simultaneous', maxRounds: 3 } });
  simulate(scenario, { strategies: { walker } });
  expect(lasts).toEqual([undefined, { action: 'move', failure: 'cell-taken' }, { action: 'move', failure: 'blocked' }]);
});
