import { describe, expect, test } from 'vitest';
import { skipBrowserTests, useViewer, withPlayback } from '../viewer.ts';
import { duel, endless, sage, twoArmies } from './matches.ts';
import { button, eventually, placeOf, textOf } from './page.ts';

describe.skipIf(skipBrowserTests)('the timeline', () => {
  const viewer = useViewer();

  async function open(match, hash) {
    const page = await viewer.open((await match()).bytes, hash);
    const timeline = page.locator('arena-timeline');
    const slider = timeline.getByRole('slider', { name: 'Round', exact: true });
    const point = async (fraction) => {
      const { x, y, width } = await slider.boundingBox();
      return page.mouse.move(x + width * fraction, y + 20);
    };
    const drag = async (from, to) => {
      await point(from);
      await page.mouse.down();
      await point(to);
      await page.mouse.up();
    };
    return { page, timeline, slider, point, drag };
  }

  test('moves by a drag, by its buttons, by its keys and by a typed round', async () => {
    const { page, timeline, slider, drag } = await open(duel, '#round=0');
    await drag(0.1, 0.5);
    await placeOf(page).toEqual({ round: 4 });
    expect(await slider.getAttribute('aria-valuetext')).toBe('Round 4 of 8');
    await slider.press('ArrowUp');
    await placeOf(page).toEqual({ round: 5 });
    for (const [name, round] of [
      ['Next round', 6],
      ['Last round', 8],
      ['Previous round', 7],
      ['First round', 0],
    ]) {
      await button(timeline, name).click();
      await placeOf(page).toEqual({ round });
    }
    await page.keyboard.press('g');
    await page.keyboard.type('3\n');
    await placeOf(page).toEqual({ round: 3 });
    const box = timeline.getByLabel('Go to round');
    for (const typed of ['999', '']) {
      await box.fill(typed);
      await box.press('Enter');
      await placeOf(page).toEqual({ round: 8 });
      expect(await box.inputValue()).toBe('8');
    }
  });

  test('plays forwards and backwards at the chosen speed', async () => {
    const { page, timeline } = await open(duel, '#round=3');
    await timeline.getByLabel('Speed').selectOption('60');
    expect(await withPlayback(page, ({ speed }) => speed)).toBe(60);
    await button(timeline, 'Play').click();
    await placeOf(page).toEqual({ round: 8 });
    await button(timeline, 'Play backwards').click();
    await placeOf(page).toEqual({ round: 0 });
  });

  test('keeps to a loop that is drawn, stretched or typed', async () => {
    const { page, timeline, drag } = await open(duel, '#round=2');
    const loop = () => eventually(() => withPlayback(page, (playback) => playback.loop));
    await page.keyboard.down('Shift');
    await drag(2 / 8, 4 / 8);
    await page.keyboard.up('Shift');
    await loop().toEqual({ from: 2, to: 4 });
    await drag(4 / 8, 5 / 8);
    await loop().toEqual({ from: 2, to: 5 });
    await timeline.getByLabel('Loop from round').fill('1');
    await page.keyboard.press('Enter');
    await loop().toEqual({ from: 1, to: 5 });

    await timeline.getByLabel('Speed').selectOption('30');
    await withPlayback(page, (playback) => {
      window.shown = [];
      playback.subscribe(() => shown.at(-1) === playback.round || shown.push(playback.round));
    });
    await button(timeline, 'Play').click();
    await page.waitForFunction(() => shown.filter((round) => round === 1).length > 1);
    await button(timeline, 'Pause').click();
    expect(await page.evaluate(() => [Math.min(...shown), Math.max(...shown)])).toEqual([1, 5]);
    await button(timeline, 'Loop').click();
    await loop().toBeUndefined();
  });

  test('charts alive, kills or KD by team', async () => {
    const { timeline, point } = await open(duel, '#round=0');
    await eventually(() => timeline.locator('.line').count()).toBe(2);
    const paths = new Set();
    for (const [metric, tip] of [
      ['Alive', 'Red 1 Blue 1'],
      ['Kills', 'Red 1 Blue 0'],
      ['KD', 'Red 1 Blue 0'],
    ]) {
      await button(timeline, metric).click();
      await point(0.5);
      await textOf(timeline.locator('.tip')).toBe(`Round 4 ${metric} ${tip}`);
      paths.add(await timeline.locator('.line').first().getAttribute('d'));
    }
    expect(paths.size).toBeGreaterThan(1);
  });

  test('marks first blood and eliminations', async () => {
    const { page, timeline } = await open(duel, '#round=0');
    await button(timeline, /Round 4 · First blood/).click();
    await placeOf(page).toMatchObject({ round: 4 });
    await button(timeline, 'Round 8 · Eliminated · Blue').click();
    await placeOf(page).toMatchObject({ round: 8 });
  });

  test('marks rewinds and strategy errors, and selects who made them', async () => {
    const { page, timeline } = await open(sage, '#round=0');
    await button(timeline, /Round 3 · Strategy error/).click();
    await placeOf(page).toEqual({ round: 3, unit: 0 });
    // It shares its icon with the round before, which the first click goes to.
    await button(timeline, /Round 21 · Rewind/).click();
    await placeOf(page).toMatchObject({ round: 20 });
    await button(timeline, /Round 21 · Rewind/).click();
    await placeOf(page).toEqual({ round: 21, unit: 0 });
  });

  test("shows the selected unit's life and death", async () => {
    const { page, timeline, slider } = await open(duel, '#round=7&unit=1');
    const life = await timeline.getByRole('img', { name: 'Bob #1 is on the board from round 0 to 4' }).boundingBox();
    expect(life.width / (await slider.boundingBox()).width).toBeCloseTo(0.5);
    await button(timeline, 'Bob #1 dies in round 4').click();
    await placeOf(page).toEqual({ round: 4, unit: 1 });
  });

  test('zooms in on a long match until each round can be picked and is charted', async () => {
    const { page, timeline, point, drag } = await open(endless, '#round=15000');
    for (let click = 0; click < 6; click++) await button(timeline, 'Zoom the timeline in').click();
    await textOf(timeline.locator('.tick')).toContain('14,999 15,000 15,001');
    await eventually(async () => (await timeline.locator('.line').first().getAttribute('d')).split('L').length).toBe(
      11,
    );

    await timeline.getByLabel('First round in view').fill('100');
    await drag(0.1, 0.3);
    await placeOf(page).toEqual({ round: 103 });
    await point(0);
    await page.mouse.wheel(0, 200);
    await textOf(timeline.locator('.tick').last()).toBe('120');
    await button(timeline, 'Last round').click();
    await textOf(timeline.locator('.tick').last()).toBe('20,000');
    await button(timeline, 'Show the whole match').click();
    await textOf(timeline.locator('.tick').first()).toBe('0');
  });

  test('steps through the turns of a round in the order in which they ran', async () => {
    const turns = (await twoArmies()).events.filter(({ round, why }) => round === 1 && why);
    const { page, timeline } = await open(twoArmies, '#round=0');
    for (const turn of [0, 1, 2]) {
      await button(timeline, 'Next turn').click();
      await textOf(timeline.locator('.turns')).toBe(`Turn ${turn + 1} / ${turns.length}`);
      await textOf(page.locator('arena-board-caption [role=status]')).toMatch(new RegExp(`^. #${turns[turn].unit} `));
    }
    await button(timeline, 'Previous turn').click();
    await button(page.locator('arena-board-caption'), `#${turns[1].unit}`).click();
    await placeOf(page).toEqual({ round: 1, turn: 1, unit: turns[1].unit });
  });
});
