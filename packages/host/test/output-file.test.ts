import { existsSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/support/cli.ts';
import { OutputFile, writeOutput } from '../output-file.ts';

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
