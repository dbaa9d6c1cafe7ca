import { describe, expect, test } from 'vitest';
import { skipBrowserTests, useViewer } from '../viewer.ts';
import { duel, endless, freeForAll } from './matches.ts';
import { button, eventually, placeOf, textOf } from './page.ts';

describe.skipIf(skipBrowserTests)('the event log', () => {
  const viewer = useViewer();

  async function open(match, hash) {
    const page = await viewer.open((await match()).bytes, hash);
    await page.getByRole('tab', { name: 'Events' }).click();
    const log = page.locator('arena-event-log');
    const search = async (where) => {
      await log.getByLabel('Condition').fill(where);
      await page.keyboard.press('Enter');
    };
    const list = log.getByRole('listbox');
    return { page, log, list, search, rows: () => textOf(list.locator('.sentence')) };
  }

  test("lists the round's events in order, and a click goes to the moment", async () => {
    const { page, list, rows } = await open(duel, '#round=4');
    await rows().toMatch(
      /^Ada #0 attacked Bob #1 .* Bob #1 was killed .* Cy #2 stepped .* Round 4 ended with 2 alive.$/,
    );
    await list.getByText('Cy #2 stepped').click();
    await placeOf(page).toEqual({ round: 4, turn: 1, unit: 2 });
    await page.keyboard.press('ArrowUp');
    await placeOf(page).toEqual({ round: 4, turn: 0, unit: 1 });
    await page.keyboard.press('.');
    await textOf(list.getByRole('option', { selected: true })).toMatch(/^2 Cy #2 stepped/);
  });

  test('filters by team, unit and kind', async () => {
    const { log, rows } = await open(duel, '#round=3&unit=2');
    await log.getByLabel('Filter by team').selectOption('Blue');
    await rows().toMatch(/^Bob #1 attacked [^.]*\. Cy #2 stepped [^.]*\.$/);
    await button(log, 'Attacks').click();
    await rows().toMatch(/^Bob #1 attacked [^.]*\.$/);
    await button(log, 'Attacks').click();
    await log.getByLabel('Filter by team').selectOption('All teams');
    await log.getByLabel('Filter by unit').fill('#1');
    await rows().toMatch(/^Ada #0 attacked Bob #1 [^.]*\. Bob #1 attacked [^.]*\.$/);
    await button(log, 'Filter by the selected unit').click();
    await rows().toMatch(/^Cy #2 stepped [^.]*\.$/);
    await button(log, 'Deaths').click();
    await textOf(log.locator('.empty')).toContain('Nothing in this round matches.');
  });

  test('goes to the next and previous match of a condition, round the whole match', async () => {
    const { page, log, search, rows } = await open(duel, '#round=0');
    await search('damage > 0 and team == "Red" or type == "death"');
    await placeOf(page).toEqual({ round: 3, turn: 0, unit: 0 });
    await rows().toBe('Ada #0 attacked Bob #1 for 50 damage, leaving 50 hp.');
    for (const [name, round, unit] of [
      ['Next match', 4, 0],
      ['Next match', 4, 1],
      ['Next match', 7, 0],
      ['Previous match', 4, 1],
      ['Previous match', 4, 0],
      ['Previous match', 3, 0],
      ['Previous match', 8, 2],
    ]) {
      await button(log, name).click();
      await placeOf(page).toEqual({ round, turn: 0, unit });
    }
    await textOf(log.getByRole('status')).toBe('Went on from the end.');
  });

  test('says what is wrong with a condition, and when nothing fits', async () => {
    const { log, search } = await open(duel, '#round=0');
    await search('damage >');
    await textOf(log.getByRole('alert')).toMatch(/column 9: Expected/);
    await search('mood == 1');
    await textOf(log.getByRole('alert')).toMatch(/column 1: Unknown name "mood"/);
    await search('damage > 50');
    await textOf(log.getByRole('status')).toBe('Nothing in the whole match fits.');
    expect(await log.getByRole('alert').count()).toBe(0);
  });

  test('finds a far match in a long replay, and a stalled search can be stopped', async () => {
    const { page, log, search } = await open(endless, '#round=0');
    await search('type == "spawn" and round == 3000');
    await placeOf(page).toMatchObject({ round: 3000 });

    await page.reload();
    await page.getByRole('tab', { name: 'Events' }).click();
    await page.route('**/*', () => {});
    await search('round == 5');
    await button(log, 'Stop').click();
    await textOf(log.getByRole('status')).toBe('');
  });

  test('renders a screenful of 10,000 events, and reaches the last', async () => {
    const { log, list } = await open(freeForAll, '#round=1');
    await textOf(log.locator('.count')).toBe('Round 1 · 10,001 events');
    await list.press('End');
    await textOf(list.getByRole('option', { selected: true })).toMatch(/^Round 1 ended/);
    expect(await list.getByRole('option').count()).toBeLessThan(40);
    await log.getByLabel('Filter by team').fill('9999');
    await eventually(() => list.getByRole('option').count()).toBe(1);
  });
});
