import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { BOARD_COLORS } from '../board/colors.ts';
import { parseMoment } from '../../packages/core/moment.ts';
import { replayBytes } from '../../packages/exports/page.ts';
import { play } from '../../test/support/matches.ts';
import { clickCell, colorsIn, press } from './board.ts';
import { drop, momentOn, settled, skipBrowserTests, useViewer, withPlayback } from './viewer.ts';

const positionOf = (page) => withPlayback(page, ({ round, selectedUnit }) => ({ round, unit: selectedUnit }));

async function pick(page, button, path) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button, exact: true }).click();
  await (await chooser).setFiles(path);
}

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

  describe('when a file will not open', () => {
    const alertFor = async (address) => (await viewer.visit(address)).getByRole('alert').innerText();

    test('shows that it is loading', async () => {
      const page = await viewer.visit();
      await page.route('**/slow.rpl', () => {}, { times: 1 });
      await page.goto(`${viewer.url}?replay=slow.rpl`);
      await expect.poll(() => page.getByRole('heading', { name: /Opening/ }).innerText()).toBe('Opening slow.rpl…');
    });

    test('says that it is missing', async () => {
      expect(await alertFor('?replay=gone.rpl')).toMatch(/gone.rpl could not be read[^]*404/);
    });

    test('asks nothing of another origin', async () => {
      const elsewhere = viewer.url.replace('127.0.0.1', 'localhost');
      expect(await alertFor(`?replay=${elsewhere}match.rpl`)).toMatch(/only loads replays from its own site/);
    });

    test('says to update for a newer format', async () => {
      const bytes = Buffer.from(match.bytes);
      bytes[bytes.indexOf('format') + 'format'.length] = 9;
      viewer.host('newer.rpl', bytes);
      expect(await alertFor('?replay=newer.rpl')).toMatch(/needs a newer arena[^]*9[^]*npm install/);
    });

    test('says what to do with one that has no intact round', async () => {
      viewer.host('stub.rpl', match.bytes.subarray(0, 300));
      expect(await alertFor('?replay=stub.rpl')).toMatch(/is damaged[^]*arena repair/);
    });
  });

  describe('with a damaged file', () => {
    let bytes;
    beforeAll(
      async () => ({ bytes } = await play(readFileSync('bench/scenarios/endless.yaml', 'utf8'), { rounds: 5000 })),
    );

    test('plays what is left of one that was cut off, with a warning', async () => {
      const page = await viewer.open(bytes.subarray(0, bytes.length >> 1), '#round=5000');
      await page.getByText('match.rpl is damaged or unfinished').waitFor();
      expect((await positionOf(page)).round).toSatisfy((round) => round > 0 && round < 5000);
    });

    test('steps over lost rounds, and names them', async () => {
      const page = await viewer.open(bytes.with(bytes.length >> 1, ~bytes[bytes.length >> 1]));
      const skipped = await withPlayback(page, async (playback) => {
        for (let round = 0; round <= 5000; round += 10) {
          await playback.seek(round);
          if (playback.round !== round) return { round, shown: playback.round, failure: playback.failure };
        }
      });
      expect(skipped.shown).toBeGreaterThan(skipped.round);
      await page.getByText(new RegExp(`Lost rounds: \\d+–${skipped.shown - 1}\\.`)).waitFor();
    });
  });

  describe('comparing', () => {
    let fork;
    beforeAll(async () => {
      fork = await play(5, { rounds: 40, interventions: [{ round: 9, type: 'set', unit: 70, stat: 'hp', value: 1 }] });
    });

    test('opens at the first difference, marks the unit on both boards and keeps one timeline', async () => {
      const page = await viewer.open(match.bytes, '', { reducedMotion: 'reduce', deviceScaleFactor: 2 });
      await pick(page, 'Compare', viewer.host('fork.rpl', fork.bytes));
      await expect.poll(() => positionOf(page)).toEqual({ round: 9, unit: 70 });
      await page.getByText('1 unit differs').waitFor();

      await press(page, 'Escape', 'ArrowRight');
      const { to } = match.events.findLast((event) => event.type === 'move' && event.unit === 70 && event.round <= 10);
      for (const side of [0, 1])
        expect(await colorsIn(page, [to[0] + 0.5, to[1]], side)).toContain(BOARD_COLORS.light.difference);
      expect(await withPlayback(page, ({ sides }) => sides.map(({ transition }) => transition.round.number))).toEqual([
        10, 10,
      ]);

      await clickCell(page, to, 1);
      await page.locator('arena-inspector').getByText('1 / 250').waitFor();
      await page.getByRole('button', { name: 'Stop comparing' }).click();
      await expect.poll(() => page.locator('arena-board').count()).toBe(1);
      expect(await page.title()).toBe('fork.rpl · arena');
    });

    test('takes two replays from the address, and says when they are the same', async () => {
      viewer.host('twin.rpl', match.bytes);
      const page = await viewer.visit('?replay=twin.rpl&compare=twin.rpl');
      await page.getByText('The turns and states are the same in rounds 0 to 40').waitFor();
      expect(await page.locator('arena-board').count()).toBe(2);
    });

    test('the address names the side of the selection', async () => {
      viewer.host('a.rpl', match.bytes);
      viewer.host('b.rpl', fork.bytes);
      const page = await viewer.visit('?replay=a.rpl&compare=b.rpl#round=10&turn=2&unit=70&side=b');
      expect(await momentOn(page)).toBe('#round=10&turn=2&unit=70&side=b');
      expect(await page.title()).toBe('b.rpl · arena');
      await press(page, 'x');
      await page.waitForURL('**#round=10&unit=70');
    });

    test('names a difference in terrain alone, and selects a spawner that differs', async () => {
      const scenario = (row, count) => `map: { rows: ['......', '${row}'] }
rules: { maxRounds: 4 }
units: [{ at: [0, 0] }, { at: [5, 0], team: 1 }]
spawners: [{ at: [0, 1], count: ${count}, delay: 9, unit: { team: 0 } }]`;
      viewer.host('a.rpl', (await play(scenario('......', 1))).bytes);
      viewer.host('b.rpl', (await play(scenario('.....#', 1))).bytes);
      viewer.host('c.rpl', (await play(scenario('......', 1).replace(/spawners.*/, ''))).bytes);
      const page = await viewer.visit('?replay=a.rpl&compare=b.rpl');
      await page.getByText('Inputs that differ: map.rows.1.').waitFor();
      await page.goto(`${viewer.url}?replay=c.rpl&compare=a.rpl`);
      await page.getByText(/spawner 0 is on the board only in B/i).waitFor();
      expect(await momentOn(page)).toBe('#round=0&spawner=0&side=b');
    });

    test('takes bytes from code in the page', async () => {
      const page = await viewer.visit();
      await page.getByText('Drop a replay here').waitFor();
      await page
        .locator('arena-app')
        .evaluate(
          async (app, [first, second]) => (await app.openBytes(first, 'a.rpl')) && app.compareBytes(second, 'b.rpl'),
          [match.bytes, fork.bytes],
        );
      await expect.poll(() => positionOf(page)).toEqual({ round: 9, unit: 70 });
    });
  });
});
