import { describe, expect, test } from 'vitest';
import { commandRefusal, load, MAP, placed, refusal } from './support.ts';

const TEXT = `${MAP}teams: [Red, Blue]
units:
  - { at: [0, 0], name: Ada, HP: 7, vision: 3, strategy: prophet, params: { depth: 2, caution: 9 } }
  - { at: [1, 0], team: Blue }
  - { line: { from: [0, 5], to: [2, 5] }, team: each }
spawners:
  - { at: [7, 7], unit: &shared { team: 1 } }
  - { at: [8, 8], unit: *shared }
`;
const set = (...flags) => load(TEXT, { set: flags });

describe('--set', () => {
  test.each([
    ['units.0.hp=500', (s) => s.units[0].hp, 500],
    ['Units[1].ATK = 3', (s) => s.units[1].atk, 3],
    ['rules.turns=simultaneous', (s) => s.rules.turns, 'simultaneous'],
    ['units.*.hp=5', (s) => s.units.map(({ hp }) => hp), [5, 5, 5]],
    ['units.ada.def=0', (s) => s.units[0].def, 0],
    ['units.0.at=[3,4]', (s) => s.units[0].at, [3, 4]],
    ['units.0.at=3,4', (s) => s.units[0].at, [3, 4]],
    ['units.0.at.1=4', (s) => s.units[0].at, [0, 4]],
    ['units.2.at=[3,4]', (s) => placed(s).slice(2), [[2, 3, 4]]],
    ['units.0.vision=null', (s) => 'vision' in s.units[0], false],
    ['units.0.params.DEPTH=4', (s) => s.units[0].params, { caution: 9, depth: 4 }],
    ['units.0.abilities.0=blink', (s) => s.units[0].abilities, ['blink']],
    ['units.3={at: [4, 4], hp: 1}', (s) => s.units[3].hp, 1],
    ['units.0=null', (s) => s.units.length, 2],
    ['teams.Blue.color=#00f', (s) => s.teams[1], { name: 'Blue', color: '#0000ff' }],
    ['teams.3.name=Late', (s) => s.teams.slice(2), [{}, { name: 'Late' }]],
    ['abilities.blink.reach=7', (s) => s.abilities.blink.reach, 7],
    ['name=a=b: c', (s) => s.name, 'a=b: c'],
    ['spawners.0.unit.hp=1', (s) => s.spawners.map(({ unit }) => unit.hp), [1, 100]],
  ])('%s', (flag, read, value) => {
    expect(read(set(flag))).toEqual(value);
  });

  test('the last flag wins, and --rounds comes after them all', () => {
    expect(set('rules.moves=4', 'RULES.Moves=8').rules.moves).toBe(8);
    expect(load(TEXT, { set: ['rules.maxRounds=9'], rounds: 3 }).rules.maxRounds).toBe(3);
    expect(commandRefusal(TEXT, { rounds: 2e6 })).toMatch(/^--rounds 2000000: .*1,000,000/);
  });

  test('a new strategy drops the parameters that it lacks', () => {
    expect(set('units.0.strategy=my-bot').units[0].params).toEqual({ caution: 9 });
  });

  test.each([
    ['units.0.hp', 'Expected PATH=VALUE'],
    ['units.0.hp=', 'Expected a value'],
    ['units.0.hp=lots', 'units[0].hp: Expected a whole number'],
    ['units.0.hpp=1', 'Did you mean "hp"?'],
    ['rule.moves=4', 'Did you mean "rules"?'],
    ['unit.0.hp=4', 'Did you mean "units"?'],
    ['units.9.hp=1', 'units: There is no item 9. It has 3 items, numbered from 0.'],
    ['units.3.hp=1', 'units: There is no item 3. It has 3 items, numbered from 0.'],
    ['units.Adda.hp=1', 'Did you mean "Ada"?'],
    ['units.hp=1', 'as in units.0.hp'],
    ['map.width.x=1', 'This is a single value'],
    ['units.0.at=[1,', 'This [ is never closed'],
    ['team.0.name=Red', 'Did you mean "teams"?'],
    ['hp=5', 'Unknown key "hp". It belongs under "units".'],
    ['__proto__.x=1', 'Unknown key "__proto__"'],
  ])('%s is refused by name', (flag, message) => {
    const printed = commandRefusal(TEXT, { set: [flag] });
    expect(printed).toContain(`--set ${flag}: `);
    expect(printed).toContain(message);
  });

  test('an error names the option as data, and no flag', () => {
    expect(refusal(TEXT, { set: ['units.0.hp=lots'] })).toMatchObject({
      message: expect.stringMatching(/^set "units.0.hp=lots": /),
      place: { option: { name: 'set', value: 'units.0.hp=lots' }, path: 'units[0].hp' },
    });
  });

  test("the file's own mistakes stay the file's", () => {
    expect(refusal(TEXT.replace('HP: 7', 'HP: 0'), { set: ['units.0.atk=1'] }).message).toMatch(/^a\.yaml:4:/);
  });
});

describe('--use', () => {
  const strategiesOf = ({ units, spawners }) =>
    [...units, ...spawners.map(({ unit }) => unit)].map((u) => u.strategy).join();

  test("reaches a team's groups and spawners, by number or name", () => {
    expect(strategiesOf(load(TEXT, { use: ['blue=MY-BOT'] }))).toBe('prophet,my-bot,pawn,my-bot,my-bot');
    expect(strategiesOf(load(TEXT, { use: ['each=my-bot', '0=pawn'] }))).toBe('pawn,pawn,my-bot,pawn,pawn');
  });

  test('changes one team of an each group, and no id, team or cell', () => {
    const scenario = load(TEXT, { use: ['3=my-bot'] });
    expect(strategiesOf(scenario)).toBe('prophet,pawn,pawn,my-bot,pawn,pawn,pawn');
    expect(placed(scenario)).toEqual(placed(load(TEXT)));
    expect(JSON.stringify(load(scenario))).toBe(JSON.stringify(scenario));

    const rotating = `${MAP}rules: { rotate: 1 }\nunits: [{ line: { from: [0, 0], to: [2, 0] }, team: each }]`;
    expect(placed(load(rotating, { use: ['1=my-bot'] }))).toEqual(placed(load(rotating)));
  });

  test('drops parameters that the new strategy lacks, unless a flag has just set them', () => {
    expect(load(TEXT, { use: ['0=my-bot'] }).units[0].params).toEqual({ caution: 9 });
    expect(load(TEXT, { use: ['1=my-bot'], set: ['units.1.params.caution=2'] }).units[1].params).toEqual({
      caution: 2,
    });
    expect(refusal(TEXT, { use: ['0=my-bot'], set: ['units.0.params.depth=1'] }).message).toContain(
      'no parameter "depth"',
    );
  });

  test.each([
    [{ use: ['0=my-bot'] }, ['my-bot', 'Pawn', 'Blue']],
    [{ set: ['units.0.strategy=my-bot'] }, ['my-bot', 'Pawn', 'Blue']],
    [{ use: ['0=pawn'] }, [undefined, 'Pawn', 'Blue']],
    [{ use: ['0=pawn', '1=prophet'] }, ['pawn', 'prophet', 'Blue']],
    [{ use: ['0=prophet', '2=my-bot'] }, ['Prophet', 'Pawn', 'Blue']],
  ])('a team named after its strategy follows %j', (flags, names) => {
    const units = [
      { at: [0, 0], strategy: 'prophet' },
      { at: [1, 0], team: 1 },
      { at: [2, 0], team: 2 },
    ];
    const scenario = load({ map: { width: 3, height: 1 }, teams: ['Prophet', 'Pawn', 'Blue'], units }, flags);
    expect(scenario.teams.map(({ name }) => name)).toEqual(names);
    expect(load(scenario)).toStrictEqual(scenario);
  });

  test('replaces a strategy that is not loaded', () => {
    expect(load(TEXT.replace('prophet', 'gone'), { use: ['0=pawn'] }).units[0].strategy).toBe('pawn');
  });

  test.each([
    ['my-bot', 'Expected TEAM=NAME'],
    ['7=my-bot', 'Team 7 has no units or spawners. The teams are 0, 1, 2, 3, 4.'],
    ['Bleu=my-bot', 'Did you mean "Blue"?'],
    ['0=my-bot.ts', 'Give the name "my-bot" here.'],
    ['0=other', '--strategy other.ts'],
  ])('%s is refused by name', (flag, message) => {
    const printed = commandRefusal(TEXT, { use: [flag] });
    expect(printed).toContain(`--use ${flag}: `);
    expect(printed).toContain(message);
  });
});
