import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';

const BUSY_BOT = `export default {
  decide(view) {
    let sum = 0;
    for (let step = 0; step < 300_000; step++) sum += step % 7;
    console.log(sum, (view.memory.turns = (view.memory.turns ?? 0) + 1));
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
  const { status, stderr } = await arena(`record ${source} --threads ${threads} -o ${threads}.rpl`, { cwd });
  expect(status, stderr).toBe(0);
  return readFileSync(join(cwd, `${threads}.rpl`));
}

test.each(['--save 10', 'crowd.yaml --strategy bot.js'])(
  '%s gives the same bytes on 1 and 3 threads',
  async (source) => {
    const cwd = folderWith({ 'bot.js': BUSY_BOT, 'crowd.yaml': CROWD });
    expect((await bytesWith(3, source, cwd)).equals(await bytesWith(1, source, cwd))).toBe(true);
  },
);

test.each([
  ['--save 5', 'sequential turns'],
  ['--save 5 --set rules.turns=simultaneous', 'a pawn decides'],
])('with %s, it says that threads cannot help', async (source, reason) => {
  const { status, stderr } = await arena(`record ${source} --rounds 3 --threads 2 -o out.rpl`);
  expect([status, stderr]).toEqual([0, expect.stringContaining(reason)]);
});

test('a hang is stopped whichever thread it is on', async () => {
  const stuck = BUSY_BOT.replace(
    "if (view.round === 9) throw new Error('round nine')",
    'while (view.round === 30 && view.self.id === 1)',
  );
  const cwd = folderWith({ 'bot.js': stuck, 'crowd.yaml': CROWD });
  const { status, stderr } = await arena(
    'record crowd.yaml --set units.0.hp=9999 --strategy bot.js --threads 3 --hang-timeout 2 -o out.rpl',
    { cwd },
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/round 30/i);
  expect(stderr).toMatch(/(unit |#)1\b/i);
});
