import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Packr, unpackMultiple } from 'msgpackr';
import { describe, expect, test, vi } from 'vitest';
import { formatBytes } from '../../packages/core/text.ts';
import { arena, CLI, folderWith, start, startArena } from '../support/cli.ts';

/** The first bytes of a replay, which another replay may replace. */
const OLDER = Buffer.from('\x81\xa5arena\xc4\x08older', 'latin1');
const DUEL = 'map: { width: 9, height: 3 }\nunits: [{ at: [0, 1], atk: 50 }, { at: [8, 1], team: 1 }]\n';
const ENDLESS = `map: { width: 30, height: 30 }
rules: { maxRounds: 1000000 }
spawners: [{ at: [0, 0], unit: { team: 0 } }, { at: [29, 29], unit: { team: 1 } }]`;

const read = (folder: string, name: string) => readFileSync(join(folder, name));
const infoOf = async (cwd: string, file: string) => JSON.parse((await arena(`info ${file} --json`, { cwd })).stdout);

describe('record', () => {
  test('prints the outcome, the teams, the size and how to view it', async () => {
    const cwd = folderWith({ 'duel.yaml': DUEL });
    const { status, stdout, stderr } = await arena(['record', 'duel.yaml', '-o', 'my fight.rpl'], { cwd });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toMatch(/^Team 0 won in round \d+\./);
    expect(stdout).toContain(
      'Team  Alive  Kills  Deaths    KD  Top kills\n0         1      1       0  1.00          1',
    );
    expect(stdout).toContain(formatBytes(read(cwd, 'my fight.rpl').length));
    expect(stdout).toContain("arena view 'my fight.rpl'");
    expect(readdirSync(cwd).sort()).toEqual(['duel.yaml', 'my fight.rpl']);
  });

  test('a save, its printed file and its replay give the same bytes; another seed does not', async () => {
    const cwd = folderWith({ 'mine.yaml': (await arena('saves 5')).stdout });
    await arena('record --save 5 --seed 11 --rounds 30 -o a.rpl', { cwd });
    await arena('record mine.yaml --seed 11 --rounds 30 -o b.rpl', { cwd });
    await arena('record a.rpl -o c.rpl', { cwd });
    await arena('record a.rpl --seed 1 -o d.rpl', { cwd });
    expect(read(cwd, 'b.rpl').equals(read(cwd, 'a.rpl'))).toBe(true);
    expect(read(cwd, 'c.rpl').equals(read(cwd, 'a.rpl'))).toBe(true);
    expect((await infoOf(cwd, 'd.rpl')).hash).not.toBe((await infoOf(cwd, 'a.rpl')).hash);
  });

  test('a random seed is printed, and standard output stays JSON', async () => {
    const { stdout, stderr } = await arena('record --save 5 --rounds 1 --seed random --json -o a.rpl');
    expect(stderr).toBe(`Seed: ${JSON.parse(stdout).seed}\n`);
  });

  test('a match of one team says why nobody fought', async () => {
    const cwd = folderWith({ 'alone.yaml': DUEL.replace('team: 1', 'team: 0') });
    expect((await arena('record alone.yaml -o a.rpl', { cwd })).stderr).toContain('only one team');
  });

  test('a BOM and CRLF change nothing', async () => {
    const cwd = folderWith({ 'a/duel.yaml': DUEL, 'b/duel.yaml': `\ufeff${DUEL.replaceAll('\n', '\r\n')}` });
    for (const name of ['a', 'b']) await arena(`record ${name}/duel.yaml -o ${name}.rpl`, { cwd });
    expect(read(cwd, 'b.rpl')).toEqual(read(cwd, 'a.rpl'));
  });

  const duelOn = (rows: string, unit = '') =>
    `map: { rows: ${rows} }\nunits: [{ at: [0, 0], ${unit} }, { at: [4, 0], team: 1, ${unit} }]`;
  test.each([
    ['blocked', null, duelOn('["..#..", "..#.."]')],
    ['nobody-in-sight', null, duelOn('["....."]', 'vision: 1')],
    ['harmless', null, duelOn('["....."]', 'atk: 0')],
    ['fighting', 60, duelOn('["....."]', 'hp: 9999')],
    ['endless-spawner', expect.any(Number), ENDLESS],
  ])('at the round limit it names the cause: %s', async (cause, lastDamageRound, scenario) => {
    const cwd = folderWith({ 's.yaml': scenario });
    const { stdout } = await arena('record s.yaml --rounds 60 -o a.rpl --json', { cwd });
    expect(JSON.parse(stdout)).toMatchObject({ outcome: 'limit', stalemate: { cause, lastDamageRound } });
  });
});

describe('unusable input gets one message and status 2, and the older output survives', () => {
  const files = {
    'duel.yaml': DUEL,
    duel: DUEL,
    'typo.yaml': DUEL.replace('atk', 'atck'),
    'type.yaml': DUEL.replace('50', 'strong'),
    'wide.yaml': Buffer.from(`\ufeff${DUEL}`, 'utf16le'),
    'notes.rpl': 'These are only some notes, and no replay at all.',
    'folder/file': '',
    'old.rpl': OLDER,
  };

  test.each([
    ['record absent.yaml -o old.rpl', 'Cannot read absent.yaml: there is no such file.'],
    ['record folder -o old.rpl', 'Cannot read folder: it is a folder.'],
    ['record typo.yaml -o old.rpl', /typo\.yaml:2:\d+.*"atk"/],
    ['record type.yaml -o old.rpl', /type\.yaml:2:\d+.*units\[0\]\.atk/],
    ['record wide.yaml -o old.rpl', 'wide.yaml is not UTF-8 text'],
    ['record --save 99 -o old.rpl', 'There is no save 99'],
    ['record -o old.rpl', 'Name what to play'],
    ['record duel.yaml --save 5 -o old.rpl', 'Name only one'],
    ['record duel.yaml --rounds many -o old.rpl', 'Expected a whole number'],
    ['record duel.yaml', '--output'],
    ['record duel.yaml -o absent/a.rpl', 'Cannot write absent/a.rpl: its folder does not exist.'],
    ['record duel.yaml -o folder', 'Cannot write folder: it is a folder.'],
    ['record --save 5 -o duel.yaml', 'This writes a replay (.rpl), not .yaml.'],
    ['record --save 5 -o my-bot.ts', 'not a strategy'],
    ['record duel -o duel', 'duel is also an input'],
    ['record 5 -o old.rpl', 'write --save 5'],
    ['record notes.rpl -o old.rpl', /notes\.rpl.*not an? .*replay/],
    ['info notes.rpl', /notes\.rpl.*not an? .*replay/],
    ['view notes.rpl --no-open', /notes\.rpl.*not an? .*replay/],
    ['info absent.rpl', 'Cannot read absent.rpl: there is no such file.'],
    ['view absent.rpl --no-open', 'Cannot read absent.rpl: there is no such file.'],
    ['saves 0', 'There is no save 0'],
    ...(existsSync('/dev/full') ? [['record duel.yaml -o /dev/full', 'the disk is full.']] : []),
  ])('%s', async (args, message) => {
    const cwd = folderWith(files);
    const { status, stdout, stderr } = await arena(args as string, { cwd });
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/^error: .*\n$/);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect([read(cwd, 'old.rpl'), read(cwd, 'duel.yaml').toString()]).toEqual([OLDER, DUEL]);
    expect(readdirSync(cwd).filter((name) => name.endsWith('.part'))).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('space that runs out midway', async () => {
    const cwd = folderWith(files);
    const script = 'ulimit -f 8; trap "" XFSZ; exec "$0" "$1" record --save 5 -o old.rpl';
    const { status, stderr } = await start('sh', ['-c', script, process.execPath, CLI], { cwd }).finished;
    expect({ status, stderr }).toEqual({ status: 2, stderr: 'error: Cannot write old.rpl: file too large.\n' });
    expect(read(cwd, 'old.rpl')).toEqual(OLDER);
    expect(existsSync(join(cwd, 'old.rpl.part'))).toBe(false);
  });

  test.skipIf(process.getuid?.() === 0)('a read-only output', async () => {
    const cwd = folderWith(files);
    chmodSync(join(cwd, 'old.rpl'), 0o444);
    const { status, stderr } = await arena('record duel.yaml -o old.rpl', { cwd });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('Cannot write old.rpl') });
  });

  test('a newer format', async () => {
    const cwd = folderWith(files);
    await arena('record duel.yaml -o a.rpl', { cwd });
    const [header] = unpackMultiple(read(cwd, 'a.rpl')) as object[];
    const newer = new Packr({ useRecords: false, variableMapSize: true }).pack({ ...header, format: 2 });
    const { status, stderr } = await arena('info new.rpl', { cwd: folderWith({ 'new.rpl': newer }) });
    expect(stderr).toMatch(/^error: new\.rpl.*format 2.*format 1.*\n$/);
    expect(status).toBe(2);
  });
});

describe.skipIf(process.platform === 'win32')('a recorder that is stopped', () => {
  async function stopMidway(signal: NodeJS.Signals, files = {}) {
    const cwd = folderWith({ 'endless.yaml': ENDLESS, ...files });
    const { child, finished } = startArena('record endless.yaml -o a.rpl', { cwd });
    const hasChunks = () => statSync(join(cwd, 'a.rpl.part')).size > 20_000;
    await vi.waitFor(() => expect(hasChunks()).toBe(true), { timeout: 100_000 });
    child.kill(signal);
    return { cwd, ...(await finished) };
  }

  test('by Ctrl-C leaves a whole replay', async () => {
    const { cwd, status } = await stopMidway('SIGINT');
    expect(status).toBe(130);
    expect(await infoOf(cwd, 'a.rpl')).toMatchObject({
      outcome: 'stopped',
      complete: true,
      integrity: { intact: true },
    });
  });

  test('by Ctrl-C leaves an older file alone', async () => {
    const { cwd, stderr } = await stopMidway('SIGINT', { 'a.rpl': OLDER });
    expect(stderr).toContain('this replay is a.rpl.part');
    expect(read(cwd, 'a.rpl')).toEqual(OLDER);
    expect(await infoOf(cwd, 'a.rpl.part')).toMatchObject({ outcome: 'stopped', complete: true });
  });

  test('outright keeps every chunk that it had closed', async () => {
    const { cwd } = await stopMidway('SIGKILL');
    const { status, stdout, stderr } = await arena('info a.rpl.part --json', { cwd });
    const { rounds, hash, complete } = JSON.parse(stdout);
    expect({ status, complete }).toEqual({ status: 1, complete: false });
    expect(stderr).toContain('arena repair a.rpl.part');
    expect(rounds).toBeGreaterThan(0);
    const again = await arena(`record endless.yaml --rounds ${rounds} -o b.rpl --json`, { cwd });
    expect(JSON.parse(again.stdout).hash).toBe(hash);
  });
});
