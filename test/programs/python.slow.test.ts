import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';
import { textOf } from '../support/pages.ts';
import { skipCppTests, skipJailTests, skipPythonTests } from '../support/programs.ts';
import { DUEL, duel, readReplay } from './support.ts';

const BOT = ['--strategy', 'bot.py'];
const tracing = (value, top = '') => `${top}
def decide(view):
    view.trace.value("seen", ${value})
    return {"type": "idle"}
`;

async function playEverySave(cwd, flags) {
  const saves = (await arena('saves')).stdout.match(/^ *\d+(?= )/gm);
  expect(saves.length).toBeGreaterThanOrEqual(10);
  for (const save of saves) {
    const args = ['--save', save.trim(), '--use', '0=bot', '--rounds', '30', '--forfeit', '--json', '-o', 'out.rpl'];
    const { status, stdout, stderr } = await arena(['record', ...args, ...flags], { cwd });
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).forfeits ?? []).toEqual([]);
    const { events } = await readReplay(join(cwd, 'out.rpl'));
    expect(events.filter(({ reason }) => reason === 'error' || reason === 'illegal')).toEqual([]);
  }
}

test.skipIf(skipCppTests)(
  'the C++ starter compiles without a warning and plays every save',
  async () => {
    const cwd = folderWith();
    expect((await arena('new-strategy bot.cpp', { cwd })).stdout).toContain('--program bot=./bot');
    execFileSync('g++', ['-std=c++17', '-Wall', '-Wextra', '-Werror', '-o', 'bot', 'bot.cpp'], { cwd });
    await playEverySave(cwd, ['--program', 'bot=./bot', ...(skipJailTests ? [] : ['--sandbox'])]);
  },
  600_000,
);

describe.skipIf(skipPythonTests)('Python', () => {
  test('the starter plays every save, and an editor is told of the module', async () => {
    const cwd = folderWith();
    await arena('new-strategy bot.py', { cwd });
    const [folder] = JSON.parse(readFileSync(join(cwd, 'pyrightconfig.json'), 'utf8')).extraPaths;
    expect(readdirSync(join(folder, 'arena_replay'))).toContain('py.typed');
    await playEverySave(cwd, BOT);
  }, 600_000);

  test('chance and hashes follow the seed alone', async () => {
    const draws = 'repr([hash("a"), EARLY, random.sample(range(99), 3), random.Random().random(), getrandbits(70)])';
    const bot = tracing(draws, 'import random\nfrom random import getrandbits\nEARLY = random.random()');
    const seen = async (seed) => (await duel({ 'bot.py': bot }, [...BOT, '--seed', seed])).turns[0].trace.values.seen;
    const first = await seen('1');
    expect(await seen('1')).toBe(first);
    expect(await seen('2')).not.toBe(first);
  });

  test('a memory and a map larger than a pipe pass both ways, while the bot prints as much', async () => {
    const bot = `import os
def decide(view):
    view.trace.value("seen", len(view.memory.get("text", "")))
    view.memory["text"] = "é" * 3_000_000
    print("x" * 200_000)
    return {"type": "idle"}`;
    const size = ['--set', 'map.width=600', '--set', 'map.height=600', '--rounds', '2'];
    const { turns } = await duel({ 'bot.py': bot }, [...BOT, ...size]);
    expect(turns.map(({ trace }) => trace.values.seen)).toEqual([0, 3_000_000]);
  });

  test('files named like standard modules do not disturb it', async () => {
    const files = { 'random.py': tracing('random.random() < 1', 'import random'), 'json.py': 'raise SystemExit(9)' };
    expect((await duel(files, ['--strategy', 'bot=random.py'])).turns[0].trace.values.seen).toBe(true);
  });

  test.each([
    ['x = 1', 'It has no function "decide"'],
    ['import nowhere', "at bot.py:1: ModuleNotFoundError: No module named 'nowhere'"],
    [tracing(1, 'params = {"a": []}'), '"params" must be an object of numbers'],
    ['import sys\nsys.exit("no licence")', 'It exited with status 1. It wrote:\n  no licence'],
  ])('%j is refused', async (bot, message) => {
    expect(await duel({ 'bot.py': bot }, BOT)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test('a missing interpreter is named', async () => {
    const { stderr } = await duel({ 'bot.py': '' }, BOT, { env: { ARENA_PYTHON: '/no/python' } });
    expect(stderr).toContain('needs Python 3.9 or later, and ARENA_PYTHON names "/no/python"');
  });

  test('it plays in a batch, a fork and a second look, and goes into a report', async () => {
    const files = { 'bot.py': tracing('helper.N', 'import helper'), 'helper.py': 'N = 5' };
    const { cwd } = await duel(files, BOT);
    for (const command of [
      'verify out.rpl',
      'explain out.rpl --round 2 --unit 0 --rerun',
      'fork out.rpl --round 2 --seed 5 -o fork.rpl',
      'batch duel.yaml --seeds 1..4 -j 2',
    ]) {
      const { status, stderr } = await arena([...command.split(' '), ...BOT], { cwd });
      expect(status, `${command}\n${stderr}`).toBe(0);
    }
    await arena(['report', 'out.rpl', '--with-source', ...BOT, '-o', 'bug.zip'], { cwd });
    expect(readFileSync(join(cwd, 'bug.zip'), 'latin1')).toMatch(/helper\.py/);
  });

  describe.skipIf(skipJailTests)('in the sandbox', () => {
    test("a report's Python bot runs, and a report's program does not", async () => {
      const files = { 'bot.py': tracing('helper.N', 'import helper'), 'helper.py': 'N = 5' };
      const { cwd } = await duel(files, BOT);
      await arena(['report', 'out.rpl', '--with-source', ...BOT, '-o', 'bug.zip'], { cwd });
      expect(await arena('verify bug.zip --sandbox', { cwd })).toMatchObject({ status: 0 });

      const client = /title="client.py"\n([^]*?)```/.exec(textOf('docs/protocol.md'))[1];
      const program = ['--program', 'bot=python3 client.py'];
      const other = { cwd: (await duel({ 'client.py': client }, program)).cwd };
      const { stdout } = await arena(['report', 'out.rpl', '--with-source', ...program, '-o', 'bug.zip'], other);
      expect(stdout).toContain('--sandbox --program bot=COMMAND');
      expect((await arena('verify bug.zip --sandbox', other)).status).not.toBe(0);
      expect(await arena(['verify', 'bug.zip', '--sandbox', ...program], other)).toMatchObject({ status: 0 });
    });

    test('it has the packages of a virtual environment, and nothing beside them', async () => {
      const bot = tracing(
        'repr([installed.N, os.path.exists(sys.prefix + "/duel.yaml")])',
        'import installed, os, sys',
      );
      const cwd = folderWith({ 'duel.yaml': DUEL, 'bot.py': bot });
      execFileSync('python3', ['-m', 'venv', '--without-pip', '.'], { cwd });
      writeFileSync(join(cwd, 'lib', readdirSync(join(cwd, 'lib'))[0], 'site-packages/installed.py'), 'N = 5');
      const env = { ARENA_PYTHON: join(cwd, 'bin/python') };
      const run = await arena(['record', 'duel.yaml', ...BOT, '--sandbox', '-o', 'out.rpl'], { cwd, env });
      expect(run.status, run.stderr).toBe(0);
      expect((await arena('explain out.rpl --round 1 --unit 0', { cwd })).stdout).toContain('[5, False]');
    });

    test('it cannot import a link out of its folder', async () => {
      const cwd = folderWith({ 'duel.yaml': DUEL, 'bots/bot.py': 'import notes', 'notes.py': '' });
      symlinkSync('../notes.py', join(cwd, 'bots/notes.py'));
      const { stderr } = await arena('record duel.yaml --strategy bots/bot.py --sandbox -o out.rpl', { cwd });
      expect(stderr).toContain('It imports notes.py, a link out of its folder.');
    });
  });
});
