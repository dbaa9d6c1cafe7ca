import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { arena, folderWith, startArena } from '../support/cli.ts';

const cwd = folderWith();

beforeAll(async () => {
  await arena('record --save 9 -o a.rpl', { cwd });
  await arena('record --save 9 --seed 2 -o b.rpl', { cwd });
  const bytes = readFileSync(join(cwd, 'a.rpl'));
  writeFileSync(join(cwd, 'cut.rpl'), bytes.subarray(0, -50));
});

test.each([
  ['verify a.rpl b.rpl cut.rpl', 1],
  ['diff a.rpl b.rpl', 1],
  ['info cut.rpl --units', 1],
  ['verify a.rpl b.rpl', 0],
])('with nobody reading, `%s` still exits with %i', async (command, status) => {
  const { child, finished } = startArena(command, { cwd });
  child.stdout.destroy();
  expect(await finished).toMatchObject({ status, stderr: expect.not.stringContaining('EPIPE') });
});

test('with nobody reading, verify --update still updates every file', async () => {
  const botThat = (why) => `export default { decide: () => ({ type: 'idle', why: '${why}' }) };`;
  const cwd = folderWith({ 'bot.ts': botThat('old') });
  for (const seed of [1, 2, 3])
    await arena(`record --save 9 --rounds 3 --strategy bot.ts --use 0=bot --seed ${seed} -o ${seed}.rpl`, { cwd });
  writeFileSync(join(cwd, 'bot.ts'), botThat('new'));
  const { child, finished } = startArena('verify . --strategy bot.ts --update', { cwd });
  child.stdout.destroy();
  await finished;
  expect(await arena('verify . --strategy bot.ts', { cwd })).toMatchObject({ status: 0 });
});
