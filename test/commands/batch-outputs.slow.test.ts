import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { batchJson, duel, fighter, readText } from '../support/batches.ts';
import { sharedBrowser, skipBrowserTests } from '../support/shared-browser.ts';
import { arena, CLI, folderWith, start } from '../support/cli.ts';

test("--keep replaces only its own replays: never its input, another batch's, or a user's file", async () => {
  const cwd = duel();
  const keep = (flags: string) => arena(`batch ${flags} --keep kk --jobs 1`, { cwd });
  const own = 'duel.yaml --rotate --strategy fighter.js --use 0=fighter';
  expect((await keep(`${own} --seeds 3`)).status).toBe(0);
  const replay = readFileSync(join(cwd, 'kk/seed-3.rpl'));
  const expectRefusal = async (flags: string, message: string) =>
    expect(await keep(flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  await expectRefusal('kk/seed-3.rpl --strategy fighter.js --seeds 3 --set units.0.hp=1', 'is also an input');
  for (const other of ['--seeds 3 --set units.0.hp=1', '--seeds 4 --rounds 9', '--seeds 3 --sweep name=Duel,b'])
    await expectRefusal(`${own} ${other}`, "not this batch's replays");
  await expectRefusal('duel.yaml --rotate --strategy fighter=sleeper.js --use 0=fighter --seeds 3', 'kk/seed-3.rpl');
  expect(await keep(`${own} --seeds 2..3`)).toMatchObject({ status: 0, stderr: '' });
  expect((await keep(`${own} --seeds 2..3 --where round>999`)).stderr).toContain('kk also holds 2 replays');
  writeFileSync(join(cwd, 'kk/seed-5.rpl'), 'notes');
  await expectRefusal(`${own} --seeds 5`, 'kk/seed-5.rpl');
  expect(readdirSync(join(cwd, 'kk'))).toEqual(['seed-2.rpl', 'seed-3.rpl', 'seed-5.rpl']);
  expect(readFileSync(join(cwd, 'kk/seed-3.rpl'))).toEqual(replay);
});

test('the files of results hold no absolute path, and the terminal keeps the paths as typed', async () => {
  const cwd = duel({ 'lost.js': fighter(`require('node:fs').readFileSync(process.cwd() + '/absent.txt');`) });
  const outputs = ['r.html', 'r.csv', 'r.json'].map((name) => join(cwd, name));
  const flags = `--seeds 1 --compare ${cwd}/lost.js,mine=${cwd}/fighter.js --team 0 --keep ${cwd}/kept --jobs 1`;
  const textsFrom = async (folder: string) => {
    const { stdout } = await arena(`batch ${cwd}/duel.yaml ${flags} -o ${outputs.join(' -o ')}`, { cwd: folder });
    expect(stdout).toContain(`arena record ${cwd}/duel.yaml --strategy ${cwd}/lost.js`);
    const texts = outputs.map((file) => readFileSync(file, 'utf8'));
    for (const text of texts) expect(text).not.toContain(cwd.slice(1));
    return texts;
  };
  await textsFrom('/');
  const [, csv, json] = await textsFrom(join(cwd, 'kept'));
  expect(csv).toContain(',seed-1-variant-1.rpl,arena record ../duel.yaml --strategy mine=../fighter.js');
  expect(JSON.parse(json).watch.at(-1).note).toContain('absent.txt');
});

test('1 job and 2 give the same files, with every seed once, and leave no journal', async () => {
  const outputs = ['r.csv', 'r.html', 'r.json'];
  const filesWith = async (jobs: number) => {
    const cwd = duel();
    const json = await batchJson(`duel.yaml --seeds 1..300,50..60 --jobs ${jobs} -o ${outputs.join(' -o ')}`, cwd);
    expect(JSON.parse(readText(cwd, 'r.json'))).toEqual(json);
    expect(readdirSync(cwd).filter((name) => name.startsWith('r.'))).toEqual(outputs);
    return outputs.map((name) => readText(cwd, name));
  };
  const [one, two] = [await filesWith(1), await filesWith(2)];
  expect(two).toEqual(one);
  const seeds = one[0]
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((row) => Number.parseInt(row));
  expect(seeds).toEqual(Array.from({ length: 300 }, (_, index) => index + 1));
});

test('on a terminal, all but the commands fits its width, and no word is lost', async () => {
  const batch = 'batch --save 5 --seeds 1..2 --sweep units.2.atk=80,120 --jobs 1';
  const { stdout: piped } = await arena(batch);
  const { columns } = process.stdout;
  onTestFinished(() => void (process.stdout.columns = columns));
  process.stdout.columns = 60;
  const { stdout: narrow } = await arena(batch);
  const tooLong = (text: string) => text.split('\n').filter((line) => line.length > 60 && !line.startsWith('  arena '));
  expect(tooLong(piped)).not.toEqual([]);
  expect(tooLong(narrow)).toEqual([]);
  expect(new Set(narrow.split(/\s+/))).toEqual(new Set(piped.split(/\s+/)));
});

test('--where keeps the replays that match, as record would write them', async () => {
  const cwd = duel();
  const where = ['--where', 'type == "death" and team == "Blue"'];
  const { stdout } = await arena(['batch', 'duel.yaml', '--seeds', '1..12', '--keep', 'kept', ...where, '--json'], {
    cwd,
  });
  const { kept, teams } = JSON.parse(stdout);
  const files = readdirSync(join(cwd, 'kept'));
  expect([kept, files.length]).toEqual([teams[0].wins, teams[0].wins]);
  await arena(`record duel.yaml --seed ${/\d+/.exec(files[0])![0]} -o again.rpl`, { cwd });
  expect(readFileSync(join(cwd, 'kept', files[0]))).toEqual(readFileSync(join(cwd, 'again.rpl')));
});

test('--where knows the values of traces, and reports a name that none had', async () => {
  const cwd = duel({ 'tracer.js': fighter(`view.trace.value('mood', 3);`) });
  const keep = (where: string) =>
    arena(`batch duel.yaml --seeds 1..3 --strategy tracer.js --use 0=tracer --keep k --where ${where}`, { cwd });
  expect(await keep('mood>2')).toMatchObject({ status: 0, stdout: expect.stringContaining('3 replays in k') });
  expect(await keep('moood>2')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^warning: .*"moood"[^]*Unknown name "moood".*mood/),
  });
  expect(await keep('trace.mood>2')).toMatchObject({ status: 0, stderr: '' });
});

test('--where tests the traced values of an army, which its replay leaves out', async () => {
  const army = `{ map: { width: 3, height: 33 }, rules: { maxRounds: 2 }, units: [
    { line: { from: [0, 0], to: [0, 32] }, team: 0, strategy: bot }, { at: [2, 0], team: 1, strategy: bot } ] }`;
  const bot = `export default { decide(view) { view.trace.value('switched', view.self.team === 0); return { type: 'idle' }; } };`;
  const cwd = folderWith({ 'army.yaml': army, 'bot.js': bot });
  const flags = 'army.yaml --seeds 1..2 --strategy bot.js --jobs 1 --keep k --where switched==true';
  expect((await batchJson(flags, cwd)).kept).toBe(2);
});

test('--where says when a turn traced more values than it could test', async () => {
  const cwd = duel({ 'busy.js': fighter(`for (let n = 0; n < 999; n++) view.trace.value('v' + n, n);`) });
  const flags = 'duel.yaml --seeds 1 --jobs 1 --strategy busy.js --use 0=busy --keep k --where trace.v998>0';
  expect((await arena(`batch ${flags}`, { cwd })).stderr).toContain('could not be tested on some turns of 1 match');
});

test.skipIf(skipBrowserTests)('the page loads nothing, fits a phone, and its commands copy whole', async () => {
  const cwd = duel();
  const { watch } = await batchJson('duel.yaml --seeds 1..9 --sweep units.0.atk=20,30 -o r.html', cwd);
  const browser = await sharedBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const [url, requests] = [pathToFileURL(join(cwd, 'r.html')).href, [] as string[]];
  await page.on('request', (request) => requests.push(request.url())).goto(url);
  await page.locator('code').first().click();
  expect(await page.evaluate('String(getSelection()).trim()')).toBe(watch[0].command);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
  expect([requests, await page.getByRole('img').count()]).toEqual([[url], 2]);
});

test.skipIf(skipBrowserTests)('on a phone no label is small and no figure is cut off', async () => {
  const cwd = duel();
  const sweep = 'duel.yaml --seeds 1..4 --jobs 1 --sweep units.0.atk=20,25,30,35';
  await batchJson(`${sweep} -o line.html`, cwd);
  await batchJson(`${sweep} --sweep units.0.hp=30,40,50,60,70,80 -o grid.html`, cwd);
  const browser = await sharedBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 720 } });
  for (const name of ['line.html', 'grid.html']) {
    await page.goto(pathToFileURL(join(cwd, name)).href);
    const boxes = await page
      .locator('svg text:visible, td:visible, .heat span')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    expect(boxes.length).toBeGreaterThan(30);
    expect(boxes.filter(({ left, right, height }) => left < 10 || right > 380 || height < 12)).toEqual([]);
  }
});

test('the page links to the kept replays from its own folder, and says how to watch one', async () => {
  const cwd = duel({ 'site/notes.txt': '' });
  const flags = 'batch duel.yaml --seeds 4..9 --keep k#1 -o site/r.html --json'.split(' ');
  const { kept } = JSON.parse(
    (await arena([...flags, '--where', 'type == "death" and team == "Blue"'], { cwd })).stdout,
  );
  const html = readText(cwd, 'site/r.html');
  const links = new Set([...html.matchAll(/href="(.*?)"/g)].map(([, href]) => href));
  const files = readdirSync(join(cwd, 'k#1'));
  expect(files).toHaveLength(kept);
  expect(links).toEqual(new Set(files.map((name) => `../k%231/${name}`)));
  expect(html.replace(/<[^>]*>/g, '')).toContain(`arena view &#39;k#1/${files[0]}&#39;`);
});

test("a scenario's text stays text in the page, the spreadsheet and the terminal", async () => {
  const hostile = {
    name: '<script>alert(1)</script>\u001b[2J',
    teams: ['<img src=x>', 'B'],
    map: { width: 2, height: 1 },
  };
  const cwd = folderWith({
    'h.json': JSON.stringify({ ...hostile, units: [{ at: [0, 0] }, { at: [1, 0], team: 1 }] }),
  });
  const { stdout, status } = await arena('batch h.json --seeds 1..3 --sweep units.0.name==1+1,@x -o r.html -o r.csv', {
    cwd,
  });
  expect(status).toBe(0);
  expect(stdout).not.toContain('\u001b');
  expect(readText(cwd, 'r.html')).not.toMatch(/<script|<img|https?:/);
  expect(readText(cwd, 'r.csv')).toMatch(/^1,0,'=1\+1,.*\n1,1,'@x,/m);
});

test('without --redis, no Redis client is loaded', async () => {
  const report = `data:text/javascript,import { createRequire } from 'node:module';
    process.on('exit', () => console.error(Object.keys(createRequire('/').cache).join()));`;
  const loadedBy = async (...flags: string[]) =>
    (await start(process.execPath, ['--import', report, CLI, 'batch', 'duel.yaml', ...flags], { cwd: duel() }).finished)
      .stderr;
  expect(await loadedBy()).not.toMatch(/ioredis|bullmq/);
  expect(await loadedBy('--redis', 'no-url')).toMatch(/ioredis/);
});

test.each([
  ['--compare pawn,tracker', 'Add --team'],
  ['--compare pawn --team 0', 'Expected two strategies'],
  ['--compare pawn,traker --team 0', '--compare pawn,traker --team 0: Unknown strategy "traker"'],
  ['--sweep units.0.hp=5,many', '--sweep units.0.hp=many: '],
  ['--rotate', '--rotate: Rotating needs one unit a team'],
  ['--seeds 1..99999999999', 'past the limit of 10,000,000'],
  ['--where round>1', 'Add --keep'],
  ['--keep --json', 'Expected a name after the flag'],
  ['-o r.json --journal ./r.json', 'need different names'],
  ['-o r.txt', '.json, .csv or .html'],
  ['-o missing/r.csv', 'its folder does not exist'],
])('%s is refused before anything is played', async (flags, message) => {
  const cwd = folderWith();
  const refusal = { status: 2, stdout: '', stderr: expect.stringContaining(message) };
  expect(await arena(`batch --save 5 ${flags}`, { cwd })).toEqual(refusal);
  expect(readdirSync(cwd)).toEqual([]);
});
