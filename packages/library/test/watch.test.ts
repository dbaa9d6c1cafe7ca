import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/support/cli.ts';
import { record } from '../recording.ts';
import { watch } from '../watch.ts';

const duel = (rounds) => `
map: { width: 20, height: 1 }
rules: { maxRounds: ${rounds} }
units: [{ at: [0, 0], team: 0 }, { at: [19, 0], team: 1 }]`;

test('watch yields results and errors, drops a run that a save overtook, and ends with its signal', async () => {
  const file = join(folderWith({ 'duel.yaml': duel(1) }), 'duel.yaml');
  const controller = new AbortController();
  const causes = [];
  const runs = watch(async ({ signal, changed }) => {
    causes.push(changed);
    const { result } = await record(file, { signal });
    if (result.rounds === 2) {
      writeFileSync(file, duel('three'));
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
    }
    return result.rounds;
  }, controller);

  expect((await runs.next()).value).toEqual({ result: 1, files: [file] });
  writeFileSync(file, `${duel(2)}\n`);
  expect((await runs.next()).value).toMatchObject({ error: { code: 'scenario' }, files: [file] });
  const last = runs.next();
  controller.abort();
  expect((await last).done).toBe(true);
  expect(causes).toEqual([[], [file], [file]]);
});

test('watch throws a bug of its task', async () => {
  await expect(watch(() => Promise.reject(new TypeError('Oops'))).next()).rejects.toThrow('Oops');
});
