import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fight, fightOn, HEROES, POST } from './fight.ts';

const ALL = [...HEROES, 'soldier'];
/** Chaos shoots from where it stands. */
const WALKERS = ALL.filter((strategy) => strategy !== 'chaos');
const hasHurt = ({ events }) => events.some(({ type, unit }) => ['attack', 'damage'].includes(type) && unit === 0);
const ownFaults = ({ events }) => events.filter(({ reason }) => reason === 'illegal' || reason === 'error');

describe.each([4, 8])('with %i moves', (moves) => {
  test.each(WALKERS)('a %s finds its way out of a pocket', (strategy) => {
    const rows = [
      '..............',
      '.#########....',
      '.....#####....',
      '..A..#####..a.',
      '.....#####....',
      '.#########....',
      '.#########....',
    ];
    expect(hasHurt(fightOn(rows, { A: { strategy }, a: POST }, { rounds: 150, rules: { moves } }))).toBe(true);
  });

  test.each(ALL)('a %s scouts until it finds an enemy', (strategy) => {
    const rows = ['A.....#......', '..ff..#......', '......#...a..', '..#..........', '..#..........'];
    expect(hasHurt(fightOn(rows, { A: { strategy, vision: 3 }, a: POST }, { rounds: 400, rules: { moves } }))).toBe(
      true,
    );
  });
});

test.each(WALKERS)('a %s heads for an enemy across the largest map', (strategy) => {
  const units = [
    { at: [0, 0], strategy, params: strategy === 'annealer' ? { cooling: 0 } : {} },
    { at: [4095, 4095], team: 1, ...POST },
  ];
  const { x, y } = fight({ map: { width: 4096, height: 4096 }, units }, { rounds: 10 }).unitAfter(10, 0);
  expect(x + y).toBeGreaterThanOrEqual(8);
});

test('an army of soldiers gets through a pass at which pawns stay stuck', () => {
  const rows = Array.from({ length: 30 }, (_, y) => `${'.'.repeat(14)}${y < 26 ? '##' : '..'}${'.'.repeat(14)}`);
  const outcomeFor = (strategy) => {
    const units = [1, 24].map((x, team) => ({ rect: { from: [x, 0], to: [x + 4, 9] }, team, strategy }));
    return fight({ map: { rows }, units }, { rounds: 300 }).ending.outcome;
  };
  expect(['pawn', 'soldier'].map(outcomeFor)).toEqual(['limit', 'win']);
});

const unit = fc.record(
  {
    strategy: fc.constantFrom(...ALL, 'pawn'),
    team: fc.nat(2),
    hp: fc.integer({ min: 1, max: 120 }),
    atk: fc.nat(60),
    range: fc.constantFrom(0, 1, 1.5, 4),
    vision: fc.constantFrom(0, 1, 2.5, 6),
    energy: fc.nat(100),
    abilities: fc.subarray(['blink', 'storm', 'regrow', 'ward', 'rewind', 'split'], { maxLength: 2 }),
  },
  { requiredKeys: ['strategy', 'team'] },
);

const scenarios = fc
  .record({
    cells: fc.array(fc.constantFrom(...'.....ff##+'.split('')), { minLength: 64, maxLength: 64 }),
    placed: fc.uniqueArray(fc.tuple(fc.nat(63), unit), { selector: ([cell]) => cell, minLength: 3, maxLength: 10 }),
    rules: fc.record({ turns: fc.constantFrom('sequential', 'simultaneous'), moves: fc.constantFrom(4, 8) }),
    crystals: fc.record({ rate: fc.constantFrom(0, 1), unlock: fc.integer({ min: 1, max: 3 }) }),
  })
  .map(({ cells, placed, rules, crystals }) => {
    const marks = cells.map((mark, cell) => (mark === '#' && placed.some(([at]) => at === cell) ? '.' : mark));
    const units = placed.map(([cell, fields]) => ({ at: [cell % 8, cell >> 3], ...fields }));
    return { map: { rows: marks.join('').match(/.{8}/g) }, units, rules: { ...rules, maxRounds: 30 }, crystals };
  });

test('in random scenarios none throws or breaks a rule, the world stays sound, and tracing changes nothing', () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      const match = fight(scenario);
      expect(ownFaults(match)).toEqual([]);
      if (scenario.rules.turns === 'sequential' && scenario.units.every(({ vision = 2 }) => vision >= 2)) {
        expect(match.ofType('fail').filter(({ trace }) => trace)).toEqual([]);
      }
      for (const round of match.frames.keys()) {
        const units = match.unitsAfter(round);
        expect(new Set(units.map(({ x, y }) => y * 8 + x)).size).toBe(units.length);
        expect(
          units.filter(({ x, y, hp, energy }) => scenario.map.rows[y][x] === '#' || hp <= 0 || energy < 0),
        ).toEqual([]);
      }
      expect(fight(scenario, { trace: 'basic' }).ofType('round')).toEqual(match.ofType('round'));
    }),
    { numRuns: 60 },
  );
});

test.each([9, 10])('in save %i every decision of a hero has a trace', (save) => {
  const match = fight(save);
  const turns = match.ofType('spawn').flatMap(({ unit: id }) => match.turnsOf(id));
  expect(turns.filter(({ why, trace }) => why !== 'forest' && !trace)).toEqual([]);
  expect(ownFaults(match)).toEqual([]);
});
