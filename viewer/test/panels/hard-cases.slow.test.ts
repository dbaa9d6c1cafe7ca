import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { defineTeamStrategy } from '../../../packages/engine/strategy.ts';
import infinite from '../../../test/cases/infinite.ts';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import { LAPTOP, PHONE } from '../screens.ts';
import { skipBrowserTests, useViewer } from '../viewer.ts';
import { button, placeOf, textOf } from './page.ts';

const duelOf = (strategy) => `
map: { width: 12, height: 3 }
teams: [Red, Blue]
units: [{ at: [0, 1], team: 0, strategy: ${strategy} }, { at: [11, 1], team: 1 }]`;

const SPINNER = `export default {
  decide() {
    console.log('about to spin');
    for (;;);
  },
};`;

const boxesOf = async (locator) => Promise.all((await locator.all()).map((part) => part.boundingBox()));

describe.skipIf(skipBrowserTests)('hard cases for the panels', () => {
  const viewer = useViewer();

  test('a death thousands of rounds ahead is marked as a death', async () => {
    const { bytes } = await play(readFileSync('test/cases/long-life.yaml', 'utf8'));
    const page = await viewer.open(bytes, '#round=100&unit=0', LAPTOP);
    await button(page.locator('arena-scrubber'), /#0 dies in round 5,000/).click();
    await textOf(page.locator('.fate')).toBe('Dead · Round 5,000 ● #0 was killed by ● #1.');
  });

  test('the bars of the options line up beside scores of any length', async () => {
    const { bytes } = await play(duelOf('infinite'), { strategies: { infinite }, rounds: 1 });
    const page = await viewer.open(bytes, '#round=1&unit=0', PHONE);
    await textOf(page.locator('arena-decision .score')).toBe('-Infinity NaN');
    const [first, second] = await boxesOf(page.locator('arena-decision .bar'));
    expect(first.x).toBe(second.x);
  });

  test("a team's plan stands under the unit's reasons", async () => {
    const pack = defineTeamStrategy({
      plan: ({ trace }) => trace.note('Everybody wait.'),
      decide: () => ({ type: 'idle' }),
    });
    const { bytes } = await play(duelOf('pack'), { strategies: { pack }, rounds: 1 });
    const page = await viewer.open(bytes, '#round=1&unit=0', PHONE);
    await textOf(page.locator('arena-decision :is(h4, .plan)')).toBe("Why The team's plan Everybody wait.");
  });

  test('a forfeit leads to its turn, with what the bot logged, and explains why the unit left', async () => {
    const cwd = folderWith({ 'duel.yaml': duelOf('spin'), 'spin.ts': SPINNER });
    await arena('record duel.yaml --strategy spin.ts --sandbox -o a.rpl', { cwd });
    const page = await viewer.open(readFileSync(`${cwd}/a.rpl`), '', PHONE);
    await textOf(page.locator('arena-notices .words')).toContain('Red forfeited in round 3');
    await button(page, 'Go there').tap();
    await placeOf(page).toEqual({ round: 3, unit: 0 });
    await textOf(page.locator('arena-decision :is(.summary, .logs)')).toMatch(/out of fuel\. .*about to spin$/);
    const [logs, line] = await boxesOf(page.locator('.logs, .logs li'));
    expect(logs.height).toBeLessThan(2 * line.height);
    await button(page, 'Next round').tap();
    await textOf(page.locator('.fate')).toContain('its team had forfeited');
  });

  test('a file that cannot be fetched is explained in Chinese', async () => {
    const page = await viewer.visit('?replay=gone.rpl', { locale: 'zh-CN' });
    await textOf(page.getByRole('alert')).toContain(`无法获取 ${viewer.url}gone.rpl：服务器返回了 404。`);
  });
});
