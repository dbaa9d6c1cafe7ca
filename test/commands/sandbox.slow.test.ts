import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openReplayFile } from '../../packages/host/replay-file.ts';
import { SAVES } from '../../packages/scenario/saves.ts';
import { arena, folderWith, ROOT } from '../support/cli.ts';

const FIELD = `
map: { width: 14, height: 6 }
rules: { turns: simultaneous, maxRounds: 30 }
units:
  - { line: { from: [0, 0], to: [0, 5] }, team: 0, strategy: bot }
  - { line: { from: [13, 0], to: [13, 5] }, team: 1 }
`;
const BOT = 'field.yaml --strategy bot.ts';
const STALL = 'Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)';

async function json(args, cwd) {
  const { status, stdout, stderr } = await arena(`${args} --json`, { cwd });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

// Its moves depend on the last digits of Math.exp and on the fuel that is left, and it runs dry in one round.
test('a sandboxed match has the same bytes and fuel on every runtime, with any threads and jobs', async () => {
  const bot = `export default { decide(view) {
    while (view.round === 5);
    const digits = Number(String(Math.exp(view.dice.random()) ** 1.1 + Math.sin(view.round)).slice(-3));
    const cells = view.neighbours();
    return { type: 'move', to: cells[(digits + view.fuel()) % cells.length] };
  } };`;
  const cwd = folderWith({ 'field.yaml': FIELD, 'bot.ts': bot });
  const { fuelUsed: fuel } = await json(`record ${BOT} --sandbox --fuel 50000 -o a.rpl`, cwd);
  await json(`record ${BOT} --sandbox --fuel 50000 --threads 3 -o b.rpl`, cwd);
  for (const jobs of [1, 2])
    await json(`batch ${BOT} --sandbox --fuel 50000 --seeds 1..4 --jobs ${jobs} --keep jobs-${jobs}`, cwd);
  const digestOf = (file) =>
    createHash('sha256')
      .update(readFileSync(join(cwd, file)))
      .digest('hex')
      .slice(0, 16);
  const kept = (folder) =>
    readdirSync(join(cwd, folder))
      .filter((name) => name.endsWith('.rpl'))
      .sort()
      .map((name) => digestOf(join(folder, name)));
  expect(kept('jobs-2')).toEqual(kept('jobs-1'));
  expect([digestOf('b.rpl'), kept('jobs-1')[0]]).toEqual([digestOf('a.rpl'), digestOf('a.rpl')]);
  // These change with the compiler, QuickJS, the prices and the sandbox's own code, and then recorded matches may too.
  expect({ fuel, digest: digestOf('a.rpl') }).toMatchInlineSnapshot(`
    {
      "digest": "f01e9d3a4eb9e38a",
      "fuel": [
        {
          "peak": 100,
          "team": 0,
          "used": 79066,
        },
      ],
    }
  `);
});

test('in a batch, a stall forfeits its own match and no other', async () => {
  const bot = `export default { decide(view) { if (view.round === 2 && view.self.id === 0 && view.dice.chance(0.5)) ${STALL}; return { type: 'idle' }; } };`;
  const cwd = folderWith({ 'field.yaml': FIELD, 'bot.ts': bot });
  const { forfeits, matches } = await json(
    `batch ${BOT} --sandbox --hang-timeout 0.2 --seeds 1..5 --jobs 1 --keep kept`,
    cwd,
  );
  expect(matches).toBe(5);
  expect(forfeits.length).toBeGreaterThan(0);
  expect(forfeits.length).toBeLessThan(5);
  for (const forfeit of forfeits) expect(forfeit).toMatchObject({ team: 0, round: 2, cause: 'hang' });
  await json('verify kept --strategy bot.ts --hang-timeout 0', cwd);
});

test.each([
  [
    'both teams stall',
    `decide(view) { if (view.round > 1 + view.self.team) ${STALL}; return { type: 'idle' }; }`,
    '--sandbox --use 1=bot --set rules.turns=sequential',
    ['hang', 'hang'],
  ],
  [
    'a memory stalls as it is copied',
    `decide(view) { if (view.round === 2) Array.from = () => ${STALL}; view.memory.list = ['a']; return { type: 'idle' }; }`,
    '--sandbox --set units.1.abilities=[rewind]',
    ['hang'],
  ],
  [
    'a promise is rejected',
    `decide(view) { if (view.round === 2) Promise.reject(new Error('no')); return { type: 'idle' }; }`,
    '--forfeit',
    ['crash'],
  ],
  [
    'slow turns add up',
    `decide() { Array.prototype.indexOf.call({ length: 3e5 }, 1); return { type: 'idle' }; }`,
    '--sandbox --round-time 0.001',
    ['hang'],
  ],
])('%s: the match still ends, and verifies', async (_, decide, flags, causes) => {
  const cwd = folderWith({ 'field.yaml': FIELD, 'bot.ts': `export default { ${decide} };` });
  const { forfeits, outcome } = await json(`record ${BOT} ${flags} --hang-timeout 0.3 -o a.rpl`, cwd);
  expect(forfeits.map(({ cause }) => cause)).toEqual(causes);
  expect(outcome).not.toBe('stopped');
  await json('verify a.rpl --strategy bot.ts --hang-timeout 0', cwd);
});

test.each([
  ['loops', 'for (;;);', 'out of fuel'],
  ['prints without end', `for (;;) console.log('noise');`, 'out of fuel'],
  ['eats memory', 'for (const all = []; ; ) all.push(new Uint8Array(1e6));', '64 MB'],
  ['recurses', 'const down = () => down() + 1; down();', 'stack overflow'],
  ['exits', 'process.exit(1);', "'process' is not defined"],
  ['answers nonsense', 'return 7;', 'decide returned 7'],
  ['writes a file', `require('node:' + 'fs').writeFileSync('new.txt', '');`, 'no module "node:fs"'],
])('a bot that %s loses to its rival, is told why, and leaves only a replay that verifies', async (_, deed, cause) => {
  const cwd = folderWith({ 'field.yaml': FIELD, 'bot.ts': `export default { decide() { ${deed} } };` });
  const { status, stdout, stderr } = await arena(`record ${BOT} --sandbox --fuel 20000 --rounds 60 -o a.rpl`, { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining('Team 1 won')]);
  expect(stdout + stderr).toContain(cause);
  await json('verify a.rpl --strategy bot.ts', cwd);
  expect(readdirSync(cwd).sort()).toEqual(['a.rpl', 'bot.ts', 'field.yaml']);
});

test("shrink takes a report's bot into the sandbox", async () => {
  const bot = `export default { decide(view) { if (view.round === 3) throw new Error('no'); return { type: 'idle' }; } };`;
  const cwd = folderWith({ 'field.yaml': FIELD, 'bot.ts': bot });
  await json(`record ${BOT} --sandbox -o a.rpl`, cwd);
  await arena('report a.rpl --with-source --strategy bot.ts -o bug.zip', { cwd });
  expect((await arena('shrink bug.zip --where reason=="error" -o small.rpl', { cwd })).stderr).toContain('--sandbox');
  expect((await json('shrink bug.zip --where reason=="error" --sandbox -o small.rpl', cwd)).kept.units).toHaveLength(2);
});

test.each(['starter', 'archer', 'hoarder', 'captain'])(
  '%s opens every save on a quarter of its fuel',
  async (name) => {
    const cwd = folderWith();
    await arena('new-strategy starter.ts', { cwd });
    const file = name === 'starter' ? 'starter.ts' : join(ROOT, `examples/${name}.ts`);
    for (const { number } of SAVES) {
      const { status, stderr } = await arena(
        [
          'record',
          `--save=${number}`,
          '--strategy',
          file,
          '--use',
          `0=${name}`,
          '--sandbox',
          '--rounds=8',
          '-o',
          'a.rpl',
        ],
        { cwd },
      );
      expect(status, stderr).toBe(0);
      const replay = await openReplayFile(join(cwd, 'a.rpl'));
      await replay.close();
      expect(replay.result.forfeits).toBeUndefined();
      expect(replay.result.fuel[0].peak, `save ${number}`).toBeLessThanOrEqual(25);
    }
  },
  600_000,
);
