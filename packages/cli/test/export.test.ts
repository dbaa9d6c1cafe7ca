import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arena, folderWith, startArena } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import { openReplay } from '../../replay/open.ts';
import { bytesSource } from '../../replay/sources.ts';

const { bytes, events } = await play(5, { rounds: 12 });
const STANDOFF = { map: { rows: ['.#.'] }, units: [{ at: [0, 0] }, { at: [2, 0], team: 1 }] };
const cwd = folderWith({ 'fight.rpl': bytes });
const read = (name) => readFileSync(join(cwd, name));

test.each([
  ['out.jsonl', '{"type":"header","format":1,"rules":2,"seed":"1","scenario":{'],
  ['out.CSV', 'round,team,'],
  ['out.html', '<!doctype html>'],
  ['out.gif --from 2 --to 3 --fps 2.5 --scale 6', 'GIF89a'],
  ['out.png --round 3 --unit 7', '\x89PNG'],
])('export -o %s', async (words, start) => {
  const { stdout, status } = await arena(`export fight.rpl --json -o ${words}`, { cwd });
  const { file, bytes: size } = JSON.parse(stdout);
  expect([status, size]).toEqual([0, read(file).length]);
  expect(read(file).toString('latin1', 0, start.length)).toBe(start);
});

test('-o - prints JSON Lines and nothing else', async () => {
  const { stdout, stderr } = await arena('export fight.rpl -o - --round 12', { cwd });
  const lines = stdout.trimEnd().split('\n');
  expect(lines.slice(1, -1).map((line) => JSON.parse(line))).toEqual(events.filter(({ round }) => round === 12));
  expect(stderr).toBe('');
});

test('a closed pipe ends it quietly', async () => {
  const running = startArena('export fight.rpl -o -', { cwd });
  await running.printed(/header/);
  running.child.stdout.destroy();
  expect(await running.finished).toMatchObject({ status: 0, stderr: '' });
});

test('the scenario records the same match again', async () => {
  await arena('export fight.rpl -o scenario.yaml', { cwd });
  await arena('record scenario.yaml -o again.rpl', { cwd });
  expect(read('again.rpl').equals(bytes)).toBe(true);
});

test('a page of a range holds a clip', async () => {
  await arena('export fight.rpl -o clip.html --from 4 --to 6 --round 5', { cwd });
  const embedded = JSON.parse(/id="arena-embedded">(\{.*?)<\/script>/.exec(read('clip.html'))[1]);
  const clip = await openReplay(bytesSource(Buffer.from(embedded.replay, 'base64')));
  expect([clip.firstRound, clip.lastRound, embedded.moment.round, embedded.name]).toEqual([4, 6, 5, 'fight.rpl']);
});

test.each([
  ['no.txt', 'must end in .jsonl, .csv, .yaml, .html, .gif or .png'],
  ['no.rpl', 'arena clip'],
  ['no.png --round 13', 'holds rounds 0 to 12'],
  ['no.png --unit 9999', 'There is no unit 9999'],
  ['no.png --fps 5', '--fps: A .png export has no such option. It takes --round,'],
  ['no.gif --scale 500', 'scale from 1 to 105'],
  ['no.gif --fps 0', 'from 0.1 to 50'],
  ['no.csv --round 1 --to 4', 'either --round'],
  ['no.html --from 5 --round 2', 'There is no round 2'],
  ['missing/no.csv', 'its folder does not exist'],
])('export -o %s is refused', async (words, message) => {
  const { status, stdout, stderr } = await arena(`export fight.rpl -o ${words}`, { cwd });
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(readdirSync(cwd).filter((name) => name.startsWith('no.'))).toEqual([]);
});

test.each([
  ['export', 'same.jsonl'],
  ['export', 'same.png'],
  ['report', 'same.zip'],
])('%s leaves its input %s alone when -o names it', async (command, name) => {
  const folder = folderWith({ [name]: bytes });
  expect((await arena(`${command} ${name} -o ./${name}`, { cwd: folder })).status).toBe(2);
  expect(readFileSync(join(folder, name)).equals(bytes)).toBe(true);
});

test('a damaged replay gives its intact rounds, a warning and status 1', async () => {
  const damaged = (await play(STANDOFF, { rounds: 3000 })).bytes;
  damaged[Math.floor(damaged.length * 0.4)] ^= 0xff;
  const folder = folderWith({ 'bad.rpl': damaged });
  const { status, stderr } = await arena('export bad.rpl -o out.csv', { cwd: folder });
  expect([status, existsSync(join(folder, 'out.csv'))]).toEqual([1, true]);
  const [from, to] = /leaves out rounds (\d+) to (\d+)/.exec(stderr).slice(1).map(Number);
  const rows = readFileSync(join(folder, 'out.csv'), 'utf8').trimEnd().split('\n').slice(1);
  expect(rows).toHaveLength(2 * (3001 - (to - from + 1)));
});

test('Ctrl-C keeps an older file, and leaves no other', async () => {
  const folder = folderWith({ 'long.rpl': (await play(STANDOFF, { rounds: 600 })).bytes, 'old.gif': 'old' });
  const running = startArena('export long.rpl -o old.gif --scale 600', { cwd: folder });
  await running.printed(/one round in/);
  running.child.kill('SIGINT');
  expect((await running.finished).status).toBe(130);
  expect([readdirSync(folder), readFileSync(join(folder, 'old.gif'), 'utf8')]).toEqual([
    ['long.rpl', 'old.gif'],
    'old',
  ]);
});
