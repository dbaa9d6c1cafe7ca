import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fight, fightOn, POST } from './fight.ts';

test('it blinks to the cell nearest its enemy, walks while that cools down, and then attacks', () => {
  const { turns } = fightOn(['A...........a'], { A: { strategy: 'blinker' }, a: POST }, { rounds: 6 });
  expect(turns.map(({ type, at, to }) => [type, (at ?? to)?.[0]])).toEqual([
    ['ability', 4],
    ['move', 5],
    ['move', 6],
    ['ability', 10],
    ['move', 11],
    ['attack', undefined],
  ]);
});

test('it jumps a wall that cannot be walked round', () => {
  const { ofType } = fightOn(['A......##...a'], { A: { strategy: 'blinker' }, a: POST }, { rounds: 12 });
  expect(ofType('attack')).not.toEqual([]);
});

test('no cell in reach is fewer steps from its enemy than the one it takes', () => {
  const cell = fc.tuple(fc.nat(19), fc.nat(19));
  const steps = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
  fc.assert(
    fc.property(cell, cell, (from, enemy) => {
      fc.pre(steps(from, enemy) > 2);
      const units = [
        { at: from, strategy: 'blinker' },
        { at: enemy, team: 1, ...POST },
      ];
      const [turn] = fight({ map: { width: 20, height: 20 }, rules: { moves: 4, maxRounds: 1 }, units }).turnsOf(0);
      const inReach = Array.from({ length: 400 }, (_, index) => [index % 20, Math.floor(index / 20)]).filter(
        (at) => Math.hypot(at[0] - from[0], at[1] - from[1]) <= 4 && steps(at, enemy) > 0,
      );
      expect(steps(turn.at, enemy)).toBe(Math.min(...inReach.map((at) => steps(at, enemy))));
      expect(turn.trace.marks).toHaveLength(inReach.length);
    }),
    { numRuns: 40 },
  );
});

test('through a whole contest it takes the hottest cell of its heat map, and terms add up to scores', () => {
  const turns = fight(10)
    .turnsOf(0)
    .filter(({ trace }) => trace?.marks);
  expect(turns.length).toBeGreaterThan(10);
  for (const { type, at, to, trace } of turns) {
    const chosen = trace.candidates.find((candidate) => candidate.chosen);
    expect(chosen.score).toBe(Math.max(...trace.marks.map(({ value }) => value)));
    if (type === 'move' || type === 'ability') expect(at ?? to).toEqual(chosen.at);
    for (const { score, terms } of trace.candidates)
      expect(Object.values(terms).reduce((a, b) => a + b)).toBeCloseTo(score);
  }
});
