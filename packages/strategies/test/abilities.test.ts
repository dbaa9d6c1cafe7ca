import { describe, expect, test } from 'vitest';
import { BUILT_IN_ABILITIES } from '../../scenario/abilities.ts';
import { BUILT_IN_STRATEGIES } from '../built-in.ts';
import { fightOn, POST } from './fight.ts';

const FIELD = ['A'.padEnd(40, '.'), '.'.repeat(40), 'a'.padStart(40, '.')];

describe.each([
  ['blinker', 'warp', { type: 'teleport' }],
  ['prophet', 'foresight', { type: 'buff', stat: 'def' }],
  ['tracker', 'longshot', { type: 'damage', target: 1 }],
  ['chaos', 'storm', { type: 'damage', target: 1 }],
  ['splitter', 'regrow', { type: 'heal', by: 0 }],
  ['thief', 'backstab', { type: 'damage', target: 1 }],
  ['annealer', 'temper', { type: 'buff', stat: 'atk' }],
])("the %s's %s", (strategy, name, effect) => {
  const play = (crystals, energy) =>
    fightOn(
      FIELD,
      { A: { strategy, hp: 1000, energy }, a: { hp: 100_000, atk: 8, range: 50 } },
      { rounds: 120, crystals },
    );
  const isUse = (event) => event.type === 'ability' && event.ability === name;

  test('is its one second-level ability', () => {
    expect(BUILT_IN_STRATEGIES.get(strategy).abilities.filter((own) => BUILT_IN_ABILITIES[own].level === 2)).toEqual([
      name,
    ]);
  });

  test('is used once three crystals have unlocked and paid for it', () => {
    const { events, unitAfter } = play({ rate: 1, max: 12, atk: 0 }, 0);
    const index = events.findIndex(isUse);
    expect(events[index + 1]).toMatchObject(effect);
    expect(unitAfter(events[index].round - 1, 0).crystals).toBeGreaterThanOrEqual(3);
  });

  test('is not tried without them', () => {
    expect(play({ rate: 0 }, 20).events.filter(({ ability }) => ability === name)).toEqual([]);
  });
});

test.each(['tracker', 'soldier', 'blinker', 'thief'])('a %s uses an ability that the scenario grants', (strategy) => {
  const abilities = { javelin: { effect: 'damage', amount: 100, reach: 50, cooldown: 9 } };
  const { turns } = fightOn(FIELD, { A: { strategy, abilities: ['javelin'] }, a: POST }, { abilities });
  expect(turns[0]).toMatchObject({ type: 'ability', ability: 'javelin', target: 1 });
});
