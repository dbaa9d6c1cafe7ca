import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RULES_VERSION } from '../../packages/core/versions.ts';
import { ReplayWriter } from '../../packages/replay/writer.ts';
import { arena, folderWith, ROOT } from '../support/cli.ts';
import { play } from '../support/matches.ts';

const example = (name) => readFileSync(join(ROOT, 'examples/bugs', name), 'utf8');
const OUT_OF_RANGE = 'reason=="out-of-range"';
const DUEL =
  'map: { width: 9, height: 3 }\nunits: [{ at: [0, 0], strategy: bot }, { line: { from: [8, 0], to: [8, 1] }, team: 1 }]';
const bot = (body) => `export default { decide(view) { ${body}; return { type: 'idle' }; } };`;

async function recorded(files, command) {
  const cwd = folderWith(files);
  const run = (args) => arena(args, { cwd });
  const json = async (args) => JSON.parse((await run(`${args} --json`)).stdout);
  const recording = await run(command);
  return { run, json, recording, path: (name) => join(cwd, name) };
}

function siege() {
  const files = Object.fromEntries(['siege.yaml', 'archer.ts', 'fixed/archer.ts'].map((name) => [name, example(name)]));
  return recorded(files, 'record siege.yaml --strategy archer.ts -o bug.rpl');
}

describe("the archer's bug", () => {
  test('fails --never before the fix, and passes it after', async () => {
    const { run } = await siege();
    const before = await run(`verify bug.rpl --never ${OUT_OF_RANGE} --strategy archer.ts`);
    expect(before).toMatchObject({ status: 1, stdout: expect.stringContaining('still holds') });
    const after = await run(`verify bug.rpl --never ${OUT_OF_RANGE} --strategy fixed/archer.ts`);
    expect(after).toMatchObject({ status: 0, stdout: expect.stringContaining('never holds') });
    const typo = await run('verify bug.rpl --never setps>2 --strategy fixed/archer.ts');
    expect(typo).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('"steps"') });
  });

  test('has a one-line fix, which verify and diff trace to the first missed shot', async () => {
    const { run, json, path } = await siege();
    const [{ round, unit }] = await json(`find bug.rpl --where ${OUT_OF_RANGE}`);
    expect(await json('verify bug.rpl --strategy fixed/archer.ts')).toMatchObject([
      { ok: false, status: 'mismatch', round, unit, field: 'type', recorded: 'fail', cause: { type: 'strategy' } },
    ]);

    copyFileSync(path('bug.rpl'), path('old.rpl'));
    const update = await run('verify bug.rpl --strategy fixed/archer.ts --update');
    expect(update).toMatchObject({ status: 0, stdout: expect.stringContaining(`round ${round}, unit ${unit}`) });
    expect(update.stdout).toMatch(/Recorded +弓 #\d+ could not attack 兵/);
    expect((await run('verify bug.rpl --strategy fixed/archer.ts')).status).toBe(0);
    expect(await json('diff old.rpl bug.rpl')).toMatchObject({
      same: false,
      round,
      difference: { unit },
      inputs: [{ path: 'strategies.archer' }],
    });
  });

  test('verifies without its strategy only through the recorded actions', async () => {
    const { run } = await siege();
    const missing = await run('verify bug.rpl --json');
    expect(missing).toMatchObject({ status: 2, stderr: expect.stringContaining('--strategy archer=FILE') });
    expect(JSON.parse(missing.stdout)).toMatchObject([{ status: 'missing-strategy', strategies: ['archer'] }]);
    expect((await run('verify bug.rpl --recorded-actions')).status).toBe(0);
  });
});

test('chance from outside the seed is named', async () => {
  const source = `import { readFileSync } from 'node:fs';\n${bot("return { type: 'idle', why: readFileSync('mood', 'utf8') }")}`;
  const { json, path } = await recorded(
    { 'duel.yaml': DUEL, 'bot.js': source, mood: 'calm' },
    'record duel.yaml --strategy bot.js -o a.rpl',
  );
  writeFileSync(path('mood'), 'cross');
  expect(await json('verify a.rpl --strategy bot.js')).toMatchObject([
    { round: 1, unit: 0, cause: { type: 'chance' } },
  ]);
});

test('a folder is checked to its end, whatever its files hold', async () => {
  const { run, path } = await recorded({}, 'record --save 6 --rounds 30 -o whole.rpl');
  mkdirSync(path('all'));
  await run('clip whole.rpl --from 10 --to 20 -o all/clip.rpl');
  await run('fork whole.rpl --round 5 --remove 3 -o all/fork.rpl');
  await run('report whole.rpl -o all/report.zip');
  writeFileSync(path('all/._clip.rpl'), 'What macOS keeps of a file.');
  expect(await run('verify all')).toMatchObject({ status: 0, stdout: expect.stringContaining('All 3 replays pass.') });

  writeFileSync(path('all/bad.rpl'), 'No replay.');
  writeFileSync(path('all/cut.rpl'), readFileSync(path('whole.rpl')).subarray(0, -9));
  const { status, stdout } = await run('verify all --json');
  expect(JSON.parse(stdout).map((report) => report.status)).toEqual([
    'unusable',
    'verified',
    'damaged',
    'verified',
    'verified',
  ]);
  expect(status).toBe(2);
});

test.each([
  ['an older', RULES_VERSION - 1],
  ['a newer', RULES_VERSION + 1],
])('%s rules version is named, and --update brings the file to this one', async (age, rules) => {
  // As if those rules had dealt other damage: the rounds of one match under the header of another.
  const duel = (atk) =>
    play({
      map: { width: 2, height: 1 },
      units: [
        { at: [0, 0], atk },
        { at: [1, 0], team: 1 },
      ],
    });
  const [then, now] = [await duel(50), await duel(60)];
  const header = { ...now.replay.header, rules };
  const rewritten = async ({ replay, stage, result }) => {
    const pieces = [];
    const writer = new ReplayWriter((piece) => pieces.push(piece), header, stage);
    for await (const { round } of replay.transitions()) writer.add(round);
    writer.close(result);
    return Buffer.concat(pieces);
  };
  const files = { 'other.rpl': await rewritten(then), 'same.rpl': await rewritten(now) };
  const { recording, json, run, path } = await recorded(files, 'verify .');
  expect(recording.status).toBe(1);
  expect(recording.stdout).toMatch(
    RegExp(`✗ other.rpl +was recorded under ${age}[^]*✓ same.rpl[^]*rules version ${rules}`),
  );
  expect(await json('verify other.rpl')).toMatchObject([
    { status: 'other-rules', unit: 0, cause: { type: 'rules', recorded: rules, current: RULES_VERSION } },
  ]);
  expect((await run('verify . --update')).stdout).toContain('Updated 1 replay. All 2 replays pass.');
  expect(readFileSync(path('other.rpl')).equals(now.bytes)).toBe(true);
});

test('a strategy that no file uses is refused', async () => {
  const { run } = await recorded({ 'bot.js': bot('') }, 'record --save 6 --rounds 3 -o a.rpl');
  expect(await run('verify a.rpl --strategy bot.js')).toMatchObject({ status: 2, stdout: '' });
});
