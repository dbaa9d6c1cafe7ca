import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';
import { play } from '../support/matches.ts';

const DUEL =
  'map: { width: 9, height: 3 }\nunits: [{ at: [0, 0], strategy: bot }, { line: { from: [8, 0], to: [8, 1] }, team: 1 }]';
const bot = (body) => `export default { decide(view) { ${body}; return { type: 'idle' }; } };`;

function inFolder(files) {
  const cwd = folderWith(files);
  const run = (args) => arena(args, { cwd });
  const json = async (args) => JSON.parse((await run(`${args} --json`)).stdout);
  return { run, json, read: (name) => readFileSync(join(cwd, name)) };
}

test('shrink takes save 5 to 20 units and spawners or fewer', async () => {
  const { run, json, read } = inFolder({ 'fight.rpl': (await play(5)).bytes });
  const { kept, removed } = await json('shrink fight.rpl --where stuck>=5 -o small.rpl');
  expect(kept.units.length + kept.spawners.length).toBeLessThanOrEqual(20);
  expect([kept.units.length + removed.units.length, kept.spawners.length + removed.spawners.length]).toEqual([208, 26]);
  expect((await run('verify small.rpl')).status).toBe(0);
  expect((await run('find small.rpl --where stuck>=5')).status).toBe(0);
  await run('record small.yaml -o again.rpl');
  expect(read('again.rpl').equals(read('small.rpl'))).toBe(true);
});

test('a hang is reproduced, shrunk, and passes once it is fixed', async () => {
  const files = { 'duel.yaml': DUEL, 'bot.js': bot('while (view.round === 3);'), 'fixed/bot.js': bot('') };
  const hanging = '--strategy bot.js --hang-timeout 1';
  const { run, json } = inFolder(files);
  const recording = await run(`record duel.yaml ${hanging} -o hang.rpl`);
  expect(recording).toMatchObject({ status: 1, stderr: expect.stringContaining('arena report hang.rpl') });

  const stop = { cause: 'hang', round: 3, unit: 0, strategy: 'bot' };
  expect(await json(`shrink hang.rpl ${hanging} -o small.rpl`)).toMatchObject({ kept: { units: [0, 1] }, stop });
  expect(await json(`verify small.rpl ${hanging}`)).toMatchObject([{ ok: false, reproduced: true, stop }]);
  expect(await json('verify small.rpl --strategy fixed/bot.js')).toMatchObject([{ ok: true, fixed: stop }]);
});
