import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';

// Each thread that decides leaves a file. Beside a file named `wait`, its first decision waits for a second thread's.
const BOT = `import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { threadId } from 'node:worker_threads';
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
export default {
  decide(view) {
    writeFileSync('threads/' + threadId, '');
    while (existsSync('wait') && readdirSync('threads').filter(Number).length < 2) sleep(5);
    console.log((view.memory.turns = (view.memory.turns ?? 0) + 1));
    if (view.round === 9) throw new Error('round nine');
    return { type: 'move', to: view.dice.pick(view.neighbours()) };
  },
};`;
const CROWD = `map: { width: 24, height: 24 }
rules: { turns: simultaneous, maxRounds: 40 }
crystals: { rate: 0.5 }
units:
  - { line: { from: [2, 2], to: [21, 2] }, team: 0, strategy: bot }
  - { line: { from: [9, 6], to: [12, 6] }, team: 1, strategy: thief, energy: 200 }
  - { line: { from: [9, 9], to: [12, 9] }, team: 2, strategy: splitter }
  - { line: { from: [2, 12], to: [21, 12] }, team: 3 }
`;

async function bytesWith(threads, source, cwd) {
  const { status, stderr } = await arena(`record ${source} --threads ${threads} --hang-timeout 60 -o ${threads}.rpl`, {
    cwd,
  });
  expect(status, stderr).toBe(0);
  return readFileSync(join(cwd, `${threads}.rpl`));
}

test('save 10 gives the same bytes on 1 and 3 threads', async () => {
  const cwd = folderWith();
  expect((await bytesWith(3, '--save 10', cwd)).equals(await bytesWith(1, '--save 10', cwd))).toBe(true);
});

test('a crowd whose decisions two threads shared gives the same bytes as on one', async () => {
  const [alone, shared] = [1, 3].map(() => folderWith({ 'bot.js': BOT, 'crowd.yaml': CROWD, 'threads/.keep': '' }));
  const threadsIn = (cwd) => readdirSync(join(cwd, 'threads')).filter(Number).length;
  writeFileSync(join(shared, 'wait'), '');
  const source = 'crowd.yaml --strategy bot.js';
  expect((await bytesWith(3, source, shared)).equals(await bytesWith(1, source, alone))).toBe(true);
  expect(threadsIn(alone)).toBe(1);
  expect(threadsIn(shared)).toBeGreaterThan(1);
});
