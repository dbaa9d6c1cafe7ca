import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseMoment } from '../../packages/core/moment.ts';
import { replayBytes } from '../../packages/exports/page.ts';
import { play } from '../../test/support/matches.ts';
import { clickCell, press } from './board.ts';
import { drop, momentOn, pick, settled, skipBrowserTests, useViewer, withPlayback } from './viewer.ts';

const positionOf = (page) => withPlayback(page, ({ round, selectedUnit }) => ({ round, unit: selectedUnit }));

describe.skipIf(skipBrowserTests)('the viewer', () => {
  const viewer = useViewer({ reusePage: true });
  let match;
  beforeAll(async () => (match = await play(5, { rounds: 40 })));

  test('opens, scrubs, plays, pauses, explains a clicked unit and follows its link', async () => {
    const page = await viewer.open(match.bytes);
    const scrubber = await page.getByRole('slider').first().boundingBox();
    await page.mouse.move(scrubber.x + 30, scrubber.y + scrubber.height / 2);
    await page.mouse.down();
    await page.mouse.move(scrubber.x + scrubber.width / 2, scrubber.y + scrubber.height / 2, { steps: 5 });
    await page.mouse.up();
    await settled(page);
    expect((await positionOf(page)).round).toBe(20);

    // So slowly that it cannot reach the end before it is paused.
    await press(page, '[', '[', '[', 'Space');
    await page.waitForFunction(() => document.querySelector('arena-app').playback.round > 20);
    await press(page, 'Space');
    const { round } = await positionOf(page);
    const died = (unit) => match.events.some((event) => event.type === 'death' && event.unit === unit);
    const move = match.events.find((event) => event.round === round && event.type === 'move' && !died(event.unit));
    await clickCell(page, move.to);
    await page
      .locator('arena-decision')
      .getByText(`stepped from [${move.from.join(', ')}]`)
      .waitFor();

    await page.waitForURL(`**#round=${round}&unit=${move.unit}`);
    const other = await viewer.visit(page.url());
    await settled(other);
    expect(await positionOf(other)).toEqual({ round, unit: move.unit });
  });

  test('follows an address that is edited, within the rounds that there are', async () => {
    const page = await viewer.open(match.bytes, '#round=3&unit=1');
    await page.evaluate(() => (location.hash = '#round=9999&unit=5'));
    await expect.poll(() => positionOf(page)).toEqual({ round: 40, unit: 5 });
  });

  test('says how to start, and opens a file from the picker', async () => {
    const page = await viewer.visit();
    await page.getByText('arena record --save 5').waitFor();
    await pick(page, 'Choose a file', viewer.host('picked.rpl', match.bytes));
    await settled(page);
    expect(await page.title()).toBe('picked.rpl · arena');
  });

  test("opens a report's zip that is dropped, and no longer names the served replay", async () => {
    const page = await viewer.open((await play(1, { rounds: 1 })).bytes);
    await drop(page, { 'bug.zip': zipSync({ 'replay.rpl': match.bytes }) });
    await page.getByRole('heading', { name: /Two Armies/ }).waitFor();
    await expect.poll(() => new URL(page.url()).search).toMatch(/^\?replay=tab:\w+\/bug\.zip$/);
  });

  test('keeps the open replay when a dropped file is none', async () => {
    const page = await viewer.open(match.bytes, '#round=7');
    await drop(page, { 'notes.txt': new TextEncoder().encode('Only some words, and no replay at all.') });
    await page.getByText('notes.txt is not a replay').waitFor();
    expect((await positionOf(page)).round).toBe(7);
  });

  test('the standalone page works from a file, at the moment that it was given', async () => {
    const embedded = JSON.stringify({
      replay: Buffer.from(match.bytes).toString('base64'),
      moment: { round: 12, selection: { kind: 'unit', id: 3 } },
    });
    const html = readFileSync('dist/viewer/standalone.html', 'utf8').split('id="arena-embedded">null<');
    expect(html).toHaveLength(2);
    const { href } = pathToFileURL(viewer.host('page.html', html.join(`id="arena-embedded">${embedded}<`)));
    const positions = { '': { round: 12, unit: 3 }, '#round=4&unit=9': { round: 4, unit: 9 } };
    for (const [hash, expected] of Object.entries(positions)) {
      const page = await viewer.visit(href + hash);
      await settled(page);
      expect(await positionOf(page)).toEqual(expected);
    }
  });

  test('a clip opens at the moment that it was cut for', async () => {
    const moment = '#round=12&turn=3&spawner=1';
    const clip = await replayBytes(match.replay, { from: 10, to: 20, moment: parseMoment(moment) });
    expect(await momentOn(await viewer.open(clip))).toBe(moment);
  });

  test('a name with # ? or % in it opens when it is encoded once', async () => {
    const page = await viewer.visit();
    for (const name of ['game #1.rpl', 'why?.rpl', '100%.rpl']) {
      viewer.host(name, match.bytes);
      await page.goto(`${viewer.url}?replay=${encodeURIComponent(name)}`);
      await expect.poll(() => page.title()).toBe(`${name} · arena`);
    }
  });

  test('of several dropped files, it names the one that is bad and those that are too many', async () => {
    const page = await viewer.visit();
    await page.getByText('Drop a replay here').waitFor();
    await drop(page, { 'good.rpl': match.bytes, 'bad.rpl': new Uint8Array(99), 'third.rpl': match.bytes });
    await page.getByText('Not opened: third.rpl.').waitFor();
    expect(await page.getByRole('alert').innerText()).toMatch(/^bad.rpl is not a replay/);
    expect(await page.title()).toBe('good.rpl · arena');
  });

  test('index.html works from the disk, and says what it lacks there', async () => {
    const page = await viewer.visit(pathToFileURL('dist/viewer/index.html').href);
    await page.getByText('it has no editor').waitFor();
    await drop(page, { 'a.rpl': match.bytes });
    expect(await momentOn(page)).toBe('#round=0');
  });

  test('its first load is within 150 KB gzipped, and has no engine', async () => {
    const page = await viewer.open(match.bytes, '#round=5&unit=1');
    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const files = ['index.html', ...urls.flatMap((url) => /assets\/.*/.exec(url) ?? [])];
    const contents = files.map((file) => readFileSync(`dist/viewer/${file}`, 'utf8'));
    expect(contents.reduce((sum, text) => sum + gzipSync(text).length, 0)).toBeLessThanOrEqual(150_000);
    expect(contents.filter((text) => text.includes('playRound'))).toEqual([]);
  });
});
