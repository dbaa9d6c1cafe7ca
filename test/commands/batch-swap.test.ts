import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wilsonInterval } from '../../packages/batch/statistics.ts';
import { openReplay } from '../../packages/library/reading.ts';
import { batchJson, DUEL, fighter, readText, recordByCommand } from '../support/batches.ts';
import { arena, folderWith } from '../support/cli.ts';

const SLEEPER = `export default { params: { depth: 1 }, decide: () => ({ type: 'idle', why: 'asleep' }) };`;
const ARMIES = `
map: { width: 6, height: 3 }
teams: [West, East]
units:
  - { line: { from: [1, 0], to: [1, 2] }, team: West, strategy: sleeper, params: { depth: 5 } }
  - { line: { from: [4, 0], to: [4, 2] }, team: East, hp: 70 }
spawners:
  - { at: [0, 0], count: 1, unit: { team: West, strategy: chaos } }
  - { at: [5, 0], count: 1, unit: { team: East } }
`;
const folder = () =>
  folderWith({ 'duel.yaml': DUEL, 'armies.yaml': ARMIES, 'fighter.js': fighter(), 'sleeper.js': SLEEPER });

test('the results follow the strategies, and each match is the one that its command records', async () => {
  const cwd = folder();
  const flags = 'duel.yaml --strategy sleeper.js --use Red=sleeper --seeds 1..8 --jobs 1 --keep k --journal j';
  const results = await batchJson(`--swap ${flags} -o r.csv`, cwd);
  expect(results).toMatchObject({
    matches: 16,
    teams: [
      { name: 'sleeper', wins: 0, strategies: [{ strategy: 'sleeper', killedBy: [{ team: 1, units: 16 }] }] },
      { name: 'pawn', wins: 16, ...wilsonInterval(8, 8) },
    ],
    lead: { team: 1, withinNoise: false },
    swap: {
      seats: [
        { name: 'Red', wins: 8 },
        { name: 'Blue', wins: 8 },
      ],
      withinNoise: true,
    },
  });
  const { command, hash, winner } = results.watch.find(({ swapped }) => swapped);
  expect(await recordByCommand(command, cwd)).toMatchObject({ hash, winner });
  expect(readText(cwd, 'r.csv')).toMatch(/^seed,variant,swapped,outcome,winner.*\n1,0,false,win,1,.*\n1,0,true,win,0,/);
  expect(readdirSync(join(cwd, 'k')).slice(0, 2)).toEqual(['seed-1-swapped.rpl', 'seed-1.rpl']);
  expect(await batchJson(`${flags} --swap`, cwd)).toEqual(results);
  expect((await arena(`batch ${flags}`, { cwd })).status).toBe(2);
});

test('the two matches of a seed count as one trial', async () => {
  const flags = 'duel.yaml --strategy sleeper.js --use Red=sleeper --seeds 1..5 --jobs 1 --swap';
  expect((await batchJson(flags, folder())).lead).toMatchObject({ difference: 1, withinNoise: true });
});

test('a seat that always wins is not taken for a good strategy', async () => {
  const flags = 'duel.yaml --strategy fighter.js --use 0=fighter --set units.0.hp=500 --seeds 1..8 --jobs 1 --swap';
  const { stdout } = await arena(`batch ${flags}`, { cwd: folder() });
  expect(stdout).toMatch(
    /0 fighter +8 +50.0%[^]*By seat, Red won 16 and Blue won 0. The seat matters[^]*No clear winner/,
  );
});

test('a comparison plays both strategies from both seats', async () => {
  const flags =
    'duel.yaml --compare sleeper.js,fighter.js --team Red --set units.1.hp=500 --seeds 1..7 --jobs 1 --swap';
  const { matches, comparisons } = await batchJson(flags, folder());
  expect([matches, comparisons[0]]).toMatchObject([
    28,
    { pairs: 7, difference: 0.5, verdict: 'better', watch: [{ swapped: true }, { swapped: true, note: 'won' }] },
  ]);
});

test('armies exchange their strategies and parameters group by group, and keep their stats', async () => {
  const cwd = folder();
  await arena('record armies.yaml --strategy sleeper.js --swap West,East --rounds 1 -o a.rpl', { cwd });
  const replay = await openReplay(join(cwd, 'a.rpl'));
  await replay.close();
  const { units, spawners } = replay.scenario;
  expect([...units, ...spawners.map(({ unit }) => unit)].map(({ strategy, params }) => [strategy, params])).toEqual([
    ['pawn', undefined],
    ['sleeper', { depth: 5 }],
    ['pawn', undefined],
    ['chaos', undefined],
  ]);
  expect(units[1].hp).toBe(70);
});

test('granted abilities stay with the seat, also when the swapped replay is played again', async () => {
  const cwd = folderWith();
  await arena('record --save 10 --set rules.abilities=granted --swap Blinker,Tracker --rounds 30 -o a.rpl', { cwd });
  const replay = await openReplay(join(cwd, 'a.rpl'));
  await replay.close();
  const [first, , third] = replay.scenario.units;
  expect(first).toMatchObject({ strategy: 'tracker', abilities: ['blink', 'warp'] });
  expect([third.strategy, third.abilities?.includes('blink') ?? false]).toEqual(['blinker', false]);
  expect((await arena('verify a.rpl', { cwd })).status).toBe(0);
});

test('among many teams it swaps the two that are named, also within an "each" group', async () => {
  const cwd = folderWith({
    'ffa.yaml': '{ map: { width: 3, height: 1 }, units: [{ line: { from: [0, 0], to: [2, 0] }, team: each }] }',
    'sleeper.js': SLEEPER,
  });
  const flags = 'ffa.yaml --seeds 1 --jobs 1 --strategy sleeper.js --use 2=sleeper';
  const { teams, swap } = await batchJson(`${flags} --swap 2,0`, cwd);
  expect(teams.map(({ strategies }) => strategies.map(({ strategy }) => strategy).join())).toEqual([
    'pawn',
    'pawn',
    'sleeper',
  ]);
  expect((await batchJson(`${flags} --use 0=pawn --swap`, cwd)).swap.seats).toEqual(swap.seats.toReversed());
});

test.each([
  ['--save 10 --swap', 'has 7 teams, so name the two'],
  ['--save 5 --swap 0,0', 'Expected two different teams'],
  ['--save 5 --swap West,Eats', 'East'],
  ['armies.yaml --strategy sleeper.js --set spawners.1.unit.team=West --swap', 'Team 0 has several strategies'],
])('%s is refused', async (flags, message) => {
  const refusal = { status: 2, stderr: expect.stringContaining(message) };
  expect(await arena(`batch ${flags}`, { cwd: folder() })).toMatchObject(refusal);
});

test('the names of the swapped teams stay text in a terminal', async () => {
  const cwd = folderWith({ 'armies.yaml': ARMIES.replaceAll('West', '"West\\e[2J"'), 'sleeper.js': SLEEPER });
  const { stdout } = await arena('batch armies.yaml --strategy sleeper.js --swap --seeds 1 --rounds 2 --jobs 1', {
    cwd,
  });
  expect(stdout).toContain('swapped between West\\u001b[2J and East');
  expect(stdout).not.toContain('\u001b');
});
