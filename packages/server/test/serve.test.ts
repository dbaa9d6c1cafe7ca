import { once } from 'node:events';
import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, startArena } from '../../../test/support/cli.ts';
import { loadSave, record } from '../../library/index.ts';
import { serveViewer, type ServeOptions } from '../serve.ts';

const { bytes, result } = await record(loadSave(5));
const viewerFolder = folderWith({ 'index.html': 'the viewer' });

async function serve(path: string, options?: Partial<ServeOptions>) {
  const server = await serveViewer({ path, viewerFolder, port: 0, ...options });
  onTestFinished(() => server.close());
  const { port } = new URL(server.url);
  const list = async () => (await fetch(`${server.url}api/replays`)).json();
  /** Unlike fetch, it sends the path and the Host header as they are given. */
  const statusOf = async (path: string, headers = {}) => {
    const [response] = (await once(get({ host: '127.0.0.1', port, path, headers }), 'response')) as [IncomingMessage];
    return response.resume().statusCode;
  };
  return { url: server.url, port: Number(port), list, statusOf };
}

test("a folder's list has its replays, reports included, and nothing else", async () => {
  const folder = folderWith({
    '战 #1.rpl': bytes,
    'report.zip': zipSync({ 'replay.rpl': [bytes, { level: 0 }] }),
    'photos.zip': zipSync({ 'cat.png': new Uint8Array(9) }),
    'notes.rpl': 'These are only some notes, and no replay at all.',
    'notes.txt': 'notes',
    '._report.rpl': 'What macOS keeps of a file.',
  });
  const { url, list } = await serve(folder);
  const { single, replays } = await list();
  const facts = { seed: '1', rounds: result.rounds, outcome: 'win', winner: result.winner, recording: false };
  expect({ single, replays }).toMatchObject({
    single: false,
    replays: [
      { name: 'notes.rpl', problem: expect.not.stringContaining(folder) },
      { name: 'report.zip', ...facts },
      { name: '战 #1.rpl', bytes: bytes.length, ...facts },
    ],
  });
  const response = await fetch(url + replays[2].url, { headers: { Range: 'bytes=10-19' } });
  expect([response.status, new Uint8Array(await response.arrayBuffer())]).toEqual([206, bytes.slice(10, 20)]);
});

test('a file that is damaged in the middle is listed with its problem', async () => {
  const damaged = bytes.map((byte, index) => (index === bytes.length >> 1 ? byte ^ 1 : byte));
  const { replays } = await (await serve(folderWith({ 'damaged.rpl': damaged, 'sound.rpl': bytes }))).list();
  expect(replays.map(({ problem }) => problem)).toEqual([expect.stringMatching(/unreadable/), undefined]);
});

test('only replays in the folder are served', async () => {
  const files = { 'outside.rpl': bytes, 'in/a.rpl': bytes, 'in/notes.txt': 'notes', 'in/sub/b.rpl': bytes };
  const root = folderWith({ ...files, 'in/photos.zip': zipSync({ 'cat.png': new Uint8Array(9) }) });
  symlinkSync('../outside.rpl', join(root, 'in/link.rpl'));
  symlinkSync('notes.txt', join(root, 'in/disguised.rpl'));
  const { statusOf } = await serve(join(root, 'in'));
  expect(await statusOf('/replays/a.rpl')).toBe(200);
  for (const name of [
    'link.rpl',
    'disguised.rpl',
    'notes.txt',
    'photos.zip',
    'sub%2Fb.rpl',
    '..%2Foutside.rpl',
    '../../outside.rpl',
    'a%00.rpl',
    '%',
  ]) {
    expect([400, 403, 404], name).toContain(await statusOf(`/replays/${name}`));
  }
});

test('one replay is served without its neighbours', async () => {
  const { list, statusOf } = await serve(join(folderWith({ 'a.rpl': bytes, 'b.rpl': bytes }), 'a.rpl'));
  expect(await list()).toMatchObject({ single: true, replays: [{ name: 'a.rpl' }] });
  expect(await statusOf('/replays/b.rpl')).toBe(404);
});

test('a foreign Host is refused', async () => {
  const { statusOf, port } = await serve(folderWith());
  const hosts = [`localhost:${port}`, `[::1]:${port}`, `site.invalid:${port}`, '127.0.0.1.site.invalid'];
  expect(await Promise.all(hosts.map((host) => statusOf('/api/replays', { host })))).toEqual([200, 200, 403, 403]);
});

test.each(['', 'a.rpl', 'a.rpl.part'])('a recording is followed to its end under one name, from %j', async (path) => {
  const folder = folderWith({ 'a.rpl.part': bytes.slice(0, -200) });
  const { url, list } = await serve(join(folder, path));
  const [growing] = (await list()).replays;
  expect(growing).toMatchObject({ recording: true, outcome: 'stopped' });
  writeFileSync(join(folder, 'a.rpl.part'), bytes);
  renameSync(join(folder, 'a.rpl.part'), join(folder, 'a.rpl'));
  const [finished] = (await list()).replays;
  expect(finished).toMatchObject({ name: growing.name, recording: false, outcome: 'win' });
  expect(finished.version).not.toBe(growing.version);
  expect((await (await fetch(url + growing.url)).arrayBuffer()).byteLength).toBe(bytes.length);
});

test('a busy port moves on, unless it was asked for', async () => {
  const { port } = await serve(folderWith());
  expect((await serve(folderWith(), { port, orNextFree: true })).port).not.toBe(port);
  await expect(serve(folderWith(), { port })).rejects.toThrow('the port is in use');
});

test('the command serves the built viewer on loopback under a strict policy, until Ctrl-C', async () => {
  const server = startArena('view a.rpl#round=4&unit=7 --port 0 --no-open', { cwd: folderWith({ 'a.rpl': bytes }) });
  onTestFinished(() => void server.child.kill());
  const response = await fetch((await server.printed(/http:\/\/127\.0\.0\.1:\d+\/#round=4&unit=7/))[0]);
  expect(await response.text()).toContain('<script');
  expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'none'(?!.*'unsafe-)/);
  server.child.kill('SIGINT');
  expect((await server.finished).status).toBe(0);
});
