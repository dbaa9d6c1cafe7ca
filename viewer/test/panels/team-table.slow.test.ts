import { describe, expect, test } from 'vitest';
import { skipBrowserTests, useViewer } from '../viewer.ts';
import { duel, freeForAll } from './matches.ts';
import { button, textOf } from './page.ts';

describe.skipIf(skipBrowserTests)('the team table', () => {
  const viewer = useViewer();

  test("gives each team's figures for the round on show, and sorts by any", async () => {
    const page = await viewer.open((await duel()).bytes, '#round=4');
    const table = page.locator('arena-team-table');
    const rows = () => textOf(table.getByRole('rowgroup'));
    await rows().toBe('Red 1 1 0 1.00 1 Blue 1 0 1 0.00 0');
    await page.keyboard.press('End');
    await button(table, 'Deaths').click();
    await rows().toBe('Blue 0 0 2 0.00 0 Red won 1 2 0 2.00 2');
    await textOf(table.locator('[aria-sort=descending]')).toBe('Deaths');
    await page.keyboard.press('Enter');
    await rows().toMatch(/^Red/);
  });

  test('copes with 10,000 teams', async () => {
    const { bytes, result } = await freeForAll();
    const page = await viewer.open(bytes, '#round=12');
    const table = page.locator('arena-team-table');
    expect(await table.getByRole('table').getAttribute('aria-rowcount')).toBe('10001');
    await table.getByRole('rowgroup').evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
    await textOf(table.getByRole('rowheader').last()).toBe('Team 9999');
    expect(await table.getByRole('row').count()).toBeLessThan(40);

    const [best] = result.teams.toSorted((a, b) => b.kills - a.kills);
    expect(best.kills).toBeGreaterThan(0);
    await button(table, 'Kills').click();
    await textOf(table.getByRole('rowheader').first()).toBe(`Team ${best.team}`);
  });
});
