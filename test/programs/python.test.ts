import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CALLS_BY_NAME, TEAM_CALLS_BY_NAME } from '../../packages/engine/checked-calls.ts';
import { readPythonFiles } from '../../packages/programs/python.ts';
import { arena, folderWith, ROOT } from '../support/cli.ts';
import { textOf } from '../support/pages.ts';
import { skipPythonTests } from '../support/programs.ts';
import { duel } from './support.ts';

const snakeCase = (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

describe.each([
  ['View', CALLS_BY_NAME],
  ['Team', TEAM_CALLS_BY_NAME],
])('the calls of %s', (owner, calls) => {
  test('are the methods of the Python module, with the same arguments', () => {
    const classes = readFileSync(join(ROOT, 'python/arena_replay/_view.py'), 'utf8').split(/^class /m);
    const methodsOf = (name, prefix = '') =>
      [...classes.find((text) => text.startsWith(name)).matchAll(/(?<!@.*\n) {4}def ([a-z]\w*)\(([^)*]*)/g)].map(
        ([, method, args]) => `${prefix}${method}(${[...args.matchAll(/(\w+?)_?:/g)].map(([, arg]) => arg).join()})`,
      );
    const expected = [...calls].map(
      ([name, { args }]) =>
        `${snakeCase(name)}(${Object.keys(args)
          .filter((arg) => arg !== 'options')
          .join()})`,
    );
    expect([...methodsOf('Asker'), ...methodsOf(owner), ...methodsOf('Dice', 'dice.')].sort()).toEqual(expected.sort());
  });

  test('are all on the page about the protocol', () => {
    expect([...calls.keys()].filter((name) => !textOf('docs/protocol.md').includes(`\`${name}\``))).toEqual([]);
  });
});

test("a bot's files are those that its imports lead to", () => {
  const folder = folderWith({
    'bot.py': `"""import doc"""\nimport math, one as first # import comment\nfrom pack import (\n  two,\n  name,\n)
def f():\n    if f: import 三\nimport \\\n  space.four`,
    'pack/two.py': 'from . import five\nfrom ..six import x\nfrom ... import outside',
    ...Object.fromEntries(
      'doc comment one 三 six unused pack/__init__ pack/five space/four'.split(' ').map((name) => [`${name}.py`, '']),
    ),
  });
  const names = (isSingleFile) => readPythonFiles(join(folder, 'bot.py'), { isSingleFile }).map(({ name }) => name);
  expect(names(false).join(' ')).toBe(
    'bot.py one.py pack/__init__.py pack/two.py 三.py space/four.py pack/five.py six.py',
  );
  expect(names(true)).toEqual(['bot.py']);
});

describe.skipIf(skipPythonTests)('a Python bot', () => {
  test('prints to the trace, keeps its memory whole, and pays one turn for an exception', async () => {
    const bot = `
from collections import Counter, defaultdict, deque
from arena_replay import Cell
import helper

def memory():
    return {7: (1, 2.0), "b": {Cell(1, 2)}, "2": 2**70, "$x": [float("inf"), Counter("aa"), deque([1], 3), defaultdict(list)]}

def decide(view):
    if view.round == 1:
        print('{"type":"action","action":{"type":"attack"}}')
        print("你好", end="")
    if view.round == 2:
        helper.fail()
    if view.round == 3:
        view.memory["f"] = decide
    if view.round == 4:
        return None
    view.trace.value("same", repr(view.memory) == repr(memory()))
    return {"type": "idle"}
`;
    const files = { 'bot.py': `\uFEFF${bot.replaceAll('\n', '\r\n')}`, 'helper.py': 'def fail():\n    return 1 / 0\n' };
    const { turns } = await duel(files, ['--strategy', 'bot.py', '--rounds', '5']);
    expect(turns).toMatchObject([
      { type: 'idle', trace: { logs: ['{"type":"action","action":{"type":"attack"}}', '你好'] } },
      { reason: 'error', message: 'ZeroDivisionError: division by zero', source: 'helper.py:2' },
      { reason: 'error', message: expect.stringContaining('A memory holds a function') },
      { reason: 'error', message: expect.stringContaining('decide returned None') },
      { type: 'idle', trace: { values: { same: true } } },
    ]);
  });

  test("keeps UTC, whatever the machine's time zone", async () => {
    const bot = 'import time\ndef decide(view):\n    view.trace.note(time.ctime(0))\n    return {"type": "idle"}\n';
    const flags = ['--strategy', 'bot.py', '--rounds', '1'];
    const { turns } = await duel({ 'bot.py': bot }, flags, { env: { TZ: 'Asia/Shanghai' } });
    expect(turns).toMatchObject([{ trace: { notes: ['Thu Jan  1 00:00:00 1970'] } }]);
  });

  test('that crashes has its last lines shown', async () => {
    const bot = 'import os\ndef decide(view):\n    print("got \\x1b this far")\n    os._exit(3)\n';
    const recorded = await duel({ 'bot.py': bot }, ['--strategy', 'bot.py']);
    const rerun = await arena('explain out.rpl --round 1 --unit 0 --rerun --strategy bot.py', { cwd: recorded.cwd });
    for (const { status, stderr } of [recorded, rerun])
      expect([status, stderr]).toEqual([1, expect.stringContaining('it logged:\n  got \\u001b this far\n')]);
  });

  test('that does not load is refused with its line', async () => {
    const { status, stderr } = await duel({ 'bot.py': '\ndef decide(view)\n' }, ['--strategy', 'bot.py']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('as it loaded at bot.py:2: SyntaxError')]);
  });
});
