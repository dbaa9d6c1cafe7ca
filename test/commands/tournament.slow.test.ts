import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { batchJson, DUEL, fighter, GATED, readText, recordByCommand, startedIn, until } from '../support/batches.ts';
import { arena, folderWith, startArena } from '../support/cli.ts';
import { skipJailTests, skipPythonTests, skipRedisTests } from '../support/programs.ts';
import { LIBRARY, redisTimers, startRedis, startWorker } from '../support/redis.ts';

const { openReplay, tournament } = await import(LIBRARY);

const bot = (first = '') => fighter(first).replace(/^import.*/m, '');
const dithering = (percent) => bot(`if (view.dice.below(100) < ${percent}) return { type: 'idle' };`);
const TRIO = `${DUEL.replace(/^teams.*\n/m, '')}  - { at: [3, 1], team: 2, hp: 36, strategy: soldier }\n`;
const PYTHON = `def decide(view):
    enemy = view.nearest_enemy()
    return {"type": "attack", "target": enemy} if enemy and view.in_range(enemy) else {"type": "idle"}
`;

function classOf(bots) {
  const files = Object.entries(bots).map(([name, text]) => [`class/${name}`, text]);
  return folderWith({ 'duel.yaml': DUEL, 'trio.yaml': TRIO, ...Object.fromEntries(files) });
}

async function play(cwd, args) {
  const { status, stdout, stderr } = await arena(`tournament ${args} --json`, { cwd });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const moment = (round) => expect.objectContaining({ round, replay: expect.stringMatching(/\.rpl$/) });
const readBytes = (cwd, name) => readFileSync(join(cwd, name));
const named = (rows, name) => rows.find((row) => row.name === name);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => statSync(join(folder, name)).isFile());

test('a class gets standings and a site, and only what is new is played', async () => {
  const cwd = classOf({
    'keen.js': dithering(0),
    'copy.js': dithering(0),
    '慢 (1).js': dithering(70),
    'idle.js': dithering(100),
  });
  const command = 'class --map duel.yaml --seeds 1..2 -o site';
  const first = await play(cwd, `${command} -j 1`);
  expect(first).toMatchObject({ matches: 24, played: 24, rejected: [], seeds: '1..2', sandbox: true });
  expect(JSON.parse(readText(cwd, 'site/results.json'))).toEqual(first);
  expect(first.standings.map(({ name, rank }) => `${rank} ${name}`)).toEqual([
    '1 copy',
    '1 keen',
    '3 慢 (1)',
    '4 idle',
  ]);
  expect(first.standings[0]).toEqual({ ...first.standings[1], name: 'copy', tiedWithNext: true });
  expect(first.standings[3]).toMatchObject({ matches: 12, wins: 0, losses: 12 });

  const { salt } = JSON.parse(readText(cwd, 'site.journal').split('\n')[0]);
  for (const name of filesIn(join(cwd, 'site')))
    for (const secret of [salt, cwd, 'view.dice.below(100)'])
      expect(readText(cwd, `site/${name}`).includes(secret), name).toBe(false);
  expect(await play(cwd, command)).toEqual({ ...first, played: 0 });

  writeFileSync(join(cwd, 'class/late.js'), dithering(30));
  expect(await play(cwd, command)).toMatchObject({ matches: 40, played: 16 });
  appendFileSync(join(cwd, 'class/keen.js'), '// Handed in again.');
  const last = await play(cwd, `${command} -j 1`);
  expect(last).toMatchObject({ matches: 40, played: 16 });
  const kept = last.matchList.flatMap(({ replay }) => replay ?? []);
  expect(
    readdirSync(join(cwd, 'site/replays'))
      .map((name) => `replays/${name}`)
      .sort(),
  ).toEqual(kept.sort());
  expect(await play(cwd, `${command}-2 -j 3 --salt ${salt}`)).toEqual({ ...last, played: 40 });

  const { id, seats, rounds } = last.matchList.find(({ replay }) => !replay);
  await play(cwd, `${command} --replay ${id} --sources`);
  expect(
    filesIn(join(cwd, 'site')).some((name) => readText(cwd, `site/${name}`).includes('view.dice.below(100)')),
  ).toBe(true);
  expect((await play(cwd, command)).matchList.find((match) => match.id === id)).toMatchObject({
    replay: `replays/${id}.rpl`,
    rounds,
  });
  const files = seats.flatMap(({ entrant }) => ['--strategy', `${entrant.replace(/[()]/g, '_')}=class/${entrant}.js`]);
  expect(await arena(['verify', `site/replays/${id}.rpl`, ...files], { cwd })).toMatchObject({ status: 0 });
});

test('nothing that a bot does stops the tournament', async () => {
  const cwd = classOf({
    'good.js': bot(),
    'throws.js': bot('if (view.round === 2) view.nothing.here;').replace('decide', "abilities: ['bolt'], decide"),
    'spins.js': bot('for (;;);'),
    'syntax.ts': 'export default { secret +',
    'stuck.js': `[].includes.call({ length: 2 ** 50 }, 1); ${bot()}`,
    'wide.js': Buffer.from(`\ufeff${bot()}`, 'utf16le'),
    'empty.js': '',
    'copies.js': "export { default } from './good.js';",
    'reaches/bot.js': "export { default } from '../good.js';",
  });
  const results = await play(
    cwd,
    `${join(cwd, 'class')} --map duel.yaml --seeds 1 --fuel 20000 --hang-timeout 0.4 -o site`,
  );
  expect(results.rejected).toEqual([
    { name: 'copies', message: expect.stringMatching(/^copies\.js:1: .* must be a single file/) },
    { name: 'empty', message: 'empty.js: It has no default export.' },
    { name: 'reaches', message: expect.stringContaining("outside the bot's folder") },
    { name: 'stuck', message: 'stuck.js did not finish loading. It ran for more than 0.4 s.' },
    { name: 'syntax', message: expect.stringMatching(/^syntax\.ts:1: [^\n]*$/) },
    { name: 'wide', message: 'wide.js: It is not UTF-8 text. Save it as UTF-8.' },
  ]);
  expect(named(results.standings, 'spins')).toMatchObject({ forfeits: 4, losses: 4 });
  expect(named(results.entrants, 'spins')).toMatchObject({
    forfeits: [{ cause: 'fuel', moment: moment(3) }],
    fuel: { peakPercent: 100 },
  });
  expect(named(results.entrants, 'throws')).toMatchObject({
    errors: [{ reason: 'error', source: 'throws.js:5', count: 4, matches: 4, moment: moment(2) }],
    withheldAbilities: ['bolt'],
  });
});

test('a bot that takes its thread with it forfeits, and gets a replay of that', async () => {
  const cwd = classOf({ 'stalls.js': bot('[].includes.call({ length: 2 ** 50 }, 1);') });
  const { standings, entrants } = await play(cwd, 'class pawn --map duel.yaml --seeds 1 --round-time 0.2 -o site');
  expect(standings[1]).toMatchObject({ name: 'stalls', forfeits: 2, losses: 2 });
  expect(entrants[1]).toMatchObject({ forfeits: [{ cause: 'hang', moment: moment(1) }], errors: [] });
});

test('with more seats, tables rotate and stay when an entrant joins', async () => {
  const cwd = classOf({});
  const options = '--map trio.yaml --seeds 1';
  const two = await play(cwd, `soldier tracker ${options}`);
  expect(two.matchList.map(({ seats }) => seats.findIndex(({ entrant }) => entrant === null)).sort()).toEqual([
    0, 1, 2,
  ]);
  const four = await play(cwd, `soldier tracker pawn blinker ${options}`);
  const five = await play(cwd, `soldier tracker pawn blinker thief ${options}`);
  expect(five).toMatchObject({ matches: four.matches + 6, played: 6 });
  expect(five.crossTable.flat().filter((score) => score === null)).toHaveLength(5);
  for (const { matches, wins, draws, losses } of five.standings) expect(wins + draws + losses).toBe(2 * matches);
});

test('trusted bots have Node and no fuel, and after a kill only the rest is played', async () => {
  const cwd = classOf({ 'gated.js': GATED, 'copies.js': "export { default } from './gated.js';" });
  const command = 'class soldier --trusted --map duel.yaml --hang-timeout 0 --round-time 0 -j 1';
  writeFileSync(join(cwd, 'gate'), '');
  const running = startArena(`tournament ${command} --seeds 1..15`, { cwd });
  await until(() => startedIn(cwd) > 20);
  running.child.kill('SIGKILL');
  await running.finished;
  rmSync(join(cwd, 'gate'));
  const resumed = await play(cwd, `${command} --seeds 1..15`);
  expect(resumed).toMatchObject({ matches: 30, sandbox: false, rejected: [{ name: 'copies' }] });
  expect(resumed.played).toBeLessThan(30);
  // One finished match is played again, as a check.
  expect(startedIn(cwd)).toBe(22 + resumed.played);

  writeFileSync(join(cwd, 'class/rejects.js'), fighter('Promise.reject(new Error("lost"));'));
  const { standings, entrants } = await play(cwd, `${command} --seeds 1`);
  expect(named(standings, 'rejects')).toMatchObject({ forfeits: 4, losses: 4 });
  expect(named(entrants, 'gated').fuel).toBeUndefined();
});

test('a trusted bot whose data file has changed plays again, and the others do not', async () => {
  const reading = fighter("if (readFileSync('mood', 'utf8') === 'lazy') return { type: 'idle' };");
  const cwd = classOf({ 'moody.js': `import { readFileSync } from 'node:fs';\n${reading.replace(/^import.*/m, '')}` });
  const command = 'class soldier tracker --trusted --map duel.yaml --seeds 1 --salt s';
  writeFileSync(join(cwd, 'mood'), 'keen');
  expect(await play(cwd, `${command} -o site`)).toMatchObject({ played: 6 });
  expect(await play(cwd, `${command} -o site`)).toMatchObject({ played: 0 });

  writeFileSync(join(cwd, 'mood'), 'lazy');
  const { stdout, stderr } = await arena(`tournament ${command} -o site --json`, { cwd });
  expect(stderr).toContain('Playing the matches of moody again.');
  const fresh = await play(cwd, `${command} -o fresh`);
  expect(JSON.parse(stdout)).toEqual({ ...fresh, played: 4 });
  expect(named(fresh.standings, 'moody').losses).toBe(4);
  for (const name of filesIn(join(cwd, 'fresh/replays')))
    expect(readBytes(cwd, `site/replays/${name}`)).toEqual(readBytes(cwd, `fresh/replays/${name}`));
});

test('--sprt stops at its verdict, whatever the jobs', async () => {
  const cwd = classOf({ 'new.js': dithering(0), 'old.js': dithering(60) });
  const options = '--map duel.yaml --sprt 0,200 --salt s';
  const better = await play(cwd, `class/new.js class/old.js ${options} -j 1`);
  expect(better.sprt).toMatchObject({ verdict: 'better', first: 'new', pairs: better.matches / 2 });
  expect(await play(cwd, `class/new.js class/old.js ${options} -j 2 --journal other`)).toEqual(better);
  expect((await play(cwd, `class/old.js class/new.js ${options}`)).sprt.verdict).toBe('not-better');
  expect((await play(cwd, `class/new.js class/old.js ${options} --seeds 1`)).sprt.verdict).toBe('undecided');
});

test('record and batch play the generated maps of a tournament, and neither side is favoured', async () => {
  const cwd = folderWith();
  const { matchList } = await play(cwd, 'soldier tracker --seeds 7 -o site');
  await arena('record --generated --seed 7 -o seven.rpl', { cwd });
  const mapOf = async (file) => (await openReplay(readBytes(cwd, file))).scenario.map;
  expect(await mapOf(`site/${matchList[0].replay}`)).toEqual(await mapOf('seven.rpl'));

  const { name, teams, watch } = await batchJson('--generated --seeds 1..200', cwd);
  expect(name).toBe('Generated maps');
  expect(Math.abs(teams[0].wins - teams[1].wins)).toBeLessThan(2.5 * Math.sqrt(200));
  expect((await recordByCommand(watch[0].command, cwd)).rounds).toBe(watch[0].rounds);

  const kept = '--generated --seeds 7..8 --use 0=tracker --swap --keep kept';
  await batchJson(kept, cwd);
  expect((await batchJson(kept, cwd)).kept).toBe(4);
  expect(await mapOf('kept/seed-7-swapped.rpl')).toEqual(await mapOf('seven.rpl'));
});

test.each([
  ['soldier', 'A tournament needs two entrants, and this one has 1.'],
  ['soldier class', 'only 1 loaded.\n  bad: '],
  ['soldier tracker -o class', "--output class: It holds files that are not a tournament's, such as bad.js."],
  ['soldier tracker -o site --journal site/j', 'It holds the salt'],
  ['soldier tracker --journal duel.yaml', "duel.yaml is not a tournament's journal."],
  ['soldier tracker thief --sprt 0,50', 'It compares two entrants, not 3.'],
  ['soldier tracker --sprt 50,0', 'the lower first'],
  ['soldier tracker --map 99', 'There is no save 99.'],
  ['soldier tracker --map nothing.yaml', '--map nothing.yaml: Expected a scenario file'],
  ['soldier tracker --sources', 'Add -o FOLDER.'],
  ['soldier tracker -o site --replay m1', '--replay m1: No match of this tournament has that id.'],
  ['soldier tracker thief chaos pawn blinker --seeds 1..900000000', 'past the limit of 200,000. Use fewer --seeds'],
])('tournament %s is refused', async (args, message) => {
  const cwd = classOf({ 'bad.js': '' });
  const { status, stderr } = await arena(`tournament ${args}`, { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect([readText(cwd, 'duel.yaml'), existsSync(join(cwd, 'site/index.html'))]).toEqual([DUEL, false]);
});

test('a cap is offered where all pairs are too many, and then holds', async () => {
  const cwd = classOf(Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`${index}.js`, ''])));
  expect((await arena('tournament class', { cwd })).stderr).toContain(
    "All pairs make 358,800 matches, past the limit of 200,000. To cap each entrant's opponents, add --opponents 16.",
  );
  const capped = await play(cwd, 'soldier tracker thief chaos pawn blinker --map duel.yaml --seeds 1..2 --opponents 2');
  expect(capped).toMatchObject({ opponents: 2, matches: 24 });
  for (const row of capped.crossTable) expect(row.filter(Boolean)).toHaveLength(2);
});

test('an abort keeps the finished matches for the next call', async () => {
  const cwd = classOf({});
  const options = { maps: [join(cwd, 'duel.yaml')], seeds: '1..20', journal: join(cwd, 'journal'), jobs: 1 };
  const controller = new AbortController();
  const onProgress = ({ finished }) => finished > 0 && controller.abort();
  await expect(tournament(['soldier', 'pawn'], { ...options, onProgress, signal: controller.signal })).rejects.toThrow(
    'aborted',
  );
  expect(await tournament(['soldier', 'pawn'], options)).toMatchObject({ matches: 40, played: 39 });
});

describe.skipIf(skipRedisTests)('on a real Redis', () => {
  const optionsIn = (cwd, name) => ({
    maps: [join(cwd, 'duel.yaml'), 'generated'],
    seeds: '1',
    rounds: 20,
    salt: 's',
    output: join(cwd, name),
    jobs: 1,
  });

  test('a sandboxed worker needs no files, and any other is sent no code', async () => {
    const cwd = classOf({
      'a.js': dithering(0),
      'b/bot.js': "export { default } from './c.js';",
      'b/c.js': dithering(50),
      ...(!skipJailTests && !skipPythonTests && { 'p.py': PYTHON }),
    });
    const redis = await startRedis();
    const monitor = await redis.client.monitor();
    const reads: string[] = [];
    monitor.on('monitor', (_time, [command, key]) => command === 'get' && reads.push(key));
    const bare = await startWorker(redis.url);
    const queued = tournament([join(cwd, 'class')], {
      ...optionsIn(cwd, 'queued'),
      redis: redis.url,
      redisTimers: { ...redisTimers, refusalGrace: 60_000 },
    });
    await until(() => bare.hasSaid(/Start the worker with --sandbox/) && reads.length > 0);
    expect(reads.filter((key) => !key.endsWith(':plan'))).toEqual([]);
    monitor.disconnect();
    await bare.stop();

    await startWorker(redis.url, { sandbox: true });
    const results = await queued;
    expect(results).toEqual(await tournament([join(cwd, 'class')], optionsIn(cwd, 'here')));
    for (const name of readdirSync(join(cwd, 'here/replays')))
      expect(readBytes(cwd, `queued/replays/${name}`)).toEqual(readBytes(cwd, `here/replays/${name}`));
    await until(async () => (await redis.client.dbsize()) === 0);
  });

  test('trusted bots never travel, so a worker brings its own', async () => {
    const cwd = classOf({ 'a.js': dithering(0) });
    const redis = await startRedis();
    const options = { ...optionsIn(cwd, 'site'), trusted: true, redis: redis.url, redisTimers };
    const sandboxed = await startWorker(redis.url, { sandbox: true });
    await expect(tournament([join(cwd, 'class'), 'soldier'], options)).rejects.toThrow('Every worker refused');
    await sandboxed.stop();
    await startWorker(redis.url, { strategies: [join(cwd, 'class/a.js')] });
    const patient = { ...redisTimers, refusalGrace: 60_000 };
    expect(await tournament([join(cwd, 'class'), 'soldier'], { ...options, redisTimers: patient })).toMatchObject({
      played: 4,
    });
  });
});
