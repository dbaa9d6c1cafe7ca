// The journals in journals-0.1.0 were made by that release. Never edit or remake them.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES_VERSION } from '../../packages/core/versions.ts';
import { batchJson, readText } from '../support/batches.ts';
import { arena, folderWith } from '../support/cli.ts';

const RESUMED = RULES_VERSION === 1 ? /^Resuming from/ : /another version of the rules, so they are played again/;

test.each([
  ['save-5', '--save 5 --seeds 1..2', /played with (an older version of save 5|another version of the rules), so/],
  ['save-9', '--save 9 --seeds 1..2 --rotate', RESUMED],
  ['duel', 'duel.yaml --strategy bot.js --seeds 1..4', RESUMED],
])("%s.journal opens, gives today's results and loses no line", async (name, flags, notice) => {
  const cwd = folderWith();
  cpSync(join(import.meta.dirname, 'journals-0.1.0'), cwd, { recursive: true });
  const released = readText(cwd, `${name}.journal`);
  const resume = () => arena(`batch ${flags} --jobs 1 --journal ${name}.journal --json`, { cwd });
  const first = await resume();
  expect(first).toMatchObject({ status: 0, stderr: expect.stringMatching(notice) });
  expect(JSON.parse(first.stdout)).toEqual(await batchJson(`${flags} --jobs 1`, cwd));
  expect(readText(cwd, `${name}.journal`).startsWith(released)).toBe(true);
  expect(await resume()).toEqual({ ...first, stderr: expect.stringMatching(/^Resuming from .*\n$/) });
});
