import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arena, folderWith, ROOT } from '../support/cli.ts';

const REPLAY = readFileSync(join(ROOT, 'replays/four-algorithms.rpl'));

test.each([
  ['record --save 9 --rounds 1 -o notes.txt', 'notes.txt'],
  ['clip a.rpl --to 1 -o notes.txt', 'notes.txt'],
  ['repair a.rpl -o notes.txt', 'notes.txt'],
  ['fork a.rpl --round 1 --rounds 2 -o notes.txt', 'notes.txt'],
  ['shrink a.rpl --where round==1 --budget 0 -o mine.rpl', 'mine.yaml'],
  ['export a.rpl -o mine.yaml', 'mine.yaml'],
  ['saves 5 -o mine.yaml', 'mine.yaml'],
])("%s replaces the user's file only with --force, and its own without", async (command, file) => {
  const cwd = folderWith({ 'a.rpl': REPLAY, [file]: 'mine' });
  const refused = await arena(command, { cwd });
  expect(refused.status).toBe(2);
  expect(refused.stderr).toMatch(/is left as it is: .* add --force/s);
  expect(readFileSync(join(cwd, file), 'utf8')).toBe('mine');
  expect((await arena(`${command} --force`, { cwd })).status).toBe(0);
  expect(readFileSync(join(cwd, file), 'utf8')).not.toBe('mine');
  expect((await arena(command, { cwd })).status).toBe(0);
});
