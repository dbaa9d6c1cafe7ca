import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { arena, folderWith, ROOT } from '../../../test/support/cli.ts';
import * as library from '../index.ts';

const { ArenaError, defineStrategy, loadSave, loadScenario, openReplay, record } = library;
const DUEL = { map: { rows: ['.f..'] }, units: [{ at: [0, 0] }, { at: [3, 0], team: 1 }] };

test('the entry exports these values and no others', () => {
  expect(Object.keys(library).sort().join(' ')).toBe(
    'ArenaError ask batch clip decide defineStrategy defineTeamStrategy diff explain export exportTable find fork info loadSave loadScenario openReplay record repair report shrink tournament verify watch worker',
  );
});

test('it records the same bytes as the command, and opens them by path', async () => {
  const cwd = folderWith();
  await arena('record --save 5 --seed 7 -o a.rpl', { cwd });
  const { bytes, result } = await record(loadSave(5), { seed: 7 });
  expect(readFileSync(join(cwd, 'a.rpl')).equals(bytes)).toBe(true);
  const replay = await openReplay(join(cwd, 'a.rpl'));
  expect(await replay.seek(replay.lastRound)).toMatchObject({ hash: result.hash, teams: result.teams });
  await replay.close();
});

test('seeks made at once each agree with the events of their round', async () => {
  const replay = await openReplay((await record(loadSave(5, { set: ['rules.maxRounds=40'] }))).bytes);
  for (const { round, hash, teams, units } of await Promise.all([40, 0, 17].map((round) => replay.seek(round)))) {
    const events = [];
    for await (const event of replay.events({ from: round, to: round })) events.push(event);
    expect(events.at(-1)).toEqual({ round, type: 'round', hash, teams });
    expect(units).toHaveLength(teams[0].alive + teams[1].alive);
  }
});

test('a strategy given as an object plays', async () => {
  const strategies = { calm: defineStrategy({ decide: () => ({ type: 'idle', why: 'calm' }) }) };
  const { bytes, result } = await record(loadScenario(DUEL, { strategies, use: ['0=calm'] }), { strategies });
  const replay = await openReplay(bytes);
  expect(result.winner).toBe(1);
  expect((await replay.seek(0)).units[0]).toMatchObject({ strategy: 'calm', x: 0 });
  expect([1, 0, 4, -1].map((x) => replay.terrainAt({ x, y: 0 }))).toEqual(['forest', 'plain', 'mountain', 'mountain']);
});

test('a strategy from a file plays as it does for the command, which stops a hang', async () => {
  // The built library, since a strategy's thread runs built code.
  const built = await import(pathToFileURL(join(ROOT, 'dist/node/index.js')).href);
  const bot =
    'export default { decide({ round }) { while (round === 3); return { type: "idle", why: `${Math.random()}` }; } }';
  const cwd = folderWith({ 'bot.ts': bot });
  await arena('record --save 9 --strategy bot.ts --use 0=bot --rounds 2 -o a.rpl', { cwd });
  const options = { strategies: [join(cwd, 'bot.ts')], use: ['0=bot'] };
  const { bytes } = await built.record({ save: 9 }, { ...options, rounds: 2 });
  expect(readFileSync(join(cwd, 'a.rpl')).equals(bytes)).toBe(true);
  const { result } = await built.record({ save: 9 }, { ...options, hangTimeout: 0.5 });
  expect(result.stop).toMatchObject({ cause: 'hang', round: 3 });
});

test('an aborted recording closes its replay', async () => {
  const { bytes } = await record(loadSave(5), { signal: AbortSignal.abort() });
  expect(await openReplay(bytes)).toMatchObject({ complete: true, result: { outcome: 'stopped' } });
});

test('bad input is an ArenaError with a code', async () => {
  expect(() => loadScenario('mapp: 1')).toThrow(ArenaError);
  await expect(openReplay(new Uint8Array(99))).rejects.toMatchObject({ code: 'not-a-replay' });
  await expect(openReplay('absent.rpl')).rejects.toMatchObject({ code: 'file' });
});

test.each([
  ["a file's name for its text", () => loadScenario('fights/duel.yaml')],
  ['bytes for text', () => loadScenario(Buffer.from('map: {}'))],
  ['one flag for a list', () => loadSave(5, { set: 'units.0.hp=1' })],
  ['an unknown trace level', () => record(loadScenario(DUEL), { trace: 'all' })],
  ['a recording for its bytes', async () => openReplay(await record(loadScenario(DUEL)))],
])('%s is wrong usage', async (_, call) => {
  await expect(async () => call()).rejects.toMatchObject({ code: 'usage' });
});
