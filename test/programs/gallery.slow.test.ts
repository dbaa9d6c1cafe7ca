// Programs that misbehave. Each is aimed only at files and servers that its test has made.
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { arena, folderWith, start, startArena } from '../support/cli.ts';
import { skipJailTests, skipPythonTests } from '../support/programs.ts';
import { LIBRARY } from '../support/redis.ts';
import { childrenOf, DUEL, duel, processesWith } from './support.ts';

let marks = 0;
/** A number of seconds to sleep, by which a test finds its own processes. */
const newMark = () => `300.${process.pid}0${++marks}1`;

/** A raw client that starts a child of its own, idles in round 1, and does `deed` in round 2. */
const clientThat = (deed, mark) => `
import json, os, subprocess, sys, time
def say(line):
    print(line, flush=True)
def spawn(**options):
    return subprocess.Popen(["sleep", "${mark}"], **options)
def recurse():
    recurse()
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        say('{"type":"ready"}')
    if message["type"] == "decide":
        if message["round"] == 1:
            spawn()
        if message["round"] == 2:
            ${deed}
        say('{"type":"action","action":{"type":"idle"}}')
`;

const ANYWHERE = [
  ['loops', 'while True: pass', 'hang', 'It ran for more than 1 s.'],
  ['sleeps', 'time.sleep(300)', 'hang', 'It ran for more than 1 s.'],
  ['stalls in a built-in', 'sum(range(10**13))', 'hang', 'It ran for more than 1 s.'],
  [
    'calls without end',
    `while True: say('{"type":"call","name":"enemies"}'); input()`,
    'hang',
    /more than 1 s|its time/,
  ],
  ['answers in single quotes', `say({"type": "action"}); input()`, 'hang', 'is not JSON of a known type'],
  ['forgets the newline', `os.write(1, b'{"type":"action"}'); input()`, 'hang', 'has no newline'],
  ['recurses', 'recurse()', 'crash', 'It exited with status 1.'],
  ['exits', 'sys.exit(0)', 'crash', 'It exited with status 0.'],
  ['dies of a signal', 'os.kill(os.getpid(), 11)', 'crash', 'It was ended by SIGSEGV.'],
  ['answers out of turn', `say('{"type":"planned"}')`, 'crash', 'it sent "planned" when "action" was due'],
  ['prints one endless line', 'while True: os.write(1, b"x" * 65536)', 'crash', 'a line of more than 32 MB'],
];
const BARE = [['prints without end', 'while True: say("noise")', 'hang', 'It ran for more than 1 s.']];
const JAILED = [
  ['prints without end', 'while True: say("noise" * 99)', 'crash', 'It printed more than 1 MB'],
  ['fills standard error', 'while True: os.write(2, b"noise" * 99 + b"\\n")', 'hang', 'It ran for more than 1 s.'],
  ['eats memory', 'hoard = [b"x" * 2**20 for _ in range(200)]', 'memory', 'It used more than 64 MB of memory.'],
  [
    'eats shared memory',
    'import mmap; m = mmap.mmap(-1, 2**27); [m.write(b"x" * 2**20) for _ in range(128)]; input()',
    'memory',
    '64 MB',
  ],
  ['breeds', '[spawn(start_new_session=True) for _ in range(70)]; input()', 'crash', 'more than 64 processes'],
  [
    'hoards memories',
    `say(json.dumps({"type": "action", "memory": "x" * (2**24 + 1)})); continue`,
    'memory',
    /memories hold more than 16 MB|64 MB/,
  ],
];

const isLinux = process.platform === 'linux';
const programFlags = (mark) => ['--program', `bot=python3 bot.py ${mark}`];

describe.skipIf(skipPythonTests || !isLinux).each([
  ['bare', false, ['--forfeit'], [...ANYWHERE, ...BARE]],
  ['in the sandbox', skipJailTests, ['--sandbox', '--program-memory', '64'], [...ANYWHERE, ...JAILED]],
])('%s', (_, isSkipped, setting, deeds) => {
  test.skipIf(isSkipped).each(deeds)('a program that %s forfeits', async (_, deed, cause, message) => {
    const mark = newMark();
    const flags = [...programFlags(mark), ...setting, '--hang-timeout', cause === 'hang' ? '1' : '20'];
    const files = { 'bot.py': clientThat(deed, mark) };
    const { status, stdout, result, cwd } = await duel(files, flags, { ownProcess: true });
    expect(status).toBe(0);
    expect(result).toMatchObject({ outcome: 'win', winner: 1 });
    const { forfeits } = JSON.parse(stdout);
    expect(forfeits).toMatchObject([{ team: 0, strategy: 'bot', round: 2, cause }]);
    expect(forfeits[0].message).toMatch(message);
    await expect.poll(() => processesWith(mark)).toEqual([]);
    expect(readdirSync(cwd).sort()).toEqual(['bot.py', 'duel.yaml', 'out.rpl']);
    expect((await arena(['verify', 'out.rpl', ...flags], { cwd })).status).toBe(0);
  });

  test.skipIf(isSkipped).each(['SIGINT', 'SIGKILL'])('nothing outlives %s', async (signal) => {
    const mark = newMark();
    const bot = clientThat('print("stuck", file=sys.stderr, flush=True); time.sleep(300)', mark);
    const cwd = folderWith({ 'duel.yaml': DUEL, 'bot.py': bot });
    const limits = ['--hang-timeout', '0', '--round-time', '0'];
    const run = startArena(['record', 'duel.yaml', '-o', 'out.rpl', ...programFlags(mark), ...setting, ...limits], {
      cwd,
    });
    await run.printed(/\[bot\] stuck/);
    expect(processesWith(mark).length).toBeGreaterThan(2);
    run.child.kill(signal);
    await run.finished;
    await expect.poll(() => processesWith(mark)).toEqual([]);
  });
});

describe.skipIf(skipPythonTests || !isLinux)('a program', () => {
  const play = (deed, flags, options) => {
    const mark = newMark();
    return duel({ 'bot.py': clientThat(deed, mark) }, [...programFlags(mark), ...flags], options);
  };

  test('that crashes without forfeits stops the match, and its last words stay out of the replay', async () => {
    const { status, stderr, result } = await play('sys.exit("last\\x1b[2Jwords")', [], { ownProcess: true });
    expect(status).toBe(1);
    expect(stderr).toContain('[bot] last\\u001b[2Jwords');
    expect(result.stop).toEqual({
      cause: 'crash',
      round: 2,
      unit: 0,
      strategy: 'bot',
      message: 'It exited with status 1.',
    });
  });

  test('that hangs without forfeits leaves what it had printed', async () => {
    const { result } = await play('say("so far"); time.sleep(300)', ['--hang-timeout', '1']);
    expect(result.stop).toMatchObject({ cause: 'hang', round: 2, logs: ['so far'] });
  });

  test('that uses up its round time forfeits', async () => {
    const { result } = await play('while True: pass', ['--forfeit', '--round-time', '0.2', '--hang-timeout', '0']);
    expect(result.forfeits).toMatchObject([{ cause: 'hang', message: 'It used up its time of 0.2 s a round.' }]);
  });

  test('that a debugger has paused does not hang', async () => {
    const pause = 'subprocess.run(["sh", "-c", "kill -STOP $PPID; sleep 2; kill -CONT $PPID"])';
    expect(await play(pause, ['--hang-timeout', '1'])).toMatchObject({ status: 0 });
  });

  test("ends with the thread that a rival's hang costs", async () => {
    const mark = newMark();
    const rival = `export default { decide(view) { while (view.round === 2); return { type: 'idle' }; } };`;
    const flags = [...programFlags(mark), '--strategy', 'rival.js', '--use', '1=rival', '--hang-timeout', '1'];
    const { result } = await duel({ 'bot.py': clientThat('pass', mark), 'rival.js': rival }, flags);
    expect(result.stop).toMatchObject({ cause: 'hang', strategy: 'rival' });
    await expect.poll(() => processesWith(mark)).toEqual([]);
  });

  test('leaves no child uncollected in a process that goes on', async () => {
    const cwd = folderWith({ 'duel.yaml': DUEL, 'bot.py': 'def decide(view): return {"type": "idle"}' });
    const script = `
      const { record } = await import('${LIBRARY}');
      await record('duel.yaml', { strategies: ['bot.py'], rounds: 2, output: 'out.rpl' });
      console.log('recorded');
      setInterval(() => {}, 1000);`;
    const run = start(process.execPath, ['--input-type=module', '-e', script], { cwd });
    onTestFinished(() => void run.child.kill());
    await run.printed(/recorded/);
    await expect.poll(() => childrenOf(run.child.pid)).toEqual([]);
  });

  test.skipIf(skipJailTests)("in the sandbox reaches none of the test's files, variables and servers", async () => {
    const outside = folderWith({ 'note.txt': 'private' });
    let connections = 0;
    const server = createServer((socket) => socket.end(String(++connections))).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const bot = `
import os, socket
ATTEMPTS = {
    "read": lambda: open("${outside}/note.txt").read(),
    "read beside": lambda: open("duel.yaml").read(),
    "write": lambda: open("${outside}/new.txt", "w"),
    "write beside": lambda: open("new.txt", "w"),
    "write itself": lambda: open(__file__, "a"),
    "variable": lambda: os.environ["TEST_NOTE"],
    "connect": lambda: socket.create_connection(("127.0.0.1", ${server.address().port})),
    "read itself": lambda: open(__file__).read(),
}
def decide(view):
    for name, attempt in ATTEMPTS.items():
        try:
            attempt()
            print(name)
        except (OSError, KeyError):
            pass
    return {"type": "idle"}`;
    const env = { TEST_NOTE: 'private' };
    const { turns, cwd } = await duel({ 'bot.py': bot }, ['--strategy', 'bot.py', '--sandbox'], { env });
    server.close();
    expect(turns[0].trace.logs).toEqual(['read itself']);
    expect([connections, readdirSync(outside), readFileSync(join(cwd, 'bot.py'), 'utf8')]).toEqual([
      0,
      ['note.txt'],
      bot,
    ]);
  });

  test.each([
    ['missing', {}, 'there is no bwrap on the PATH'],
    ['not allowed', { bwrap: '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1' }, 'bwrap: No permissions'],
  ])('is not run where bubblewrap is %s', async (_, tools, cause) => {
    const bin = folderWith(tools);
    for (const name of Object.keys(tools)) chmodSync(join(bin, name), 0o755);
    const flags = ['--program', 'bot=/bin/sh bot.sh', '--sandbox'];
    const { status, stderr, cwd } = await duel({ 'bot.sh': ': > ran' }, flags, { env: { PATH: bin } });
    expect([status, stderr, existsSync(join(cwd, 'ran'))]).toEqual([2, expect.stringContaining(cause), false]);
  });
});
