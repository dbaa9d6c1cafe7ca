import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batchJson, DUEL, duel, fighter, readText, recordByCommand } from '../support/batches.ts';
import { arena, folderWith, ROOT } from '../support/cli.ts';

test("doubling one side's attack shows a clear winner", async () => {
  const doubled = '--set units.0.atk=50 --set units.1.atk=50 --set units.2.atk=200';
  const { stdout, stderr } = await arena(`batch --save 5 --seeds 1..20 ${doubled}`);
  expect(stdout).toMatch(/0 West +20 +100.0% +83.9% to 100.0%/);
  expect(stdout).toContain('West is the clear winner');
  expect(stderr).toBe('');
});

test('4 to 0 between equal teams is no verdict', async () => {
  const { stdout } = await arena(
    'batch test/cases/mirror.yaml --seeds 13..16 --jobs 1 --journal ' + join(folderWith(), 'j'),
    { cwd: ROOT },
  );
  expect(stdout).toMatch(/ 4 +100.0%[^]*No clear winner.*\n.*\(95%: 0.0 to \+100.0\)/);
});

test('the headline says when most matches hit the round limit, or all seeds played the same match', async () => {
  const headline = async (flags: string) =>
    (await arena(`batch ${flags} --seeds 1..8 --jobs 1`, { cwd: duel() })).stdout.split('\n\n')[2].split('\n')[0];
  expect(await headline('--save 5 --rounds 20')).toBe('No team won a match. 8 of 8 matches hit the round limit.');
  const lopsided = 'duel.yaml --strategy sleeper.js --use 1=sleeper';
  expect(await headline(lopsided)).toMatch(/^(Red|Blue) won. All seeds played the same match.$/);
  expect(await headline(`${lopsided} --rotate`)).toMatch(/All seeds played the same match, apart from the rotation.$/);
  expect(await headline(`${lopsided} --sweep units.0.hp=1,900`)).toMatch(/the same match in each variant.$/);
  expect(await headline('duel.yaml')).not.toMatch(/same match|limit/);
});

test('--compare calls a better bot better, a worse one worse, and lists the seeds that flipped', async () => {
  const cwd = duel();
  const compare = (pair: string) => batchJson(`duel.yaml --seeds 1..40 --compare ${pair} --team Red`, cwd);
  const [better, worse] = [await compare('sleeper.js,fighter.js'), await compare('fighter.js,sleeper.js')];
  const [comparison] = better.comparisons;
  expect(comparison).toMatchObject({ old: 'sleeper', new: 'fighter', team: 0, verdict: 'better', lost: [] });
  expect(comparison.low).toBeGreaterThan(0);
  expect(comparison.gained).toHaveLength(better.variants[1].teams[0].wins);
  expect(worse.comparisons[0]).toMatchObject({ verdict: 'worse', gained: [], lost: comparison.gained });
});

test('--compare calls an identical bot no different, even under the same file name', async () => {
  const cwd = duel({ 'v2/fighter.js': fighter() });
  const { stdout } = await arena('batch duel.yaml --compare fighter.js,v2/fighter.js --team 0', { cwd });
  expect(stdout).toContain('new is no different from old for Red.\nOn each of 100 seeds');
});

test('a team that is named after each compared strategy in turn goes by its number', async () => {
  const cwd = duel({ 'duel.yaml': DUEL.replace('Red', 'Pawn') });
  const { teams, variants } = await batchJson('duel.yaml --seeds 1 --compare pawn,sleeper.js --team 0', cwd);
  expect(variants.map((variant) => variant.teams[0].name)).toEqual(['Pawn', 'sleeper']);
  expect(teams.map(({ name }) => name)).toEqual([undefined, 'Blue']);
});

test('--sweep plays a grid on the same seeds, and tells a real change from noise', async () => {
  const { matches, variants } = await batchJson(
    'duel.yaml --seeds 1..30 --sweep units.0.atk=25,200 --sweep name=a,b',
    duel(),
  );
  expect(matches).toBe(120);
  expect(variants.map(({ label, change }) => [label, change?.verdict])).toEqual([
    ['units.0.atk=25 name=a', undefined],
    ['units.0.atk=25 name=b', 'no-difference'],
    ['units.0.atk=200 name=a', 'better'],
    ['units.0.atk=200 name=b', 'better'],
  ]);
  expect(variants[1].teams).toEqual(variants[0].teams);
});

test('--rotate keeps a good place from passing for a good team', async () => {
  const spring = `{ map: { rows: ["+."] }, rules: { springHeal: 50 }, units: [{ at: [0, 0] }, { at: [1, 0], team: 1 }] }`;
  const cwd = folderWith({ 'spring.yaml': spring });
  const winsOf = async (flags: string) => (await batchJson(`spring.yaml ${flags}`, cwd)).teams.map(({ wins }) => wins);
  expect([await winsOf('--seeds 1..20'), await winsOf('--seeds 1..20 --rotate')]).toEqual([
    [20, 0],
    [10, 10],
  ]);
});

test('a match recorded by its printed command has the same final hash', async () => {
  const cwd = folderWith({ "it's.js": fighter('view.dice.random();') });
  const flags =
    '--save 9 --seeds 1..4 --rotate --rounds 40 --use 1=chaos --set units.0.hp=70 --sweep units.2.at=[1,1],[2,9]';
  const { watch } = await batchJson(`${flags} --compare tracker,mine=it's.js --team 0`, cwd);
  const ofEachVariant = [...new Map(watch.map((match) => [match.variant, match])).values()];
  expect(new Set(ofEachVariant.map(({ variant }) => variant % 2)).size).toBe(2);
  for (const { command, hash, rounds, winner } of ofEachVariant) {
    expect(await recordByCommand(command, cwd)).toMatchObject({ hash, rounds, winner });
  }
});

test('it says why a strategy loses, with the figures of info --units', async () => {
  const cwd = duel();
  const { teams } = await batchJson('duel.yaml --seeds 1 --strategy sleeper.js --use 0=sleeper --keep kept', cwd);
  const [unit] = JSON.parse((await arena('info kept/seed-1.rpl --units --json', { cwd })).stdout).units;
  expect(teams[0].meanPlace).toBe(2);
  expect(teams[0].strategies).toEqual([
    {
      strategy: 'sleeper',
      units: 1,
      turns: unit.turns,
      meanRoundsSurvived: unit.roundsSurvived,
      meanDamageDealt: 0,
      meanDamageTaken: 36,
      meanHealing: 0,
      meanCrystals: 0,
      killedBy: [{ team: 1, units: 1 }],
      idle: { asleep: unit.idle.asleep },
      failed: {},
      whys: { asleep: unit.turns },
    },
  ]);
});

test("a strategy's healing, crystals and whys are those of its events", async () => {
  const cwd = folderWith();
  const { teams } = await batchJson('--save 10 --seeds 3 --rounds 120 --jobs 1 --keep k', cwd);
  await arena('export k/seed-3.rpl -o e.jsonl', { cwd });
  const events = readText(cwd, 'e.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const teamOf = new Map(events.filter(({ type }) => type === 'spawn').map(({ unit, team }) => [unit, team]));
  const expected = teams.map(({ team }) => {
    const own = events.filter(({ unit }) => teamOf.get(unit) === team);
    const stated = own.filter(({ why }) => why && why !== 'forest' && why !== 'unstated');
    return {
      meanHealing: own.reduce((sum, { type, amount }) => sum + (type === 'heal' ? amount : 0), 0),
      meanCrystals: own.filter(({ type }) => type === 'pickup').length,
      whys: Object.fromEntries(stated.map(({ why }) => [why, stated.filter((each) => each.why === why).length])),
    };
  });
  expect(teams.map(({ strategies }) => strategies[0])).toMatchObject(expected);
  for (const figure of ['meanHealing', 'meanCrystals']) expect(expected.some((each) => each[figure] > 0)).toBe(true);
});

test('--compare shows a gain in finishing place where the wins show none', async () => {
  // A giant always wins. It deals with the nearer of the others first, so the one that flees comes second.
  const hunt = `{ map: { width: 15, height: 1 }, units: [{ at: [7, 0] },
    { at: [10, 0], team: 1, hp: 999, atk: 999, strategy: late }, { at: [14, 0], team: 2, strategy: sleeper }] }`;
  const runner = `export default { decide: ({ self }) => self.x > 0 ? { type: 'move', to: { x: self.x - 1, y: 0 } } : { type: 'idle' } };`;
  const cwd = duel({
    'hunt.yaml': hunt,
    'runner.js': runner,
    'late.js': fighter(`if (view.round < 6) return { type: 'idle' };`).replace(
      'view.enemies()',
      'Array.of(view.nearestEnemy())',
    ),
  });
  const flags = 'hunt.yaml --strategy late.js --compare sleeper.js,runner.js --team 0 --seeds 1..8 --jobs 1';
  expect((await batchJson(flags, cwd)).comparisons[0]).toMatchObject({
    verdict: 'no-difference',
    place: { old: 3, new: 2, difference: -1, verdict: 'better' },
  });
  expect((await arena(`batch ${flags}`, { cwd })).stdout).toContain('from 3.00 to 2.00, by -1.00');
});

test('it names the shortest, the longest, the closest, upsets and errors', async () => {
  const cwd = duel({ 'shaky.js': fighter(`if (view.dice.random() < 0.3) throw new Error('slipped');`) });
  const { watch, rounds, withMistakes } = await batchJson('duel.yaml --strategy shaky.js --use 0=shaky', cwd);
  const first = (reason: string) => watch.find((match) => match.reason === reason);
  expect([first('shortest').rounds, first('longest').rounds]).toEqual([rounds.min, rounds.max]);
  expect(first('closest').note).toContain('won with 12 hp left');
  expect(first('upset').winner).toBe(0);
  expect(first('error').note).toMatch(/shaky.js:\d+ failed in round \d+: Error: slipped/);
  expect(withMistakes).toBeGreaterThan(50);
});
