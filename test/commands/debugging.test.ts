import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { arena, folderWith } from '../support/cli.ts';
import { play } from '../support/matches.ts';

let fight;

beforeAll(async () => {
  fight = await play(5);
});

function withFight(files = {}) {
  const cwd = folderWith({ 'fight.rpl': fight.bytes, ...files });
  const run = (args) => arena(args, { cwd });
  const json = async (args) => JSON.parse((await run(`${args} --json`)).stdout);
  const eventsIn = async (file) =>
    (await run(`export ${file} -o -`)).stdout
      .trim()
      .split('\n')
      .slice(1, -1)
      .map((line) => JSON.parse(line));
  return { cwd, run, json, eventsIn, read: (name) => readFileSync(join(cwd, name)) };
}

describe('find', () => {
  const DEATHS = '--where type=="death"';
  const deaths = () => fight.events.filter(({ type }) => type === 'death');

  test('prints the matching events, or a link for each', async () => {
    const { run, json } = withFight();
    expect(await json(`find fight.rpl ${DEATHS}`)).toEqual(deaths());
    const links = (await run(`find fight.rpl ${DEATHS} --limit 3`)).stdout.match(/^\S+/gm);
    expect(links).toEqual(
      deaths()
        .slice(0, 3)
        .map(({ round, unit }) => `fight.rpl#round=${round}&unit=${unit}`),
    );
  });

  test('counts the matching events, in all or by a field', async () => {
    const { run, json } = withFight({ 'b.rpl': fight.bytes });
    const count = deaths().length;
    expect((await run(`find fight.rpl ${DEATHS} --count`)).stdout).toBe(`${count}\n`);
    expect(await run('find fight.rpl --where damage>9999 --count')).toMatchObject({ status: 1, stdout: '0\n' });
    expect(await json(`find . ${DEATHS} --by file`)).toEqual({
      count: 2 * count,
      by: 'file',
      groups: ['b.rpl', 'fight.rpl'].map((value) => ({ value, count })),
    });
    const byWhy = new Map();
    for (const { round, why = null } of fight.events) if (round === 40) byWhy.set(why, (byWhy.get(why) ?? 0) + 1);
    const { groups } = await json('find fight.rpl --where round==40 --by why');
    expect(groups).toEqual([...byWhy].map(([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count));
    expect((await run('find fight.rpl --where round==40 --by why')).stdout).toMatch(
      /^why +Count +Share\n[^]*\(none\) +\d+ +[\d.]+%/,
    );
    const stuck = await json('find fight.rpl --where type=="fail" --from 40 --to 40 --by stuck');
    const [{ value, count: most }] = stuck.groups;
    const sameStuck = [
      'find',
      'fight.rpl',
      '--where',
      `type == "fail" and round == 40 and stuck == ${value}`,
      '--count',
    ];
    expect([value > 0, (await run(sameStuck)).stdout]).toEqual([true, `${most}\n`]);
    expect((await run(`find fight.rpl ${DEATHS} --by taem`)).stderr).toMatch(/--by taem: .*Did you mean "team"/);
  });

  test('groups by a traced value, and never takes a dropped trace for a missing value', async () => {
    const bot = `export default { decide(view) { view.trace.value('mood', 1 / (view.round - 1)); return { type: 'idle' }; } };`;
    const { run, json } = withFight({ 'bot.js': bot });
    const record = 'record --save 9 --rounds 2 --strategy bot.js --use 0=bot';
    await run(`${record} -o full.rpl`);
    await run(`${record} --trace basic -o basic.rpl`);
    const search = '--where strategy=="bot" --from 1 --by mood';
    expect((await json(`find full.rpl ${search}`)).groups).toEqual([
      { value: 'Infinity', count: 1 },
      { value: 1, count: 1 },
    ]);
    expect(await run(`find basic.rpl ${search}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('could not be tested'),
    });
  });

  test('names the file when there are many, and goes on past a bad one', async () => {
    const { run } = withFight({ 'a.rpl': 'No replay.', 'b.rpl': fight.bytes });
    const { status, stdout } = await run('find . --where type=="round" --from 7 --to 7 --json');
    expect(JSON.parse(stdout)).toMatchObject([
      { file: 'b.rpl', round: 7 },
      { file: 'fight.rpl', round: 7 },
    ]);
    expect(status).toBe(2);
  });

  test('exits 1 with no match, and 2 for a wrong name', async () => {
    const { run } = withFight();
    expect(await run('find fight.rpl --where damage>9999 --json')).toMatchObject({ status: 1, stdout: '[]\n' });
    const wrong = await run('find fight.rpl --where dammage>9');
    expect(wrong).toMatchObject({ status: 2, stderr: expect.stringMatching(/column 1.*"damage"/) });
  });

  test.each(['find fight.rpl --where', 'verify fight.rpl --never'])(
    '%s without quotes asks for them',
    async (words) => {
      const { stderr } = await withFight().run(`${words} why == approach`);
      expect(stderr).toContain('Put the whole condition in quotes');
    },
  );
});

test('diff traces one hit point of a fork, and shows both decisions', async () => {
  const { run, json } = withFight();
  expect((await run('fork fight.rpl --round 40 --set unit.7.hp=49 -o fork.rpl')).stdout).toContain('hp 50 → 49');
  expect(await json('diff fight.rpl fork.rpl')).toMatchObject({
    same: false,
    round: 41,
    difference: { unit: 7, field: 'hp', a: 50, b: 49 },
  });
  await run('fork fight.rpl --round 40 --seed other -o seed.rpl');
  expect(await run('diff fight.rpl seed.rpl')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Why +│ +Why/),
  });
  expect(await run('diff fight.rpl fight.rpl')).toMatchObject({ status: 0 });
});

test('a fork that is refused leaves no file', async () => {
  const { cwd, run } = withFight();
  const taken = await run('fork fight.rpl --round 0 --set unit.7.at=0,0 -o fork.rpl');
  expect(taken).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot go to [0, 0]') });
  expect(readdirSync(cwd)).toEqual(['fight.rpl']);
});

test("a clip's events equal that range of its source's", async () => {
  const { run, eventsIn } = withFight();
  await run('clip fight.rpl --from 60 --to 70 -o clip.rpl');
  expect(await eventsIn('clip.rpl')).toEqual(fight.events.filter(({ round }) => round >= 60 && round <= 70));
  expect((await run('fork clip.rpl --round 60 --rounds 61 -o fork.rpl')).stdout).toContain(
    'The clip ends with round 70',
  );
  expect((await run('clip clip.rpl --from 80 -o none.rpl')).stderr).toContain('holds rounds 60 to 70');
  expect((await run('clip fight.rpl --from 9 --to 8 -o none.rpl')).status).toBe(2);
});

test('repair keeps the intact rounds, and says what is lost', async () => {
  const harmless = (team) => ({ rect: { from: [team * 6, 0], to: [team * 6 + 2, 4] }, team, atk: 0 });
  const long = await play({ map: { width: 9, height: 5 }, units: [harmless(0), harmless(1)] }, { rounds: 600 });
  const { run, json, eventsIn } = withFight({
    'flipped.rpl': long.bytes.map((byte, index) => (index === long.bytes.length >> 1 ? ~byte : byte)),
    'whole.rpl': long.bytes,
    'cut.rpl.part': long.bytes.subarray(0, Math.floor(long.bytes.length * 0.6)),
  });
  const { lost } = await json('repair flipped.rpl -o mended.rpl');
  expect(lost).toHaveLength(1);
  const isKept = ({ round }) => round < lost[0].from || round > lost[0].to;
  expect(await json('find mended.rpl --where type=="round"')).toEqual(
    long.events.filter((event) => event.type === 'round' && isKept(event)),
  );
  const compared = await run('diff flipped.rpl whole.rpl');
  expect(compared).toMatchObject({ status: 1, stdout: expect.stringContaining('The same turns') });
  expect(compared.stderr).toContain(`flipped.rpl has lost rounds ${lost[0].from} to ${lost[0].to}`);
  expect((await run('report flipped.rpl --round 600 -o bug.zip')).stdout).toContain('**Damage:**');
  const { lostAfter } = await json('repair cut.rpl.part -o cut.rpl');
  expect((await eventsIn('cut.rpl')).at(-1)).toEqual(long.events.findLast(({ round }) => round === lostAfter));
  expect(await run('verify mended.rpl cut.rpl')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('It has lost'),
  });
});

describe('shrink', () => {
  test("replaces its own scenario file, but never the user's", async () => {
    const { cwd, run, read } = withFight();
    const shrink = () => run('shrink fight.rpl --where stuck>=5 --budget 1 -o small.rpl');
    expect([(await shrink()).status, (await shrink()).status]).toEqual([0, 0]);
    writeFileSync(join(cwd, 'small.yaml'), 'name: Mine');
    expect((await shrink()).status).toBe(2);
    expect(String(read('small.yaml'))).toBe('name: Mine');
  });

  test('names a unit that dies in the last round', async () => {
    const { stdout } = await withFight().run('shrink fight.rpl --where type=="death" --budget 0 -o small.rpl');
    expect(stdout).toMatch(/Round \d+: \S #\d+ was killed by \S #\d+/);
  });

  test('writes nothing when the condition never holds', async () => {
    const { cwd, run } = withFight();
    expect((await run('shrink fight.rpl --where damage>9999 -o small.rpl')).status).toBe(1);
    expect(readdirSync(cwd)).toEqual(['fight.rpl']);
  });
});

test.each(['fork --round 3', 'clip --to 3', 'repair', 'shrink --where stuck>=5'])(
  '%s leaves its input alone when -o names it, and writes no replay under a picture’s name',
  async (command) => {
    const { run, read } = withFight();
    expect((await run(`${command} fight.rpl -o ./fight.rpl`)).status).toBe(2);
    expect(read('fight.rpl').equals(fight.bytes)).toBe(true);
    expect(await run(`${command} fight.rpl -o out.gif`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('arena export'),
    });
  },
);

test('escape codes in a replay stay text in the terminal', async () => {
  const code = '\u001b[2J';
  const scenario = (hp) => ({
    name: code,
    map: { width: 4, height: 1 },
    teams: [{ name: code }],
    units: [
      { at: [0, 0], name: code },
      { at: [3, 0], team: 1, name: code, hp },
    ],
  });
  const [a, b] = [await play(scenario(10), { seed: code }), await play(scenario(90))];
  const { run } = withFight({ 'a.rpl': a.bytes, 'b.rpl': b.bytes });
  for (const command of [
    'diff a.rpl b.rpl',
    'find a.rpl --where round>0',
    'fork a.rpl --round 0 --set unit.0.hp=5 -o c.rpl',
    'shrink a.rpl --where damage>0 -o d.rpl',
  ]) {
    const { stdout, stderr } = await run(command);
    expect(stdout).toContain(String.raw`\u001b[2J`);
    expect(stdout + stderr).not.toContain(code);
  }
});
