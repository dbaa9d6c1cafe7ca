import { expect, test } from 'vitest';
import { fight, fightOn, seeds } from './fight.ts';

const duel = (energy, turns) =>
  fightOn(
    ['.....', '..Aa.', '.....'],
    { A: { strategy: 'thief', energy }, a: { atk: 40 } },
    { rounds: 4, rules: { turns } },
  );

test.each(['sequential', 'simultaneous'])(
  'after a bad round it rewinds and chooses otherwise, with %s turns',
  (mode) => {
    const { turns, unitsAfter, ofType } = duel(30, mode);
    expect(turns[0]).toMatchObject({ type: 'attack', target: 1 });
    expect(turns[1]).toMatchObject({
      ability: 'rewind',
      trace: { values: { loss: 20, undone: 1, ruledOut: 'attack #1' } },
    });
    expect(ofType('rewind')).toMatchObject([{ round: 2, toRound: 0 }]);
    expect(unitsAfter(2)).toEqual(unitsAfter(0).map((unit) => ({ ...unit, energy: 0 })));
    expect(turns[2].type).not.toBe('attack');
    expect(turns[2].trace.candidates[0]).toMatchObject({ label: 'ruled out: attack', unit: 1 });
  },
);

test('without the energy it fights on', () => {
  expect(duel(29, 'sequential').turns.map(({ type }) => type)).toEqual(Array(4).fill('attack'));
});

test('in the grand contest each rewind restores the earlier world, and the thief takes another branch', () => {
  const butEnergy = (unit) => (unit.strategy === 'thief' ? { ...unit, energy: undefined } : unit);
  const choiceOf = ({ trace }) => trace.candidates.filter(({ chosen }) => chosen).map(({ label, at }) => [label, at]);
  const undone = [];
  for (const seed of seeds(2)) {
    const { ofType, unitsAfter, frames, turnsOf } = fight(10, { seed });
    for (const { round, toRound, unit } of ofType('rewind')) {
      expect(unitsAfter(round).map(butEnergy)).toEqual(unitsAfter(toRound).map(butEnergy));
      expect(frames[round].crystals).toEqual(frames[toRound].crystals);
      expect(frames[round].buffs).toEqual(frames[toRound].buffs);
      expect(frames[round].teams).toEqual(frames[toRound].teams);
      const [first, second] = [toRound, round].map((after) => turnsOf(unit).find((turn) => turn.round > after));
      expect(choiceOf(second)).not.toEqual(choiceOf(first));
      undone.push(round - 1 - toRound);
    }
  }
  expect(undone).toContain(2);
});
