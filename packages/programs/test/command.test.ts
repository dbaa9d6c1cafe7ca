import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readCommand } from '../command.ts';

const read = (text) => readCommand(text, (problem) => new Error(problem));

describe.skipIf(process.platform === 'win32')('a command', () => {
  const [before, folder] = [process.cwd(), realpathSync(mkdtempSync(join(tmpdir(), 'arena-command-')))];
  beforeAll(() => {
    for (const name of ['work/data', 'other']) mkdirSync(join(folder, name), { recursive: true });
    for (const name of ['work/my bot', 'work/book.txt', 'work/data/a', 'work/data/.hidden', 'other/far'])
      writeFileSync(join(folder, name), name, { mode: name.endsWith('.txt') ? 0o644 : 0o755 });
    process.chdir(join(folder, 'work'));
  });
  afterAll(() => {
    process.chdir(before);
    rmSync(folder, { recursive: true });
  });

  test('is split as a shell would', async () => {
    const { argv } = await read(String.raw`sh  'a b' "c \"d\" \e" f\ g ''  h"i"'|' '>'`);
    expect(argv.slice(1)).toEqual(['a b', String.raw`c "d" \e`, 'f g', '', 'hi|', '>']);
  });

  test('owns the files that it names, and a folder written with a slash', async () => {
    const { files, jailedArgv, options } = await read('"./my bot" --book=book.txt data data/ 3');
    expect(files.map(({ name }) => name)).toEqual(['my bot', 'book.txt', 'data/a']);
    expect(jailedArgv).toEqual(['./my bot', '--book=./book.txt', 'data', './data', '3']);
    expect(options).toEqual(['data', '3']);
  });

  test('keeps files from elsewhere in their places, and does not own its interpreter', async () => {
    expect((await read('/bin/sh ../other/far book.txt')).jailedArgv).toEqual([
      '/bin/sh',
      './other/far',
      './work/book.txt',
    ]);
  });

  test.each([
    [' ', 'is empty'],
    ['sh "open', 'not closed'],
    ['sh 2>log', 'No shell runs the command'],
    ['no-such-program', 'no program "no-such-program" on the PATH'],
    ['./gone', 'no file ./gone'],
    ['./book.txt', 'not executable'],
  ])('%j is refused', async (text, problem) => {
    await expect(read(text)).rejects.toThrow(problem);
  });
});
