import { beforeAll, describe, expect, test } from 'vitest';
import { BOARD_COLORS } from '../board/colors.ts';
import { play } from '../../test/support/matches.ts';
import { clickCell, colorsIn, press } from './board.ts';
import { momentOn, pick, skipBrowserTests, useViewer, withPlayback } from './viewer.ts';

const positionOf = (page) => withPlayback(page, ({ round, selectedUnit }) => ({ round, unit: selectedUnit }));

describe.skipIf(skipBrowserTests)('the viewer', () => {
  const viewer = useViewer({ reusePage: true });
  let match;
  beforeAll(async () => (match = await play(5, { rounds: 40 })));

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
