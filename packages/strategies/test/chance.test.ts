import { describe, expect, test } from 'vitest';
import { exponential } from '../shared/numbers.ts';
import { fightOn, POST, shareOf } from './fight.ts';

const FIELD = ['A......', '.......', '.......', '......a'];

describe('chaos', () => {
  const turnsWith = (params, legend) =>
    fightOn(FIELD, { A: { strategy: 'chaos', params }, a: POST, ...legend }, { rounds: 2000 }).turns;

  test.each([
    [{}, [0.5, 0.3, 0.2]],
    [{ stepOdds: 1, boltOdds: 1, buffOdds: 8 }, [0.1, 0.1, 0.8]],
  ])('its actions fit the odds %j', (params, [step, bolt, buff]) => {
    const turns = turnsWith(params);
    expect(shareOf(turns, ({ type }) => type === 'move')).toBeCloseTo(step, 1);
    expect(shareOf(turns, ({ ability }) => ability === 'bolt')).toBeCloseTo(bolt, 1);
    expect(shareOf(turns, ({ ability }) => ['ward', 'haste', 'farsight'].includes(ability))).toBeCloseTo(buff, 1);
    for (const { type, trace } of turns) expect(type === 'move').toBe(trace.values.roll < step);
  });

  test('each enemy in sight is as likely a target, and one out of sight never is', () => {
    const legend = { A: { strategy: 'chaos', vision: 3, params: { stepOdds: 0 } }, a: POST, b: POST, c: POST };
    const bolts = fightOn(['aA.b..............c'], legend, {
      rounds: 1000,
      abilities: { farsight: { rounds: 1 } },
    }).turns.filter(({ ability }) => ability === 'bolt');
    expect(shareOf(bolts, ({ target }) => target === 1)).toBeCloseTo(0.5, 1);
    expect(shareOf(bolts, ({ target }) => target === 3)).toBe(0);
  });
});

describe('annealer', () => {
  const trialsWith = (params, rounds) =>
    fightOn(FIELD, { A: { strategy: 'annealer', params }, a: POST }, { rounds }).turns.map(({ type, trace }) => ({
      hasMoved: type === 'move',
      ...trace.values,
    }));

  test('its exponential agrees with Math.exp', () => {
    for (let x = 0; x > -40; x -= 0.37) expect(exponential(x) / Math.exp(x)).toBeCloseTo(1, 5);
  });

  test.each([3, 20])('at temperature %i it takes worse steps as often as e^(change / T) says', (temperature) => {
    const trials = trialsWith({ startTemperature: temperature, cooling: 1, proposals: 1 }, 2000);
    const worse = trials.filter(({ change }) => change < 0);
    const chances = worse.map(({ change }) => Math.exp(change / temperature));
    const mean = chances.reduce((sum, chance) => sum + chance, 0);
    const deviation = Math.sqrt(chances.reduce((sum, chance) => sum + chance * (1 - chance), 0));
    expect(worse.length).toBeGreaterThan(500);
    expect(Math.abs(worse.filter(({ hasMoved }) => hasMoved).length - mean)).toBeLessThan(3 * deviation);
    expect(trials.filter(({ change, hasMoved }) => change >= 0 && !hasMoved)).toEqual([]);
  });

  test('it is random early and greedy late', () => {
    const trials = trialsWith({}, 200);
    const isWorseStep = ({ change, hasMoved }) => hasMoved && change < 0;
    expect(trials[10].temperature).toBeCloseTo(8 * 0.95 ** 10);
    expect(shareOf(trials.slice(0, 20), isWorseStep)).toBeGreaterThan(0.15);
    expect(shareOf(trials.slice(100), isWorseStep)).toBe(0);
  });
});
