import { describe, expect, test, vi } from 'vitest';
import { Supervisor } from '../channel.ts';
import { Conversation } from '../conversation.ts';

// The supervisor's thread runs from dist/node, as it does for a user.
vi.mock('node:worker_threads', async (original) => {
  const threads = await original();
  const built = new URL('../../../dist/node/supervisor.worker.js', import.meta.url);
  return {
    ...threads,
    Worker: class extends threads.Worker {
      constructor(_, options) {
        super(built, options);
      }
    },
  };
});

/** It prints a megabyte before it reads anything, and then gives each line back in an action. */
const ECHO = `process.stdout.write(('x'.repeat(999) + '\\n').repeat(1000), () =>
  require('readline').createInterface(process.stdin).on('line', (line) => {
    if (line === 'exit') process.stdout.write('bye\\n', () => process.exit(3));
    else if (line !== 'hang') console.log(JSON.stringify({ type: 'action', line }));
  }));`;

describe.each([
  ['over FIFOs', false],
  ['through the supervisor, as on Windows', true],
])('%s', (_, isRelayed) => {
  async function start(hangSeconds) {
    const launch = { argv: [process.execPath, '-e', ECHO], env: {} };
    return new Conversation(await Supervisor.ofThisThread(0), { launch }, { hangSeconds, isRelayed });
  }
  const testHere = test.skipIf(!isRelayed && process.platform === 'win32');

  testHere('large messages cross without a deadlock, and an exit comes after the last line', async () => {
    const conversation = await start(0);
    const logs = [];
    const listener = { log: (line) => logs.push(line) };
    for (const line of ['将é'.repeat(400_000), 'short'])
      expect(conversation.ask(`${line}\n`, 'action', listener).line === line).toBe(true);
    expect(() => conversation.ask('exit\n', 'action', listener)).toThrow('It exited with status 3.');
    expect([logs.length, logs.at(-1)]).toEqual([1001, 'bye']);
  });

  testHere('a silent program is ended', async () => {
    const conversation = await start(0.1);
    expect(() => conversation.ask('hang\n', 'action', { log() {} })).toThrow('It ran for more than 0.1 s.');
  });
});
