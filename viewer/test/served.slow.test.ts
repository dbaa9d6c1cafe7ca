import { mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { serveViewer } from '../../packages/server/serve.ts';
import { play } from '../../test/support/matches.ts';
import { PHONE } from './screens.ts';
import {
  accessibilityFindings,
  drop,
  momentOn,
  reload,
  settled,
  skipBrowserTests,
  useViewer,
  withPlayback,
} from './viewer.ts';

/** Serves a new folder with these files, or one file in it. */
async function serve(files, only = '') {
  const folder = mkdtempSync(join(inject('scratchFolder'), 'served-'));
  const write = (name, bytes) => writeFileSync(join(folder, name), bytes);
  const rename = (from, to) => renameSync(join(folder, from), join(folder, to));
  for (const [name, bytes] of Object.entries(files)) write(name, bytes);
  const server = await serveViewer({ path: join(folder, only), viewerFolder: 'dist/viewer', port: 0 });
  onTestFinished(() => server.close());
  return { ...server, write, rename };
}

const bytesOf = async (seed, rounds) => (await play(5, { seed, rounds })).bytes;
const stateOf = (page) =>
  withPlayback(page, ({ round, selectedUnit, lastRound, replay }) => ({
    round,
    selectedUnit,
    lastRound,
    seed: replay.header.seed,
  }));

describe.skipIf(skipBrowserTests)('under arena view', () => {
  const viewer = useViewer();

  test('a folder is a list that sorts, grows, opens and compares', async () => {
    const server = await serve({ 'a.rpl': await bytesOf(10, 3), 'b #1.rpl': await bytesOf(9, 12) });
    const page = await viewer.visit(server.url);
    const names = () => page.getByRole('link').allInnerTexts();
    await page.getByRole('heading', { name: '2 replays' }).waitFor();
    expect(await page.getByRole('row').nth(1).innerText()).toMatch(
      /a\.rpl\s+Two Armies.*Round limit\s+10\s+3\s+[\d.]+ KB/s,
    );
    expect(await accessibilityFindings(page)).toEqual([]);

    await page.getByRole('button', { name: 'Seed' }).click();
    expect(await names()).toEqual(['b #1.rpl', 'a.rpl']);
    await page.getByRole('button', { name: 'Seed' }).click();
    server.write('c.rpl', await bytesOf(11, 1));
    await page.getByRole('link', { name: 'c.rpl' }).waitFor();
    expect(await names()).toEqual(['c.rpl', 'a.rpl', 'b #1.rpl']);

    await page.getByRole('link', { name: 'b #1.rpl' }).click();
    await settled(page);
    await reload(page);
    await settled(page);
    expect(await stateOf(page)).toMatchObject({ seed: '9' });

    await page.goBack();
    for (const name of ['a.rpl', 'c.rpl']) await page.getByRole('checkbox', { name }).check();
    await page.getByRole('button', { name: 'Compare' }).click();
    await page.getByRole('button', { name: 'First difference: round 1' }).waitFor();
  });

  test('a long list keeps Compare in view, and its sort, ticks and place through Back', async () => {
    const bytes = await bytesOf(1, 30);
    const server = await serve(Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`${n}.rpl`, bytes])));
    const page = await viewer.visit(server.url);
    const scrollTop = () => page.locator('arena-folder').evaluate((list) => list.scrollTop);
    await page.getByRole('button', { name: 'File' }).click();
    await page.getByRole('checkbox', { name: 'Compare 3.rpl' }).check();
    expect((await page.getByRole('button', { name: 'Compare' }).boundingBox()).y).toSatisfy((y) => y > 0 && y < 100);
    const place = await scrollTop();
    await page.getByRole('link', { name: '4.rpl', exact: true }).click();

    // Leaving while it plays keeps the round too.
    await settled(page);
    await withPlayback(page, async (playback) => (playback.setSpeed(0.5), playback.play(), playback.seek(20)));
    await page.getByRole('button', { name: 'All replays' }).click();
    await page.goBack();
    expect(await momentOn(page)).toMatch(/^#round=(2\d|30)$/);

    await page.goBack();
    expect(await page.getByRole('link').first().innerText()).toBe('59.rpl');
    expect(await page.getByRole('checkbox', { name: 'Compare 3.rpl' }).isChecked()).toBe(true);
    expect([place > 500, await scrollTop()]).toEqual([true, place]);

    await drop(page, { 'mine.rpl': bytes });
    await settled(page);
    await page.goBack();
    await page.getByRole('heading', { name: '60 replays' }).waitFor();
  });

  test('on a phone, a long file name leaves the outcomes on one line', async () => {
    const { bytes } = await play(9);
    const server = await serve({ 'a.rpl': bytes, [`${'a-long-name-'.repeat(8)}.rpl`]: bytes });
    const page = await viewer.visit(server.url, { ...PHONE, locale: 'zh-CN' });
    const lines = await page
      .getByRole('cell', { name: /获胜/ })
      .first()
      .evaluate((cell) => {
        const words = new Range();
        words.selectNodeContents(cell);
        return words.getClientRects().length;
      });
    expect(lines).toBe(1);
  });

  test('a dropped file lasts through a reload, and Back returns to the served one', async () => {
    const server = await serve({ 'fight.rpl': await bytesOf(1, 10) }, 'fight.rpl');
    const page = await viewer.visit(`${server.url}#round=3`);
    await settled(page);
    await drop(page, { 'other.rpl': await bytesOf(2, 10) });
    await page.waitForURL(/other\.rpl/);
    await withPlayback(page, (playback) => playback.show({ round: 7, selection: { kind: 'unit', id: 4 } }));
    await page.waitForURL('**#round=7&unit=4');
    const address = page.url();
    await reload(page);
    await settled(page);
    expect(await stateOf(page)).toMatchObject({ seed: '2', round: 7, selectedUnit: 4 });
    await page.goBack();
    await expect.poll(() => page.title()).toBe('fight.rpl · arena');
    expect(await momentOn(page)).toBe('#round=3');

    const elsewhere = await viewer.visit(address);
    expect(await elsewhere.getByRole('alert').innerText()).toMatch(/other.rpl[^]*this browser has no copy/);
    await drop(elsewhere, { 'other.rpl': await bytesOf(2, 10) });
    expect(await momentOn(elsewhere)).toBe('#round=7&unit=4');
  });

  test('an empty folder says what to do', async () => {
    const page = await viewer.visit((await serve({})).url);
    expect(await page.getByRole('heading', { name: /no replays yet/ }).innerText()).toBe(
      'This folder has no replays yet',
    );
  });

  test('a listed file that is no replay says so, and so does a server that stops', async () => {
    const server = await serve({ 'junk.rpl': 'Only some words, and no replay at all.' });
    const page = await viewer.visit(server.url);
    await page.getByRole('link', { name: 'junk.rpl' }).click();
    expect(await page.getByRole('alert').innerText()).toMatch(/^junk.rpl is not a replay/);
    await server.close();
    await page.getByText('The server has stopped').waitFor();
  });

  test('a file that is recorded again is reloaded at the same round and unit', async () => {
    const server = await serve({ 'fight.rpl': await bytesOf(1, 10) }, 'fight.rpl');
    const page = await viewer.visit(`${server.url}#round=8&unit=7`);
    await settled(page);
    server.write('fight.rpl.part', await bytesOf(2, 20));
    server.rename('fight.rpl.part', 'fight.rpl');
    await page.getByText('seed 2').waitFor();
    expect(await stateOf(page)).toEqual({ round: 8, selectedUnit: 7, lastRound: 20, seed: '2' });
    expect(page.url()).toBe(`${server.url}#round=8&unit=7`);
  });

  test.each(['a first recording', 'the .part row of a second'])('%s is followed to its end', async (kind) => {
    const { bytes } = await play(readFileSync('bench/scenarios/endless.yaml', 'utf8'), { rounds: 5000 });
    const begun = { 'long.rpl.part': bytes.subarray(0, 300) };
    const isFirst = kind === 'a first recording';
    const server = await (isFirst ? serve(begun, 'long.rpl') : serve({ ...begun, 'long.rpl': await bytesOf(2, 1) }));
    const page = await viewer.visit(`${server.url}${isFirst ? '' : '?replay=replays/long.rpl.part'}#round=6&unit=2`);
    await page.getByText('Waiting for the first rounds').waitFor();

    server.write('long.rpl.part', bytes.subarray(0, bytes.length >> 1));
    await page.getByText('Recording', { exact: true }).waitFor();
    expect((await stateOf(page)).lastRound).toBeLessThan(5000);
    expect(await page.getByText('damaged').count()).toBe(0);

    server.write('long.rpl.part', bytes);
    server.rename('long.rpl.part', 'long.rpl');
    await page.getByText('reached its limit at round 5000').first().waitFor();
    expect(await stateOf(page)).toEqual({ round: 6, selectedUnit: 2, lastRound: 5000, seed: '1' });
    expect(await page.getByText('Recording', { exact: true }).count()).toBe(0);
  });
});
