import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';

test.each([
  ['batch --save 5 --threads 2', "unknown option '--threads'\nEach match has one thread. --jobs N"],
  ['batch --save 5 --html=a.html', 'as in -o results.html'],
  ['batch --save 5 --csv a.csv', '-o results.csv'],
  ['batch --save 5 --resume', 'the same command plays only the rest'],
  ['batch --save 5 --seed 3', '(Did you mean --seeds?)\nSee: arena batch --help'],
  ['export a.rpl --format gif -o a.gif', "'--format'\nThe ending of -o picks the format"],
  ['watch a.rpl', "unknown command 'watch'\n`arena view`"],
  ['a.rpl', 'See: arena --help'],
  ['record --save 5', 'not specified: the replay to write, such as fight.rpl'],
  ['explain a.rpl 20 100', 'See: arena explain --help'],
  ['diff a.rpl', 'See: arena diff --help'],
  ['record bot.ts -o a.rpl', 'bot.ts is code, not a scenario.'],
  ['info duel.yaml', 'record it first: arena record duel.yaml -o duel.rpl'],
  ['view duel.yaml --no-open --port 0', 'record it first: arena record duel.yaml -o duel.rpl'],
  ['info a.rpl#round=3&unit=2', 'Only view, play, explain, export, clip and report take a link.'],
  ['new-strategy bot.rb', 'bot.rb must end in .ts, .js, .py or .cpp.'],
])('arena %s says what to do instead', async (line, advice) => {
  const cwd = folderWith({ 'duel.yaml': 'map: { width: 3, height: 3 }\nunits: [{ at: [0, 0] }]\n' });
  expect(await arena(line, { cwd })).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(advice) });
  expect(readdirSync(cwd)).toEqual(['duel.yaml']);
});

test('a second starter gets a replay of its own, and no advice on the tsconfig.json of the first', async () => {
  const cwd = folderWith();
  expect((await arena('new-strategy one', { cwd })).stdout).toContain('tsconfig.json');
  expect(await arena('new-strategy two', { cwd })).toEqual({
    status: 0,
    stdout: expect.stringContaining('-o two.rpl\n  arena view two.rpl'),
    stderr: '',
  });
});
