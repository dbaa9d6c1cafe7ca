import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { GifReader } from 'omggif';
import { describe, expect, test } from 'vitest';
import { HOSTILE, MARKUP } from '../../../packages/exports/test/hostile.ts';
import { pngOf } from '../../../packages/exports/png.ts';
import { openReplay } from '../../../packages/replay/open.ts';
import { bytesSource } from '../../../packages/replay/sources.ts';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { downloadAfter } from '../../../test/support/shared-browser.ts';
import { play } from '../../../test/support/matches.ts';
import { accessibilityFindings, settled, skipBrowserTests, useViewer, withPlayback } from '../viewer.ts';

const { bytes, replay } = await play(9, { rounds: 12 });

const button = (page, name) => page.locator('arena-share-menu').getByRole('button', { name });
const momentOf = (page) => withPlayback(page, ({ round, selectedUnit }) => [round, selectedUnit]);

function save(page, ending) {
  return downloadAfter(page, () => button(page, ending).click());
}

describe.skipIf(skipBrowserTests)('sharing', () => {
  const viewer = useViewer();

  async function openMenu(options) {
    const page = await viewer.open(bytes, '#round=5&unit=1', options);
    await button(page, /Share|分享/).click();
    return page;
  }

  async function openOffline(html) {
    const page = await viewer.visit(pathToFileURL(viewer.host('page.html', html)).href, { offline: true });
    await settled(page);
    return page;
  }

  test('the link and the picture are of this moment, and the exports load only when asked for', async () => {
    const page = await openMenu({ permissions: ['clipboard-read', 'clipboard-write'] });
    const loaded = () =>
      page.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name)
          .join(),
      );
    await button(page, 'Copy link').click();
    await page.getByText('Link copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      `${viewer.url}?replay=match.rpl#round=5&unit=1`,
    );
    expect(await loaded()).not.toContain('products');

    const picture = await save(page, '.png');
    expect(picture.name).toBe('match-round-5-unit-1.png');
    expect(
      picture.bytes.equals(await pngOf(replay, { moment: { round: 5, selection: { kind: 'unit', id: 1 } } })),
    ).toBe(true);
    expect(await loaded()).toContain('products');
  });

  test('a replay that is only in the tab gets no link, which would lead to another', async () => {
    const page = await viewer.open(bytes);
    await page.locator('arena-app').evaluate((app, given) => app.openBytes(given, 'mine.rpl'), bytes);
    await button(page, 'Share').click();
    await page.getByText('no link leads to it').waitFor();
    expect(await button(page, 'Copy link').count()).toBe(0);
  });

  test('the replay is whole, until a loop or typed rounds make it a clip', async () => {
    const page = await openMenu();
    expect((await save(page, 'Replay .rpl')).bytes.equals(bytes)).toBe(true);
    await withPlayback(page, (playback) => playback.setLoop({ from: 2, to: 9 }));
    await page.getByLabel('To round', { exact: true }).fill('4');
    await page.keyboard.press('Tab');
    const saved = await save(page, 'Clip .rpl');
    const clip = await openReplay(bytesSource(saved.bytes));
    expect([saved.name, clip.firstRound, clip.lastRound]).toEqual(['match-rounds-2-4.rpl', 2, 4]);
    expect(new GifReader((await save(page, '.gif')).bytes).numFrames()).toBe(3);
  });

  test('a saved page opens at its moment with no network, and can make a report whose page does too', async () => {
    const page = await openOffline((await save(await openMenu(), '.html')).bytes);
    expect(await momentOf(page)).toEqual([5, 1]);
    await withPlayback(page, (playback) => playback.seek(7));
    await button(page, 'Share').click();
    await page.getByLabel('What did you expect').fill('It should run.');
    const entries = unzipSync((await save(page, '.zip')).bytes);
    expect(entries['replay.rpl']).toEqual(bytes);
    expect(strFromU8(entries['report.md'])).toMatch(/round 7, unit 1[^]*It should run\./);
    expect(await page.getByLabel('Text to paste').inputValue()).toBe(strFromU8(entries['report.md']));
    expect(await momentOf(await openOffline(entries['replay.html']))).toEqual([7, 1]);
  });

  test('a turn and a selected cell reach the picture, the page, the clip and the report', async () => {
    const moment = { round: 5, turn: 1, selection: { kind: 'cell', at: [2, 3] } };
    const page = await viewer.open(bytes, '#round=5&turn=1&cell=2,3');
    await button(page, 'Share').click();
    const picture = await save(page, '.png');
    expect(picture.name).toBe('match-round-5-turn-1-cell-2-3.png');
    expect(picture.bytes.equals(await pngOf(replay, { moment }))).toBe(true);
    await page.getByLabel('To round', { exact: true }).fill('8');
    await page.keyboard.press('Tab');
    for (const product of ['Clip .rpl', '.zip'])
      expect((await openReplay(bytesSource((await save(page, product)).bytes))).moment).toEqual(moment);
    const opened = await openOffline((await save(page, '.html')).bytes);
    expect(await withPlayback(opened, (playback) => playback.moment)).toEqual(moment);
  });

  test("a new moment drops the typed rounds and the last report's text, and keeps the note", async () => {
    const page = await openMenu();
    const [lastRound, report] = [page.getByLabel('To round', { exact: true }), page.getByLabel('Text to paste')];
    await lastRound.fill('6');
    await page.getByLabel('What did you expect').fill('It should run.');
    await save(page, '.zip');
    await page.keyboard.press('Escape');
    await button(page, 'Share').click();
    expect([await lastRound.inputValue(), await report.count()]).toEqual(['6', 1]);

    await page.keyboard.press('Escape');
    await withPlayback(page, (playback) => playback.seek(10));
    await button(page, 'Share').click();
    await page.getByRole('heading', { name: /^Round 10/ }).waitFor();
    expect([await lastRound.inputValue(), await report.count()]).toEqual(['12', 0]);
    expect(await page.locator('arena-share-panel footer').innerText()).toBe('');
    expect(await momentOf(await openOffline((await save(page, '.html')).bytes))).toEqual([10, 1]);
    await save(page, '.zip');
    expect(await report.inputValue()).toMatch(/round 10, unit 1[^]*It should run\./);
  });

  test('hostile names stay text in a page that the command exports', async () => {
    const cwd = folderWith({ '<!--<script>.rpl': (await play(HOSTILE)).bytes });
    await arena('export <!--<script>.rpl -o page.html --round 2 --unit 0', { cwd });
    const page = await openOffline(readFileSync(`${cwd}/page.html`));
    await page.locator('arena-inspector').getByText(MARKUP).first().waitFor();
    expect(await page.locator('img').count()).toBe(0);
  });

  test('a failure is put into words', async () => {
    const page = await openMenu();
    await page.route('**/standalone.html', (route) => route.fulfill({ status: 404 }));
    await button(page, '.html').click();
    await page.getByRole('alert').getByText('Nothing was saved. standalone.html is missing').waitFor();
    expect((await save(page, '.rpl')).name).toBe('match.rpl');
  });

  test('a job can be cancelled', async () => {
    const page = await openMenu();
    await page.route('**/standalone.html', () => {});
    await button(page, '.html').click();
    await button(page, 'Cancel').click();
    await button(page, 'Cancel').waitFor({ state: 'detached' });
    expect(await page.locator('arena-share-panel footer').innerText()).toBe('');
  });

  test('works by keyboard, in Chinese, on a phone', async () => {
    const page = await openMenu({ locale: 'zh-CN', viewport: { width: 360, height: 700 } });
    const dialog = page.getByRole('dialog', { name: '分享' });
    const { x, width } = await dialog.boundingBox();
    expect([x >= 0, x + width <= 360]).toEqual([true, true]);
    expect(await accessibilityFindings(page)).toEqual([]);

    for (const key of ['ArrowRight', 'Escape']) await page.keyboard.press(key);
    await dialog.waitFor({ state: 'hidden' });
    await page.keyboard.press('Enter');
    await dialog.waitFor();
    const download = page.waitForEvent('download');
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    expect((await download).suggestedFilename()).toBe('match-round-5-unit-1.png');
  });
});
