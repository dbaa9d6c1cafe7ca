import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { beforeAll, expect, test } from 'vitest';
import { arena, folderWith, startArena } from '../support/cli.ts';

const DUEL = `name: "Duel\\e[2J"
map: { width: 3, height: 1 }
rules: { order: id }
teams: [{ name: 红队 }, { name: "Blue\\e[31m" }]
units: [{ at: [0, 0], atk: 50, name: Ada }, { at: [1, 0], team: 1 }]`;

const cwd = folderWith({ 'duel.yaml': DUEL });

beforeAll(async () => {
  await arena('record duel.yaml -o duel.rpl', { cwd });
  await arena('record --save 5 -o five.rpl', { cwd });
});

test('--json has the promised fields', async () => {
  const { status, stdout } = await arena('info duel.rpl --json', { cwd });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    file: 'duel.rpl',
    bytes: readFileSync(join(cwd, 'duel.rpl')).length,
    format: 1,
    rules: 2,
    name: 'Duel\x1b[2J',
    seed: '1',
    strategies: [],
    interventions: [],
    forfeits: [],
    abilityClaims: [],
    trace: 'auto',
    firstRound: 0,
    rounds: 4,
    outcome: 'win',
    winner: 0,
    unitRounds: 7,
    hash: expect.any(String),
    complete: true,
    integrity: { checked: true, intact: true, lost: [], problems: [] },
    teams: [
      { team: 0, alive: 1, kills: 1, deaths: 0, kd: 1, topKills: 1 },
      { team: 1, alive: 0, kills: 0, deaths: 1, kd: 0, topKills: 0 },
    ],
  });
});

test('names stay text, and Chinese ones line up', async () => {
  const { stdout } = await arena('info duel.rpl', { cwd });
  expect(stdout).not.toContain('\x1b');
  const table = stdout.trimEnd().split('\n').slice(-3);
  expect(table[1]).toContain('红队');
  expect(new Set(table.map((line) => stringWidth(line))).size).toBe(1);
});

test('NO_COLOR wins over FORCE_COLOR', async () => {
  const output = async (env: NodeJS.ProcessEnv) => (await arena('info five.rpl', { cwd, env })).stdout;
  expect(await output({ FORCE_COLOR: '1', NO_COLOR: undefined })).toContain('\x1b[');
  expect(await output({ FORCE_COLOR: '1', NO_COLOR: '1' })).not.toContain('\x1b[');
});

test('--units says how each unit fared', async () => {
  const { units } = JSON.parse((await arena('info duel.rpl --units --json', { cwd })).stdout);
  expect(units).toMatchObject([
    {
      unit: 0,
      name: 'Ada',
      place: 1,
      fate: 'survived',
      killedBy: null,
      roundsSurvived: 4,
      damageDealt: 100,
      damageTaken: 36,
    },
    { unit: 1, place: 2, fate: 'killed', killedBy: 0, roundsSurvived: 3, damageDealt: 36, damageTaken: 100 },
  ]);
  expect((await arena('info duel.rpl --units', { cwd })).stdout).toContain('killed by #0');
});

test('a damaged chunk is found by the check, and only by it', async () => {
  const bytes = readFileSync(join(cwd, 'five.rpl'));
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(join(cwd, 'hurt.rpl'), bytes);
  expect(await arena('info hurt.rpl', { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('lost rounds'),
  });
  expect(await arena('info hurt.rpl --no-check', { cwd })).toMatchObject({ status: 0, stderr: '' });
});

test('a closed pipe ends the command quietly', async () => {
  const { child, finished } = startArena('info five.rpl --units --json', { cwd });
  child.stdout.destroy();
  expect(await finished).toMatchObject({ status: 0, stderr: '' });
});

test('saves lists every save with its counts', async () => {
  const saves = JSON.parse((await arena('saves --json')).stdout);
  expect(saves).toHaveLength(10);
  expect(saves[4]).toMatchObject({ number: 5, width: 39, teams: 2, units: 208, spawners: 26 });
});
