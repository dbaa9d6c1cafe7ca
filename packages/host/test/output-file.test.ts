import { existsSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../../../test/support/cli.ts';
import { findSave } from '../../scenario/saves.ts';
import { OutputFile, writeOutput } from '../output-file.ts';
import { withChecksum } from '../replaceable.ts';

const contentsOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

test('an older file stays until the new one is whole', () => {
  const folder = folderWith({ out: 'old' });
  const output = new OutputFile(join(folder, 'out'));
  output.write('new');
  expect(contentsOf(folder)).toEqual({ out: 'old', 'out.part': 'new' });
  output.finish();
  expect(contentsOf(folder)).toEqual({ out: 'new' });
});

test('a failed run leaves only the older file', async () => {
  const folder = folderWith({ out: 'old' });
  const failing = writeOutput(join(folder, 'out'), (write) => {
    write('half');
    throw new Error('broken');
  });
  await expect(failing).rejects.toThrow('broken');
  expect(contentsOf(folder)).toEqual({ out: 'old' });
});

test.each([
  [{ out: 'old' }, { out: 'old', 'out.part': 'cut' }],
  [{}, { out: 'cut' }],
])('output that was cut short never replaces a file: %j', (before, after) => {
  const folder = folderWith(before);
  const output = new OutputFile(join(folder, 'out'));
  output.write('cut');
  expect(readFileSync(output.finishBesideOlder(), 'utf8')).toBe('cut');
  expect(contentsOf(folder)).toEqual(after);
});

test.each([linkSync, symlinkSync])('an input is refused as the output under another name', async (link) => {
  const folder = folderWith({ input: 'precious' });
  link(join(folder, 'input'), join(folder, 'alias'));
  const writing = writeOutput(join(folder, 'alias'), 'new', { inputs: [join(folder, 'input')] });
  await expect(writing).rejects.toThrow('is also an input');
  expect(contentsOf(folder)).toEqual({ input: 'precious', alias: 'precious' });
});

test('an input named FILE.part survives writing FILE', async () => {
  const folder = folderWith({ 'out.part': 'precious' });
  await writeOutput(join(folder, 'out'), 'new', { inputs: [join(folder, 'out.part')] });
  expect(contentsOf(folder)).toEqual({ out: 'new', 'out.part': 'precious' });
});

test('of two writers of one file, the later wins whole', () => {
  const folder = folderWith({ out: 'old' });
  const [earlier, later] = [new OutputFile(join(folder, 'out')), new OutputFile(join(folder, 'out'))];
  later.write('ha');
  expect(() => earlier.finish()).toThrow('another command is writing it');
  earlier.discard();
  later.write('lf');
  later.finish();
  expect(contentsOf(folder)).toEqual({ out: 'half' });
});

test('a link is written through', async () => {
  const folder = folderWith({ real: 'old' });
  symlinkSync('real', join(folder, 'link'));
  await writeOutput(join(folder, 'link'), 'new');
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
  expect(contentsOf(folder)).toEqual({ real: 'new', link: 'new' });
});

test.runIf(existsSync('/dev/full'))('a full disk is named', async () => {
  await expect(writeOutput('/dev/full', 'text')).rejects.toThrow('Cannot write /dev/full: the disk is full.');
});

const REPLAY = readFileSync(join(ROOT, 'replays/four-algorithms.rpl'));
const WRITTEN = withChecksum('map: { width: 5, height: 5 }\n');

test.each([
  ['replay', 'a replay', REPLAY],
  ['replay', 'a cut-off replay', REPLAY.subarray(0, 20)],
  ['replay', 'an empty file', ''],
  ['scenario', 'one that arena wrote', WRITTEN],
  ['scenario', 'an unedited save', findSave(5).text],
  [undefined, 'anything', 'notes'],
] as const)('an output of kind %s replaces %s', async (kind, _, old) => {
  const folder = folderWith({ out: old });
  await writeOutput(join(folder, 'out'), 'new', { kind });
  expect(contentsOf(folder)).toEqual({ out: 'new' });
});

test.each([
  ['replay', 'notes', 'my notes'],
  ['replay', 'a scenario', WRITTEN],
  ['scenario', 'a hand-written one', 'map: { width: 5, height: 5 }\n'],
  ['scenario', 'an edited one', WRITTEN.replace('width: 5', 'width: 6')],
  ['scenario', 'one with a comment above it', `# mine\n${WRITTEN}`],
  ['scenario', 'an edited save', findSave(5).text.replace('39', '40')],
] as const)('a %s replaces %s only by force', async (kind, _, old) => {
  const folder = folderWith({ out: old });
  await expect(writeOutput(join(folder, 'out'), 'new', { kind })).rejects.toMatchObject({ code: 'exists' });
  expect(contentsOf(folder)).toEqual({ out: old });
  await writeOutput(join(folder, 'out'), 'new', { kind, force: true });
  expect(contentsOf(folder)).toEqual({ out: 'new' });
});

test('a scenario that is edited during the run is kept', async () => {
  const folder = folderWith({ out: WRITTEN });
  const edit = () => writeFileSync(join(folder, 'out'), 'edited');
  await expect(writeOutput(join(folder, 'out'), edit, { kind: 'scenario' })).rejects.toMatchObject({ code: 'exists' });
  expect(contentsOf(folder)).toEqual({ out: 'edited' });
});

test("a replay's temporary file spares a user's file of that name", async () => {
  const folder = folderWith({ 'out.part': 'precious' });
  await writeOutput(join(folder, 'out'), 'new', { kind: 'replay' });
  expect(contentsOf(folder)).toEqual({ out: 'new', 'out.part': 'precious' });
});
