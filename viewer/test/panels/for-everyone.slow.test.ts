import { describe, expect, test } from 'vitest';
import { accessibilityFindings, skipBrowserTests, useViewer } from '../viewer.ts';
import { MARKUP, sage } from './matches.ts';
import { button, textOf } from './page.ts';

const PANELS = ':is(arena-timeline, arena-inspector, arena-event-log, arena-team-table, arena-key)';

describe.skipIf(skipBrowserTests)('the panels', () => {
  const viewer = useViewer();

  test.each([
    ['light', 1280],
    ['dark', 1280],
    ['light', 360],
  ])('have no serious axe findings and do not overflow: %s, %i px wide', async (colorScheme, width) => {
    const page = await viewer.open((await sage()).bytes, '#round=1&unit=0', {
      colorScheme,
      viewport: { width, height: 800 },
    });
    const overflowing = () =>
      page
        .locator(`${PANELS} :is(button, input, select, section):visible`)
        .evaluateAll((parts) =>
          parts.filter((part) => part.getBoundingClientRect().right > innerWidth).map((part) => part.outerHTML),
        );
    if (width < 760) await button(page, 'More controls').click();
    await button(page, 'Loop').click();
    await button(page, 'Zoom the timeline in').click();
    await page.getByRole('img', { name: 'hp from round 0 to 40' }).waitFor();
    expect([await accessibilityFindings(page), await overflowing()]).toEqual([[], []]);
    await page.getByRole('tab', { name: 'Events' }).click();
    await page.locator('arena-event-log').getByRole('listbox').press('Home');
    expect([await accessibilityFindings(page), await overflowing()]).toEqual([[], []]);
  });

  test('speak Chinese', async () => {
    const page = await viewer.open((await sage()).bytes, '#round=1&unit=0', { locale: 'zh-CN' });
    await button(page, '倒放').waitFor();
    await textOf(page.getByRole('columnheader')).toBe('队伍 存活 击杀 阵亡 KD 最高');
    await textOf(page.locator('arena-inspector h3')).not.toMatch(/[a-z]|^$/i);
    await page.getByRole('tab').last().click();
    await textOf(page.locator('arena-event-log .count')).toMatch(/^第 1 回合 · \d+ 个事件$/);
    await textOf(page.locator('arena-event-log .sentence').first()).toMatch(/\p{Script=Han}/u);
  });

  test("keep a stranger's markup as text", async () => {
    const page = await viewer.open((await sage()).bytes, '#round=1&unit=1');
    await textOf(page.locator('arena-inspector h2')).toBe(`${MARKUP} #1`);
    await textOf(page.getByRole('rowheader').last()).toBe(MARKUP);
    expect(await page.locator(`${PANELS} img`).count()).toBe(0);
    await page.getByRole('tab', { name: 'Events' }).click();
    await textOf(page.locator('arena-event-log .sentence')).toContain(MARKUP);
    expect(await page.locator(`${PANELS} img`).count()).toBe(0);
  });
});
