import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { play } from '../../test/support/matches.ts';
import { duel } from './panels/matches.ts';
import { button, eventually, placeOf, textOf } from './panels/page.ts';
import { hiddenDecisions, LAPTOP, PHONE } from './screens.ts';
import { skipBrowserTests, useViewer } from './viewer.ts';

const STANDOFF = `
name: Two Who Never Meet
map: { rows: ['.#.'] }
units: [{ at: [0, 0], team: 0 }, { at: [2, 0], team: 1 }]`;

describe.skipIf(skipBrowserTests)('through a whole match', { timeout: 300_000 }, () => {
  const viewer = useViewer();

  test.each([
    ['laptop', LAPTOP],
    ['phone', PHONE],
  ])("on a %s, each decision's action, reasons and hp need no scrolling", async (_, screen) => {
    const page = await viewer.open(readFileSync('test/frozen/format-1-rules-1/save-10.rpl'), '', screen);
    const rounds = Array.from({ length: 145 }, (_, index) => index + 1);
    expect(await hiddenDecisions(page, rounds)).toEqual([]);
  });

  test.each(['en-US', 'zh-CN'])('on a phone in %s, two boards fill the width above a decision', async (locale) => {
    viewer.host('a.rpl', (await play(10)).bytes);
    viewer.host('b.rpl', (await play(10, { seed: '2' })).bytes);
    const page = await viewer.visit('?replay=a.rpl&compare=b.rpl', { ...PHONE, locale });
    await page.locator('arena-decision .reasons').waitFor();
    const [a, b] = await Promise.all((await page.locator('arena-board').all()).map((board) => board.boundingBox()));
    expect([b.y, b.width, b.height]).toEqual([a.y, a.width, a.height]);
    expect(Math.min(a.width, a.height)).toBeGreaterThan(140);
    expect(await hiddenDecisions(page, [1])).toEqual([]);
  });

  test('in the top bar, a long result is whole and each label is level with its icon', async () => {
    const page = await viewer.open((await play(`${STANDOFF}\nrules: { maxRounds: 1500 }`)).bytes, '', LAPTOP);
    const ending = page.locator('arena-top-bar .ending');
    await textOf(ending).toContain('round 1500');
    expect(await ending.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    for (const name of ['Open', 'What if', 'Share']) {
      const offset = await button(page, name).evaluate((button) => {
        const letters = new Range();
        letters.selectNodeContents(button.querySelector('span'));
        const [label, icon] = [letters, button.querySelector('svg')].map((part) => part.getBoundingClientRect());
        return label.y + label.height / 2 - (icon.y + icon.height / 2);
      });
      expect(Math.abs(offset)).toBeLessThanOrEqual(0.5);
    }
  });

  test('Enter goes through every event of a match, in order', async () => {
    const { bytes, events } = await duel();
    const page = await viewer.open(bytes, '#round=0');
    await page.getByRole('tab', { name: 'Events' }).click();
    await page.getByLabel('Condition').fill('round >= 0');
    for (const { round } of events) {
      const marked = () => page.getByRole('option', { selected: true, name: /\.$/ }).allInnerTexts();
      const before = String(await marked());
      await page.keyboard.press('Enter');
      await eventually(async () => String(await marked())).not.toBe(before);
      await placeOf(page).toMatchObject({ round });
    }
  });
});
