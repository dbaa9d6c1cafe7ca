import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';
import { skipJailTests, skipPythonTests } from '../support/programs.ts';
import { readReplay } from './support.ts';

const cwd = join(import.meta.dirname, 'same');
const RAW = ['--program', `same="${process.execPath}" raw.mjs`];

describe.each(['sequential', 'simultaneous'])('with %s turns', (turns) => {
  async function play(flags) {
    const output = join(folderWith(), 'out.rpl');
    const run = await arena(['record', 'arena.yaml', '--set', `rules.turns=${turns}`, '-o', output, ...flags], { cwd });
    expect(run.status, run.stderr).toBe(0);
    const { events } = await readReplay(output);
    // Each language names its own file with a failure.
    return events.map((event) => ({ ...event, source: undefined }));
  }
  let inNode;
  const reference = () => (inNode ??= play(['--strategy', 'same.ts']));

  test('the match has plans, splits, rewinds and fights, and no error', async () => {
    const events = await reference();
    const types = events.map(({ type }) => type);
    expect(types).toEqual(expect.arrayContaining(['split', 'rewind', 'attack']));
    expect(events.find(({ plans }) => plans).plans).toMatchObject([{ trace: {} }, { trace: {} }]);
    expect(events.filter(({ reason }) => reason === 'error')).toEqual([]);
  });

  test.for([
    ['TypeScript in the sandbox', false, ['--strategy', 'same.ts', '--sandbox']],
    ['Python', skipPythonTests, ['--strategy', 'same.py']],
    ['Python with two threads', skipPythonTests, ['--strategy', 'same.py', '--threads', '2']],
    ['Python in the sandbox', skipPythonTests || skipJailTests, ['--strategy', 'same.py', '--sandbox']],
    ['a raw client', false, RAW],
    ['a raw client in the sandbox', skipJailTests, [...RAW, '--sandbox']],
  ])('%s gives the turns and traces of TypeScript in Node', async ([, isSkipped, flags], { skip }) => {
    skip(isSkipped);
    const expected = await reference();
    expect(await play(flags)).toEqual(expected);
  });
});
