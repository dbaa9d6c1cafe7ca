import { describe, expect, test } from 'vitest';
import { fightOn, HEROES, POST, seeds } from './fight.ts';

/** The annealer is tested cold, as a hot one heeds nothing. Chaos is tested stepping, and the blinker walking. */
const TAMED = {
  annealer: { startTemperature: 0.1, proposals: 8, forestCost: 3 },
  chaos: { boltOdds: 0, buffOdds: 0 },
  blinker: { scanRadius: 1 },
};

describe.each(HEROES)('%s', (strategy) => {
  const hero = (params) => ({ strategy, params: { ...TAMED[strategy], ...params } });
  const overSeeds = (count) => seeds(12).reduce((sum, seed) => sum + count(seed), 0);

  test('goes out of its way for a crystal', () => {
    const rows = ['..........', 'A........a', '..........', '..........'];
    const crystals = { rate: 1, max: 3 };
    const taken = (crystalWeight) =>
      overSeeds(
        (seed) =>
          fightOn(rows, { A: hero({ crystalWeight }), a: POST }, { rounds: 20, seed, crystals }).ofType('pickup')
            .length,
      );
    expect(taken(6)).toBeGreaterThan(1.5 * taken(0));
  });

  test('turns back for a spring when it is hurt', () => {
    const rows = ['+..A.......##a'];
    const legend = (springWeight) => ({
      A: { ...hero({ springWeight, ...(strategy === 'splitter' && { generations: 0 }) }), hp: 200 },
      a: { range: 20, atk: 16, hp: 1000 },
    });
    const heals = (springWeight) =>
      overSeeds((seed) => fightOn(rows, legend(springWeight), { rounds: 20, seed }).ofType('heal').length);
    expect(heals(30)).toBeGreaterThan(1.5 * heals(0));
  });

  test('steps round a forest', () => {
    const stepsAhead = (ahead) =>
      overSeeds((seed) => {
        const rows = ['#.##########', `A${ahead}.........a`, '############'];
        return +(fightOn(rows, { A: hero(), a: POST }, { seed }).turns[0].to[1] === 1);
      });
    expect(stepsAhead('f')).toBeLessThan(stepsAhead('.'));
  });
});
