import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import infinite from '../../test/cases/infinite.ts';
import { play } from '../../test/support/matches.ts';
import { BOARD_COLORS } from '../board/colors.ts';
import { cameraOf, colorOf, colorsIn, pointOf, press } from './board.ts';
import { sage } from './panels/matches.ts';
import { button, eventually, placeOf, textOf } from './panels/page.ts';
import { hiddenDecisions, LAPTOP, PHONE } from './screens.ts';
import { accessibilityFindings, settled, skipBrowserTests, useViewer, withPlayback } from './viewer.ts';

const [RED, BLUE] = ['#d55e00', '#0072b2'];
const released = (name) => readFileSync(`test/frozen/format-1-rules-1/${name}.rpl`);
const statue = { decide: () => ({ type: 'idle' }) };

async function show(page, moment) {
  await withPlayback(page, (playback, wanted) => playback.show(wanted), moment);
  await settled(page);
}

const unit = (id) => ({ kind: 'unit', id });
const isWhole = (locator) =>
  locator.evaluate((part) => {
    const { right, bottom } = part.getBoundingClientRect();
    const isCut = part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight + 1;
    return !isCut && right <= innerWidth && bottom <= innerHeight;
  });

describe.skipIf(skipBrowserTests)('the layout', () => {
  const viewer = useViewer();

  test.each([
    ['laptop', LAPTOP],
    ['phone', PHONE],
  ])('on a %s, the decision, the winner, the title and the help are in view', async (_, screen) => {
    const name = `${'a-long-name-'.repeat(12)}.rpl`;
    viewer.host(name, released('save-10'));
    const page = await viewer.visit(`?replay=${name}#round=68&unit=5`, screen);
    await textOf(page.locator('arena-decision h4').first()).toBe('Why');
    // The Prophet's reasons in round 8 are the longest of the match.
    expect(await hiddenDecisions(page, [8, 68])).toEqual([]);
    const board = await page.locator('arena-board').boundingBox();
    expect([board.y >= 0, board.height > 200]).toEqual([true, true]);

    await button(page, 'Last round').click();
    await textOf(page.locator('arena-board-caption .ending')).toBe('Thief won in round 145.');
    const headings = screen === PHONE ? 'h1' : 'h1, .ending';
    for (const part of await page.locator(`arena-top-bar :is(${headings}), arena-board-caption .words`).all()) {
      expect(await isWhole(part)).toBe(true);
    }
    await button(page, 'Help').click();
    await textOf(page.getByRole('dialog', { name: 'Help' })).toContain('two fingers');
  });

  test('on a phone, a tap names a mark, and the menu and the key are in reach', async () => {
    const page = await viewer.open(released('save-10'), '#round=68&unit=5', PHONE);
    const tap = async (at) => {
      const { x, y } = await pointOf(page, at);
      await page.touchscreen.tap(x, y);
      await settled(page);
    };
    await tap([15, 22]);
    await textOf(page.locator('arena-hover-card .mark')).toBe('Unseen by 盗 #5');
    await placeOf(page).toEqual({ round: 68, unit: 5 });
    await tap([15, 22]);
    await textOf(page.locator('arena-inspector h2')).toBe('Cell [15, 22]');

    await page.getByRole('tab', { name: 'Key' }).tap();
    await textOf(page.locator('arena-key .timeline')).toBe('First blood Eliminated Rewind');
    expect(await accessibilityFindings(page)).toEqual([]);
    await tap([4, 4]);
    await textOf(page.locator('arena-inspector h2')).toBe('盗 #5');

    await button(page, /Round 81 · Eliminated/).tap();
    await textOf(page.locator('arena-scrubber .name:visible')).toBe('Round 81 · Eliminated · Blinker');

    await button(page, 'More').tap();
    await button(page, '中文').tap();
    await show(page, { round: 69, selection: unit(5) });
    await textOf(page.locator('arena-decision h4').first()).toBe('原因');
    await textOf(page.locator('arena-decision :is(.reasons, .options, .details)')).not.toMatch(/[a-z]{3}|^$/i);
  });

  test('the key lists what is on screen, a hover names it, and no mark covers a number', async () => {
    const decide = ({ trace }) => {
      const values = [Number.MAX_VALUE, -Number.MAX_VALUE, NaN, 1e20];
      for (let x = 0; x < 9; x++) trace.mark({ x, y: 2 }, { value: values[x % 4] });
      return { type: 'attack', target: 1 };
    };
    const scenario = `
map: { rows: ["f........", ".........", ".........", "........."] }
crystals: { rate: 1, max: 30 }
units:
  - { at: [3, 0], team: 0, strategy: scorer, atk: 12, vision: 4 }
  - { at: [4, 0], team: 1, strategy: statue, hp: 900 }
  - { at: [8, 3], team: 0, strategy: infinite }`;
    const { bytes, events } = await play(scenario, {
      strategies: { statue, infinite, scorer: { decide } },
      rounds: 30,
    });
    const page = await viewer.open(bytes, '#round=0', LAPTOP);
    const key = () => textOf(page.locator('arena-key .board'));
    await key().toBe('Forest');
    await show(page, { round: 30, selection: unit(0) });
    await key().toMatch(/Crystal .* Range of .* Vision of .* Unseen by .* Target of .* Score -2e308 to 2e308 Attack$/);
    const hover = async (at) => {
      const { x, y } = await pointOf(page, at);
      await page.mouse.move(x, y);
    };
    await hover([3.5, 0]);
    await textOf(page.locator('arena-hover-card .mark')).toMatch(/^Attack Target of/);
    await hover([7, 2]);
    await textOf(page.locator('arena-hover-card .mark')).toMatch(/Score 1e20 Unseen by/);

    // Whatever is painted after a number could cover it, and whatever is wider than its cell covers the board.
    await page.evaluate(() => {
      window.painted = [];
      for (const method of ['fillText', 'stroke', 'drawImage']) {
        const paint = CanvasRenderingContext2D.prototype[method];
        CanvasRenderingContext2D.prototype[method] = function (...args) {
          const isBoard = this.canvas.getRootNode().host?.localName === 'arena-board';
          if (isBoard) painted.push(method === 'fillText' ? { text: args[0], width: args[3] } : {});
          paint.apply(this, args);
        };
      }
    });
    const { cellPx } = await cameraOf(page);
    await show(page, { round: 30, selection: unit(0) });
    const last = (await page.evaluate(() => painted)).slice(-10);
    expect(last.map(({ text }) => text).sort()).toEqual(
      ['-2e308', '-2e308', '1e20', '1e20', '2e308', '2e308', '2e308', 'NaN', 'NaN', '−6'].sort(),
    );
    expect(Math.max(...last.map(({ width }) => width))).toBeLessThan(cellPx);
    const { at, stat } = events.find((event) => event.type === 'crystal' && event.at[1] === 2);
    expect(await colorsIn(page, at)).toContain(BOARD_COLORS.light.crystal[stat]);

    await show(page, { round: 30, selection: unit(2) });
    await key().toContain('Score ∞');
    await textOf(page.locator('arena-decision .score')).toBe('-Infinity NaN');
  });

  test('the inspector keeps its place past a death and back, and tells of a death that is undone', async () => {
    const page = await viewer.open(released('save-10'), '#round=24&unit=1', LAPTOP);
    const box = page.locator('arena-inspector > .scroll');
    const scrolled = () => eventually(() => box.evaluate(({ scrollTop }) => scrollTop));
    await page.locator('arena-unit-history [role=option]').first().waitFor();
    for (const place of [0, 300]) {
      await box.evaluate((box, top) => box.scrollTo({ top }), place);
      await settled(page);
      await scrolled().toBe(place);
      await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight');
      await textOf(page.locator('.fate')).toContain('Dead');
      await press(page, 'ArrowLeft', 'ArrowLeft', 'ArrowLeft');
      await scrolled().toBe(place);
    }
    await press(page, 'n');
    await scrolled().toBe(0);

    await page
      .locator('arena-app')
      .evaluate((app, bytes) => app.openBytes(new Uint8Array(bytes), 'sage.rpl'), [...(await sage()).bytes]);
    await show(page, { round: 21, selection: unit(1) });
    await textOf(page.locator('arena-decision .results')).toContain('rewound the world');
  });

  test('a comparison keeps the teams, shows both maps when zoomed, and counts only at one round', async () => {
    const armies = (width, hp) => `
map: { width: ${width}, height: 60 }
units:
  - { rect: { from: [0, 0], to: [19, 19] }, team: 0, strategy: statue, hp: ${hp} }
  - { rect: { from: [0, 40], to: [19, 59] }, team: 1, strategy: statue, hp: ${hp} }
  - { at: [30, 30], team: 1, strategy: statue }`;
    viewer.host('a.rpl', (await play(armies(60, 10), { strategies: { statue }, rounds: 4 })).bytes);
    viewer.host('b.rpl', (await play(armies(300, 20), { strategies: { statue }, rounds: 2 })).bytes);
    const page = await viewer.visit('?replay=b.rpl&compare=a.rpl#round=2', LAPTOP);
    await settled(page);
    const caption = () => textOf(page.locator('arena-board-caption span'));
    await caption().toBe('800 units differ');
    expect([await colorOf(page, [5, 5], 1), await colorOf(page, [5, 45], 1)]).toEqual([RED, BLUE]);
    expect(await colorOf(page, [30, 30], 1)).not.toBe(BLUE);

    await press(page, '+', '+', '+', '+', 'd');
    const [wide, narrow] = [await cameraOf(page, 0), await cameraOf(page, 1)];
    expect(wide.center[0]).toBeGreaterThan(150);
    expect(narrow.center[0] / 60).toBeCloseTo(wide.center[0] / 300);

    await press(page, 'ArrowRight');
    await caption().toBe('A is at round 2 and B at round 3, so their units are not compared.');
  });

  test('the keys, the loop and the searches do what was typed', async () => {
    const page = await viewer.open(released('save-10'), '#round=10', LAPTOP);
    const loop = () => eventually(() => withPlayback(page, (playback) => playback.loop));
    const russian = (key, code) => page.locator('body').dispatchEvent('keydown', { key, code });
    await russian('ш', 'KeyI');
    await show(page, { round: 31 });
    await russian('щ', 'KeyO');
    await loop().toEqual({ from: 10, to: 31 });
    await page.getByLabel('Loop from round').focus();
    await press(page, '6', '0', 'Tab', '8', '0', 'Tab');
    await loop().toEqual({ from: 60, to: 80 });
    await page.getByLabel('Loop to round').focus();
    await press(page, '2', '0', 'Tab');
    await loop().toEqual({ from: 0, to: 20 });

    await show(page, { round: 9 });
    await russian('.', 'Slash');
    await page.keyboard.type('splitter\n');
    await placeOf(page).toMatchObject({ unit: 4 });
    await page.keyboard.press('Enter');
    await placeOf(page).toMatchObject({ unit: 7 });

    await page.getByRole('tab', { name: 'Events' }).click();
    const log = page.locator('arena-event-log');
    const problem = () => textOf(log.getByRole('alert'));
    for (const [typo, message] of [
      ['damge > 3', /Unknown name "damge"/],
      ['team == "Theif"', /Theif/],
    ]) {
      await log.getByLabel('Condition').fill(typo);
      await problem().toMatch(message);
      expect(await log.locator('.empty').count()).toBe(0);
    }
    await log.getByLabel('Condition').fill('');
    for (const typed of ['nobody 7', '#99']) {
      await log.getByLabel('Filter by unit').fill(typed);
      await problem().toBe(`No unit is called “${typed}”.`);
    }
    await log.getByLabel('Filter by unit').fill('thief');
    await eventually(async () => {
      const rows = await log.locator('.sentence').allInnerTexts();
      return rows.length > 0 && rows.every((row) => row.includes('#5'));
    }).toBe(true);
    await button(log, 'Deaths').click();
    await log.getByLabel('Filter by unit').focus();
    await page.keyboard.type('\n\n\n');
    await placeOf(page).toMatchObject({ round: 25, unit: 10 });
  });
});
