import { expect, test } from 'vitest';
import { play } from '../../../test/support/matches.ts';
import { abilityClaims } from '../../core/ability-claims.ts';
import { drawn, still } from '../../engine/test/simulate.ts';
import { SEAT_ABILITIES } from '../../scenario/abilities.ts';
import { checkScenario } from '../../scenario/load.ts';
import { scenarioToYaml } from '../../scenario/print.ts';
import { localRunner } from '../../tools/match-runner.ts';
import { BUILT_IN_STRATEGIES } from '../built-in.ts';
import { fight, HEROES } from './fight.ts';

const duel = (abilities, strategy = 'blinker') =>
  drawn(['A....a'], { A: { strategy, abilities: ['ward'] } }, { rules: { abilities } });

/** Declares a bolt, and notes the abilities that it has. */
function greedy(declared = ['bolt', 'blink']) {
  const bot = {
    abilities: declared,
    decide(view) {
      bot.had = view.abilities().map(({ name }) => name);
      return { type: 'ability', name: 'bolt', target: view.nearestEnemy() };
    },
  };
  return bot;
}

test("each seat grants its built-in strategy's abilities", () => {
  const declared = [...BUILT_IN_STRATEGIES].map(([name, { abilities = [] }]) => [name, abilities]);
  expect(Object.fromEntries(SEAT_ABILITIES)).toEqual({ pawn: [], ...Object.fromEntries(declared) });
});

test.each([
  [undefined, ['bolt', 'blink', 'ward'], 'ability', { brought: ['bolt', 'blink'], withheld: [] }],
  ['granted', ['ward', 'blink', 'warp'], 'fail', { brought: [], withheld: ['bolt'] }],
])("with abilities %s, a bot in the blinker's seat has %j", async (rule, had, type, claim) => {
  const bot = greedy();
  const { events, replay } = await play(duel(rule), { strategies: { bot }, use: ['0=bot'] });
  expect(bot.had).toEqual(had);
  expect(events.find(({ round, unit }) => round === 1 && unit === 0).type).toBe(type);
  expect(abilityClaims(replay.stage, replay.header.strategies)).toEqual([{ strategy: 'bot', ...claim }]);
});

test("a bot that takes a hero's name gets the real hero's seat, and may declare what does not exist", async () => {
  const blinker = greedy(['bolt', 'no-such-power']);
  await play(duel('granted'), { strategies: { blinker } });
  expect(blinker.had).toEqual(['ward', 'blink', 'warp']);
});

test.each(['chaos', 'Chaos', 'bot'])(
  'a seat that %s has taken stays the same when it is loaded again',
  async (name) => {
    const users = name === 'chaos' ? {} : { [name]: still };
    const { input, runner } = await play(duel('granted'), { strategies: users, use: [`0=${name}`] });
    expect(input.scenario.units[0].abilities).toEqual(['ward', 'blink', 'warp']);
    const again = checkScenario(input.scenario, { strategies: runner.signatures }).scenario;
    expect(JSON.stringify(again)).toBe(JSON.stringify(input.scenario));
    const printed = await play(scenarioToYaml(input.scenario), { strategies: users });
    expect(printed.input.scenario).toEqual(input.scenario);
  },
);

test("a spawner's units have their seat, and a scenario's own rule overrides the default", () => {
  const spawners = [{ at: [1, 0], unit: { team: 0, strategy: 'Tracker' } }];
  const options = { strategies: localRunner().signatures, use: ['0=soldier'], abilities: 'granted' };
  const load = (rule) => checkScenario(JSON.parse(JSON.stringify({ ...duel(rule), spawners })), options).scenario;
  expect(load(undefined).rules.abilities).toBe('granted');
  expect(load(undefined).spawners[0].unit.abilities).toEqual(['longshot']);
  expect(load('declared').spawners[0].unit.abilities).toBeUndefined();
});

test('an unknown seat is refused', () => {
  expect(() => fight(drawn(['Aa'], { A: { seat: 'blinkr' } }))).toThrow(/"blinkr". Did you mean "blinker"/);
});

test('heroes in their own seats play as they do with declared abilities', () => {
  const [declared, granted] = [[], ['rules.abilities=granted']].map((set) => fight(9, { set, rounds: 25 }).events);
  expect(granted).toEqual(declared);
});

test.each(HEROES)("%s makes no mistake in a pawn's seat, or in another hero's", (hero) => {
  for (const seat of ['pawn', hero === 'chaos' ? 'thief' : 'chaos']) {
    const rules = { abilities: 'granted', maxRounds: 15 };
    const match = fight(drawn(['A....', '....a'], { A: { strategy: seat } }, { rules }), { use: [`0=${hero}`] });
    expect(match.turnsOf(0).filter(({ reason }) => reason === 'illegal' || reason === 'error')).toEqual([]);
  }
});
