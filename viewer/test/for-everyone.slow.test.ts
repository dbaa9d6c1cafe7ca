import { beforeAll, describe, expect, test } from 'vitest';
import { play } from '../../test/support/matches.ts';
import { BOARD_COLORS } from '../board/colors.ts';
import { colorOf, pointOf, press } from './board.ts';
import { accessibilityFindings, settled, skipBrowserTests, useViewer, withPlayback } from './viewer.ts';

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

describe.skipIf(skipBrowserTests)('the viewer', () => {
  const viewer = useViewer({ reusePage: true });
  let bytes;
  beforeAll(async () => ({ bytes } = await play(9, { rounds: 12 })));

  test('is driven by keys alone', async () => {
    const page = await viewer.open(bytes);
    const after = async (...keys) => {
      await press(page, ...keys);
      return withPlayback(page, ({ round, turn, speed, loop, selection }) => ({ round, turn, speed, loop, selection }));
    };
    expect(await after('n', 'n')).toMatchObject({ selection: { kind: 'unit', id: 1 } });
    expect(await page.locator('main > [aria-live]').textContent()).toMatch(/^Round 0, .+ #1$/);
    expect(await after('Shift+S')).toMatchObject({ selection: { kind: 'cell', at: [15, 6] } });
    expect(await after('Shift+ArrowRight', 'ArrowLeft', '.')).toMatchObject({ round: 10, turn: 0 });
    expect(await after('i', 'End', 'o', ']')).toMatchObject({ round: 12, loop: { from: 10, to: 12 }, speed: 8 });
    expect(await after('l', 'Home', 'Escape')).toMatchObject({ round: 0, loop: undefined, selection: undefined });
    expect(await after('g', '5', 'Enter')).toMatchObject({ round: 5 });
    expect(await after('Escape', '/', '2', 'Enter')).toMatchObject({ round: 5, selection: { kind: 'unit', id: 2 } });
  });

  test('Space presses a button that was reached by Tab, and plays after a click', async () => {
    const page = await viewer.open(bytes);
    const layers = page.getByRole('button', { name: 'Layers' });
    await layers.click();
    await press(page, 'Space');
    expect(await withPlayback(page, ({ round }) => round)).toBeGreaterThan(0);
    expect(await layers.getAttribute('aria-pressed')).toBe('true');
    await press(page, 'Tab', 'Shift+Tab', 'Space');
    expect(await layers.getAttribute('aria-pressed')).toBe('false');
  });

  test('? shows the keys, and Escape closes the sheet', async () => {
    const page = await viewer.open(bytes, '#round=1&unit=0');
    await press(page, '?');
    expect(await page.getByRole('dialog').innerText()).toContain('Play or pause');
    expect(await accessibilityFindings(page)).toEqual([]);
    await press(page, 'Escape');
    expect(await page.getByRole('dialog').count()).toBe(0);
    expect(await withPlayback(page, ({ selectedUnit }) => selectedUnit)).toBe(0);
  });

  test.each(['light', 'dark'])('has no serious axe finding in the %s theme', async (colorScheme) => {
    viewer.host('other.rpl', (await play(9, { rounds: 12, seed: 2 })).bytes);
    const page = await viewer.visit('?replay=gone.rpl', { colorScheme });
    await page.getByRole('alert').waitFor();
    expect(await accessibilityFindings(page)).toEqual([]);

    viewer.host('match.rpl', bytes);
    await page.goto(`${viewer.url}?replay=match.rpl&compare=other.rpl#round=5&unit=0`);
    await settled(page);
    await page.getByRole('button', { name: 'Layers' }).click();
    await press(page, '1', '4');
    expect(await accessibilityFindings(page)).toEqual([]);
  });

  test("follows the system's theme and language, and remembers another choice", async () => {
    const page = await viewer.open(bytes, '', { colorScheme: 'dark', locale: 'zh-CN' });
    expect(await colorOf(page, [0, 0])).toBe(BOARD_COLORS.dark.ground[0]);
    expect(await page.locator('html').getAttribute('lang')).toBe('zh-Hans');
    await page.getByRole('button', { name: '切换到浅色主题' }).click();
    await page.getByRole('button', { name: 'EN', exact: true }).click();
    await page.getByRole('tab', { name: 'Inspector' }).waitFor();
    await page.reload();
    await settled(page);
    expect(await colorOf(page, [0, 0])).toBe(BOARD_COLORS.light.ground[0]);
    expect(await page.locator('html').getAttribute('lang')).toBe('en');
  });

  test('at phone width its parts stand one under another, within the screen', async () => {
    const page = await viewer.open(bytes, '#round=3&unit=0', PHONE);
    let bottom = 0;
    for (const part of ['arena-top-bar', 'arena-boards', 'arena-timeline', 'arena-inspector']) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      expect([part, y >= bottom, x + width <= 360]).toEqual([part, true, true]);
      bottom = y + height;
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.getByRole('tab', { name: 'Teams' }).tap();
    expect(await page.locator('arena-team-table').isVisible()).toBe(true);
    expect(await accessibilityFindings(page)).toEqual([]);
  });

  test("a stranger's names stay text", async () => {
    const name = '</script><img src=x onerror=alert(1)>';
    const scenario = {
      name,
      map: { width: 5, height: 5 },
      teams: [{ name }],
      units: [
        { at: [0, 0], team: 0, name, icon: '<' },
        { at: [4, 4], team: 1 },
      ],
    };
    const page = await viewer.open((await play(scenario, { seed: name, rounds: 2 })).bytes, '#round=0&unit=0');
    const { x, y } = await pointOf(page, [0, 0]);
    await page.mouse.move(x, y);
    expect(await page.locator('arena-hover-card strong').textContent()).toBe(`${name} #0`);
    expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(name);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('carries a strict policy of its own, for hosts that send none', async () => {
    const page = await viewer.visit();
    const policy = await page.locator('meta[http-equiv]').getAttribute('content');
    expect(policy).toMatch(/^default-src 'none'; script-src 'self'/);
    expect(policy).not.toMatch(/'unsafe|\*|http/);
  });
});
