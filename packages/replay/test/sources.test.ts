// Replays as people pack them, and as hosts serve them.
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, ROOT } from '../../../test/support/cli.ts';
import { momentHash } from '../../core/moment.ts';
import { openReplay } from '../open.ts';
import { bytesSource, httpSource } from '../sources.ts';

const frozen = (name) => readFileSync(join(ROOT, 'test/frozen/format-1-rules-1', name));
const [REPLAY, OTHER] = [frozen('save-5.rpl'), frozen('save-7.rpl')];
const NOTES = Buffer.from('Some notes');
const open = (bytes) => openReplay(bytesSource(bytes));

async function expectWhole(replay) {
  expect(replay.result).toEqual((await open(REPLAY)).result);
  expect(await replay.checkIntegrity()).toMatchObject({ intact: true });
}

describe('a zip', () => {
  test.each([
    ['another name', { '决斗.RPL': REPLAY, 'notes.txt': NOTES }],
    ['another ending', { 'notes.txt': NOTES, 'fight.bin': REPLAY }],
    ['another ending, stored', { fight: [REPLAY, { level: 0 }] }],
    ['backslashes', { 'bug\\other.rpl': OTHER, 'bug\\replay.rpl': REPLAY }],
    ["macOS's attributes", { '__MACOSX/._a.rpl': NOTES, 'a.rpl': REPLAY }],
  ])('opens with %s', async (_, files) => expectWhole(await open(zipSync(files))));

  test.skipIf(spawnSync('zip', ['-v']).error).each(['-0', '-6'])('opens as Zip64, at level %s', async (level) => {
    const cwd = folderWith({ 'notes.txt': NOTES, 'replay.rpl': REPLAY });
    execFileSync('zip', ['-fz', level, 'a.zip', 'notes.txt', 'replay.rpl'], { cwd });
    await expectWhole(await open(readFileSync(join(cwd, 'a.zip'))));
  });

  test.each([
    [{ 'notes.txt': NOTES }, 'This zip holds no replay.'],
    [{ 'a.rpl': REPLAY, 'b.rpl': OTHER }, 'This zip holds 2 replays, such as a.rpl and b.rpl.'],
    [{ 'a/replay.rpl': REPLAY, 'b/replay.rpl': OTHER }, 'such as a/replay.rpl and b/replay.rpl.'],
  ])('without one clear replay is refused: %#', (files, message) =>
    expect(open(zipSync(files))).rejects.toThrow(message),
  );
});

describe("a report's moment", () => {
  const momentOf = async (files) => momentHash((await open(zipSync(files))).moment);
  const link = Buffer.from('\ufeffreplay.rpl#round=7&turn=2&cell=3,4\r\n');
  const heading = Buffer.from('## Bug report: round 5, unit 0\n\n- **Seed:** `1`\n');

  test.each([
    ['#round=7&turn=2&cell=3,4', { 'replay.rpl': [REPLAY, { level: 0 }], 'report.md': heading, 'moment.txt': link }],
    ['#round=7&turn=2&cell=3,4', { 'bug\\moment.txt': link, 'bug\\replay.rpl': REPLAY }],
    ['#round=5&unit=0', { 'replay.rpl': REPLAY, 'report.md': heading }],
    ['', { 'replay.rpl': REPLAY, 'strategies/bot/moment.txt': link }],
    ['', { 'replay.rpl': REPLAY, 'moment.txt': NOTES }],
    ['', { 'fight.rpl': REPLAY, 'moment.txt': link }],
  ])('is "%s" in zip %#', async (hash, files) => expect(await momentOf(files)).toBe(hash));

  test('stays within the replay', async () => {
    const files = { 'replay.rpl': REPLAY, 'moment.txt': Buffer.from('replay.rpl#round=99999&turn=2&unit=1') };
    expect(await momentOf(files)).toBe(`#round=${(await open(REPLAY)).lastRound}&unit=1`);
  });

  test('is done without if the zip is cut off', async () => {
    const replay = await open(zipSync({ 'replay.rpl': [REPLAY, { level: 0 }], 'moment.txt': link }).slice(0, -60));
    expect(momentHash(replay.moment)).toBe('');
    await expectWhole(replay);
  });
});

test('a gzipped replay is named as such', () => expect(open(gzipSync(REPLAY))).rejects.toThrow('compressed with gzip'));

describe('a host', () => {
  /** Serves `host.file` by range. The other fields of `host` are its quirks. */
  async function serve(host) {
    const server = createServer((request, response) => {
      const file = host.gzips ? gzipSync(host.file) : host.file;
      if (host.gzips) response.setHeader('content-encoding', 'gzip');
      if (host.etag) response.setHeader('etag', host.etag);
      const [, first, last] = /(\d+)-(\d+)/.exec(request.headers.range ?? '') ?? [];
      if (first === undefined || host.ignoresRanges) return void response.end(file);
      if (Number(first) >= file.length) return void response.writeHead(416).end();
      const from = Number(first) - (Number(first) % (host.blockBytes ?? 1));
      const to = Math.min(Number(last), file.length - 1, from + (host.mostBytes ?? Infinity) - 1);
      response.writeHead(206, { 'content-range': `bytes ${from}-${to}/${host.hidesSize ? '*' : file.length}` });
      response.end(file.subarray(from, to + 1));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return openReplay(await httpSource(`http://127.0.0.1:${server.address().port}/a.rpl`));
  }

  test.each([
    {},
    { mostBytes: 3000 },
    { blockBytes: 4096 },
    { gzips: true },
    { hidesSize: true },
    { ignoresRanges: true },
  ])('with the quirks %j is read whole', async (quirks) => expectWhole(await serve({ file: REPLAY, ...quirks })));

  test.each([
    ['a longer one', { file: Buffer.concat([OTHER, REPLAY]) }],
    ['a shorter one', { file: REPLAY.subarray(0, 5000) }],
    ['one of the same size', { file: Buffer.from(REPLAY).fill(0, 9000), etag: '"2"' }],
    ['one that is sent whole', { file: OTHER, ignoresRanges: true }],
  ])('that replaces the replay by %s is said to have', async (_, change) => {
    const host = { file: REPLAY, etag: '"1"' };
    const replay = await serve(host);
    Object.assign(host, change);
    await expect(replay.checkIntegrity()).rejects.toMatchObject({ code: 'file', details: { kind: 'replay-changed' } });
  });

  test.each([
    ['copied again', { etag: '"2"' }],
    ['appended to', { file: Buffer.concat([REPLAY, NOTES]) }],
  ])('whose replay is only %s is still read', async (_, change) => {
    const host = { file: REPLAY, etag: '"1"' };
    const replay = await serve(host);
    Object.assign(host, change);
    await expectWhole(replay);
  });
});
