import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';

const FIELD = `
map: { width: 10, height: 4 }
rules: { maxRounds: 12 }
units:
  - { line: { from: [0, 0], to: [0, 1] }, team: 0, strategy: bot }
  - { line: { from: [9, 0], to: [9, 1] }, team: 1, strategy: soldier }
`;
const botThat = (body, prelude = '') =>
  `${prelude}\nexport default { decide(view) {\n${body}\nreturn { type: 'idle' }; } };`;
const BOT = 'field.yaml --strategy bot.ts';

function folderFor(bot, files = {}) {
  const cwd = folderWith({ 'field.yaml': FIELD, 'bot.ts': bot, ...files });
  const run = (args) => arena(args, { cwd });
  const json = async (args) => {
    const { status, stdout, stderr } = await run(`${args} --json`);
    expect({ status, stderr: status === 0 ? '' : stderr }).toEqual({ status: 0, stderr: '' });
    return JSON.parse(stdout);
  };
  return { cwd, run, json, bytes: (file) => readFileSync(join(cwd, file)) };
}

/** Leaves a file behind if it ever runs outside the sandbox. */
const TELLTALE = `if (typeof process === 'object') require('node:' + 'fs').writeFileSync(__dirname + '/ran-bare', '');`;

test('a team bot has the same turns, traces and hash in the sandbox as in Node, through fog, splits and rewinds', async () => {
  const scenario = `
map: { rows: ['............', '....#..f....', '....#.......', '............'] }
rules: { maxRounds: 14, abilities: declared }
abilities:
  rewind: { cost: 0, cooldown: 4 }
  split: { cost: 0, cooldown: 50, level: 1 }
units:
  - { line: { from: [0, 0], to: [0, 1] }, team: 0, strategy: bot, vision: 5, hp: 200 }
  - { line: { from: [11, 0], to: [11, 1] }, team: 1, strategy: bot, vision: 4, hp: 200 }
`;
  const bot = `import { defineTeamStrategy, type View } from 'arena-replay';
import { stepTo } from './lib/steps.js';
import tuning from './tuning.json';
enum Mood { Calm, Bold }
export default defineTeamStrategy({
  abilities: ['rewind', 'split'],
  params: { reach: 1.5 },
  memory: () => ({ seen: new Map<number, Set<string>>(), cells: new Uint8Array(3), turns: 0 }),
  teamMemory: () => ({ plans: [] as number[] }),
  plan(team) {
    team.teamMemory.plans.push(team.dice.below(100) + team.enemies().length);
    team.trace.note(team.teamMemory.plans.join());
  },
  decide(view) {
    const { memory, self } = view;
    memory.cells[memory.turns++ % 3]++;
    for (const { id, x } of view.enemies()) memory.seen.set(id, (memory.seen.get(id) ?? new Set()).add('x' + x));
    console.log('%d:', self.id, memory, view.last, view.rewound, view.params, Math.random(), Mood[1]);
    view.trace.candidate({ label: 'stay', at: self, terms: { hp: self.hp, far: Infinity }, chosen: true });
    if (self.id === 0 && view.round === 3) return { type: 'ability', name: 'split', memories: [memory, { ...memory, turns: 50 }] };
    if (self.id === 2 && view.round === 4) return { type: 'ability', name: 'split' };
    if (self.id % 2 && view.round === 6 + self.id) return { type: 'ability', name: 'rewind', rounds: 2 };
    if (view.round === 11) return { type: 'move', to: { x: -5, y: 0 } };
    const enemy = view.enemies().find(view.inRange);
    return enemy ? { type: 'attack', target: enemy, why: '近' } : stepTo(view as View, { x: tuning.middle, y: 3 });
  },
});`;
  const steps = `export function stepTo(view, goal) {
  const path = view.pathTo(goal, { within: 1, maxCells: Infinity });
  if (view.round === 12) throw new RangeError('lost');
  view.trace.path(path?.cells ?? [], 'way');
  return { type: 'move', to: path?.cells[0] ?? view.dice.pick(view.neighbours()) };
}`;
  const { run, json, bytes } = folderFor(bot, {
    'field.yaml': scenario,
    'lib/steps.ts': steps,
    'tuning.json': '{ "middle": 6 }',
  });
  const exported = [];
  for (const [name, flags] of Object.entries({ node: '', sandbox: ' --sandbox' })) {
    const { strategies } = await json(`record ${BOT} -o ${name}.rpl${flags}`);
    await run(`export ${name}.rpl -o ${name}.jsonl`);
    exported.push([
      strategies,
      ...String(bytes(`${name}.jsonl`))
        .split('\n')
        .filter((line) => line.includes('"round"')),
    ]);
  }
  expect(exported[1]).toEqual(exported[0]);
  for (const sign of ['"rewind"', '"split"', 'turns: 51', 'lib/steps.ts:3']) expect(exported[1].join()).toContain(sign);
});

describe('a bot that takes its thread with it', () => {
  test.each([
    [
      'stalls in a built-in',
      'Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);',
      '--sandbox --hang-timeout 0.3',
      'hang',
      /more than 0.3 s/,
    ],
    [
      'loops outside the sandbox',
      'for (;;);',
      '--forfeit --hang-timeout 0 --round-time 0.05',
      'hang',
      /its time of 0.05 s/,
    ],
    ['exits outside the sandbox', 'process.exit(3);', '--forfeit', 'crash', /process.exit\(3\)/],
  ])('%s, forfeits, and the replay verifies', async (_, deed, flags, cause, message) => {
    const { json } = folderFor(botThat(`if (view.round === 3 && view.self.id === 1) ${deed}`));
    const recorded = await json(`record ${BOT} ${flags} -o a.rpl`);
    const forfeits = [{ team: 0, strategy: 'bot', round: 3, cause, message: expect.stringMatching(message) }];
    expect(recorded).toMatchObject({ outcome: 'win', winner: 1, rounds: 4, forfeits });
    expect(await json('verify a.rpl --strategy bot.ts --hang-timeout 0')).toMatchObject([{ status: 'verified' }]);
  });
});

test('imports stay inside the folder and its packages', async () => {
  const { cwd, run } = folderFor('', {
    'secret.json': '"secret"',
    'node_modules/tool/index.js': `exports.word = require('./word.js');`,
    'node_modules/tool/word.js': `module.exports = 'fine';`,
    'own/keep': '',
  });
  symlinkSync(join(cwd, 'secret.json'), join(cwd, 'own/link.json'));
  const attempt = (line) => {
    writeFileSync(join(cwd, 'own/bot.ts'), botThat('console.log(word);', line));
    return run('record field.yaml --strategy own/bot.ts --sandbox --rounds 1 -o a.rpl');
  };
  for (const from of [
    `'../secret.json'`,
    `'./link.json' with { type: 'text' }`,
    `'tool/../../secret.json'`,
    `'../node_modules/tool/word.js'`,
  ])
    expect(await attempt(`import word from ${from};`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/bot.ts:1: .* is outside/),
    });
  expect((await attempt(`import { readFileSync as word } from 'fs';`)).stderr).toContain(`Node's module "fs"`);
  expect(await attempt(`import { word } from 'tool';`)).toMatchObject({ status: 0 });

  writeFileSync(join(cwd, 'own/bot.ts'), botThat('console.log(word);', `import word from '../secret.json';`));
  await run('record field.yaml --strategy own/bot.ts --rounds 1 -o bare.rpl');
  expect(await run('report bare.rpl --with-source --strategy own/bot.ts --sandbox -o bug.zip')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is outside'),
  });
});

test('a replay keeps its sandbox and its fuel, and cannot raise the fuel', async () => {
  const { cwd, run, json, bytes } = folderFor(botThat('for (let i = 0; i < 2000; i++);', TELLTALE));
  const { forfeits } = await json(`record ${BOT} --sandbox --fuel 1000 -o low.rpl`);
  expect(forfeits).toMatchObject([{ cause: 'fuel', round: 3 }]);
  await json('record low.rpl --strategy bot.ts -o again.rpl');
  expect(bytes('again.rpl')).toEqual(bytes('low.rpl'));

  await json(`record ${BOT} --sandbox --fuel 6000000 -o high.rpl`);
  const refused = await run('verify low.rpl high.rpl --strategy bot.ts');
  expect(refused).toMatchObject({
    stdout: expect.stringMatching(/low.rpl +verified/),
    stderr: expect.stringContaining('--fuel 6000000'),
  });
  expect(existsSync(join(cwd, 'ran-bare'))).toBe(false);
  expect((await run(`record ${BOT} --fuel 1000 -o a.rpl`)).stderr).toContain('Add --sandbox.');
});

test('more than 64 sandboxes are refused', async () => {
  const crowd =
    '{ map: { width: 65, height: 1 }, units: [{ line: { from: [0, 0], to: [64, 0] }, team: each, strategy: bot }] }';
  const { run } = folderFor(botThat(''), { 'field.yaml': crowd });
  expect(await run(`record ${BOT} --sandbox -o a.rpl`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('65, past the limit of 64'),
  });
});

test("a report's bot runs with --sandbox, and in no other way", async () => {
  const bot = botThat('if (view.round === 2) throw new Error(WORD);', `import { WORD } from './word';\n${TELLTALE}`);
  const own = folderFor(bot, { 'word.ts': `export const WORD = 'oops';` });
  await own.json(`record ${BOT} -o a.rpl`);
  expect((await own.run('report a.rpl --with-source --strategy bot.ts -o bug.zip')).stdout).toContain(
    'arena verify bug.zip --sandbox',
  );
  const { 'strategies/bot.json': manifest, ...released } = unzipSync(own.bytes('bug.zip'));
  expect(JSON.parse(Buffer.from(manifest).toString()).compiled).toHaveLength(2);
  const escaping = {
    ...released,
    'strategies/bot.json': strToU8('{"files":["../../x.py"]}'),
    'strategies/bot/../../x.py': strToU8(''),
  };

  const { run, json } = folderFor('', {
    'bug.zip': own.bytes('bug.zip'),
    'old.zip': zipSync(released),
    'bad.zip': zipSync(escaping),
  });
  for (const command of ['verify', 'fork --round 1 --recorded-actions'])
    expect(await run(`${command} bug.zip`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--sandbox runs that safely'),
    });
  for (const flags of ['--recorded-actions', '--recorded-actions --sandbox']) await json(`verify bug.zip ${flags}`);
  await json('fork bug.zip --round 1 --recorded-actions --sandbox');
  expect(await json('verify bug.zip old.zip --sandbox')).toMatchObject([
    { status: 'verified' },
    { status: 'verified' },
  ]);
  expect((await run('verify bad.zip --sandbox')).stderr).toContain('Its strategy "bot" is damaged.');
  expect(await json('explain bug.zip --round 2 --unit 0 --rerun --sandbox')).toMatchObject({ same: true });
  await json('fork bug.zip --round 1 --seed 2 --sandbox -o fork.rpl');
  const { sandbox, fuel } = await json('info fork.rpl');
  expect({ sandbox, fuel }).toEqual({ sandbox: true, fuel: undefined });
});

test('verify names the other engine when a replay from Node differs in the sandbox', async () => {
  const { run, json } = folderFor(
    botThat(`if (typeof process === 'object') return { type: 'move', to: view.neighbours()[0] };`),
  );
  await json(`record ${BOT} -o a.rpl`);
  expect(await run('verify a.rpl --strategy bot.ts --sandbox')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Math.exp'),
  });
});
