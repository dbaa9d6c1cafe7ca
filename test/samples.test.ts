import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, start } from './support/cli.ts';

const replaysIn = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);

test('replays/ holds what `npm run samples` records today', async () => {
  const fresh = folderWith();
  await start(process.execPath, ['scripts/samples.js', fresh], { cwd: ROOT }).finished;
  expect(replaysIn(fresh)).toHaveLength(3);
  expect(replaysIn(join(ROOT, 'replays'))).toEqual(replaysIn(fresh));
});
