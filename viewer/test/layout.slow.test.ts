import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { duel } from './panels/matches.ts';
import { eventually, placeOf } from './panels/page.ts';
import { hiddenDecisions, LAPTOP, PHONE } from './screens.ts';
import { skipBrowserTests, useViewer } from './viewer.ts';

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
