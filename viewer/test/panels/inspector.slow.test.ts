import { describe, expect, test } from 'vitest';
import { skipBrowserTests, useViewer, withPlayback } from '../viewer.ts';
import { duel, MARKUP, sage, stalemate, twoArmies } from './matches.ts';
import { button, eventually, placeOf, textOf } from './page.ts';

describe.skipIf(skipBrowserTests)('the inspector', () => {
  const viewer = useViewer();

  async function open(match, hash) {
    const page = await viewer.open((await match()).bytes, hash);
    const inspector = page.locator('arena-inspector');
    const part = (selector) => textOf(inspector.locator(selector));
    const seek = (round) => withPlayback(page, (playback, wanted) => playback.seek(wanted), round);
    return { page, inspector, part, seek };
  }

  test('shows stats, kills, rounds lived, the action, its target, reason and result', async () => {
    const { part } = await open(duel, '#round=4&unit=0');
    await part('.heading').toContain('Ada #0 Red · pawn · [2, 1] hp 88 / 100');
    await part('.vitals').toBe(
      'STATS attack 100 defence 25 range 1.5 speed 0 vision ∞ energy 0 kills 1 rounds lived 4',
    );
    await part('.summary').toBe('Ada #0 attacked Bob #1 for 50 damage, leaving 0 hp. in-range');
    await part('.reasons').toContain('within its range of 1.5');
    await part('.results').toContain('Bob #1 was killed by Ada #0.');
  });

  test('shows the options with their terms, the one chosen, values, notes and logs', async () => {
    const { inspector, part } = await open(sage, '#round=1&unit=0');
    await part('.options .chosen').toBe('shield Chosen 7.5 safety 7 ground 0.5');
    await part('.options li:nth-child(2)').toBe('hide 1 safety 2 ground -1');
    expect(await inspector.locator('.options li').count()).toBe(5);
    await button(inspector, 'Show all 7').click();
    await part('.options li:last-child').toBe('[5, 0] -5');
    await part('.details').toBe('mood = wary');
    await part('.reasons').toContain('Better safe than sorry.');
    await part('.logs').toBe(MARKUP);
    await part('.results').toContain('gained 25 defence from ward');
  });

  test('shows an error, and that a trace was cut', async () => {
    const { part, seek } = await open(sage, '#round=3&unit=0');
    await part('.summary').toMatch(/its strategy threw an error.*out of ideas/);
    await seek(4);
    await part('.details').toContain('some of it is left out');
  });

  test('shows abilities, cooldowns, buffs and energy', async () => {
    const { part, seek } = await open(sage, '#round=2&unit=0');
    await part('.abilities li:has-text("blink")').toBe('blink 0 energy · reach 4 · cooldown 2 cooldown: 2 left');
    await part('.abilities li:has-text("warp") .badge').toMatch(/^locked: \d \/ 3 crystals/);
    await part('.abilities li:has-text("rewind") .badge').toBe('ready');
    await part('.buffs li').toBe('ward +25 defence rounds left: 7');
    await part('.vitals').toMatch(/defence 50 .* energy 40/);
    await seek(30);
    await part('.abilities li:has-text("rewind") .badge').toBe('too little energy');
    await part('.buffs').toBe('');
  });

  test('lists who targets a unit', async () => {
    const { page, inspector, part } = await open(duel, '#round=3&unit=0');
    await part('.hunters .chips').toBe('Bob #1 Cy #2');
    await button(inspector, 'Cy #2').click();
    await placeOf(page).toEqual({ round: 3, unit: 2 });
    await part('.hunters p').toBe('Nobody, in this round.');
  });

  test('keeps a dead unit, and names its killer', async () => {
    const { page, inspector, part } = await open(duel, '#round=7&unit=1');
    await part('.fate').toBe('Dead · Round 4 Bob #1 was killed by Ada #0.');
    await part('.health').toBe('hp 0 / 100');
    await part('.vitals').toContain('rounds lived 3');
    await button(inspector, 'Round 4').click();
    await placeOf(page).toEqual({ round: 4, turn: 0, unit: 1 });
    await button(inspector.locator('.fate'), '#0').click();
    await part('h2').toBe('Ada #0');
  });

  test('follows a unit before its birth, and through a death that is undone', async () => {
    const { page, part, seek } = await open(sage, '#round=0&unit=2');
    await part('.fate').toMatch(/^Not yet on the board · Round 3 Spawner 0 made Imp #2/);
    await withPlayback(page, (playback) => playback.selectUnit(1));
    await seek(20);
    await part('.fate').toContain('Dead · Round 20');
    await seek(21);
    await part('.fate').toBe('');
  });

  test('has a history to click and step through', async () => {
    const { page, inspector } = await open(duel, '#round=0&unit=1');
    const current = () => textOf(inspector.getByRole('option', { selected: true }));
    await inspector.getByRole('option', { name: 'Bob #1 attacked' }).click();
    await placeOf(page).toEqual({ round: 3, turn: 1, unit: 1 });
    await button(inspector, 'Previous event of this unit').click();
    await current().toBe('3 Ada #0 attacked Bob #1 for 50 damage, leaving 50 hp.');
    await placeOf(page).toEqual({ round: 3, turn: 0, unit: 1 });
    for (let step = 0; step < 4; step++) await page.keyboard.press('j');
    await current().toBe('4 Bob #1 was killed by Ada #0.');

    await button(inspector, 'Hide steps and waits').click();
    await inspector.getByRole('listbox').press('Home');
    await button(inspector, 'Next event of this unit').click();
    await placeOf(page).toEqual({ round: 3, turn: 0, unit: 1 });
  });

  test('keeps the history under the pointer while the decision above it changes', async () => {
    const { page, inspector, part } = await open(sage, '#round=1&unit=0');
    const row = inspector.getByRole('option', { name: 'used blink' });
    await row.hover();
    const { y } = await row.boundingBox();
    await page.mouse.down();
    await page.mouse.up();
    await part('.summary').toContain('used blink');
    await eventually(async () => Math.abs((await row.boundingBox()).y - y)).toBeLessThan(2);
  });

  test('charts hp, and goes to the round that is clicked', async () => {
    const { page, inspector } = await open(duel, '#round=0&unit=1');
    const chart = inspector.getByRole('img', { name: 'hp from round 0 to 4' });
    expect(await chart.locator('.line').first().getAttribute('d')).toBe(
      'M0.00 0.0L25.00 0.0L50.00 0.0L75.00 50.0L100.00 100.0',
    );
    await chart.click();
    await placeOf(page).toEqual({ round: 2, unit: 1 });
  });

  test('holds a stretch of a long life, and steps on past it', async () => {
    const { inspector, part, seek } = await open(stalemate, '#round=0&unit=0');
    await part('.history p').toMatch(/^Rounds 0 to 2,000 of a longer life[^…]*$/);
    await seek(2000);
    await button(inspector, 'Next event of this unit').click();
    await part('.history p').toContain('Rounds 1,001 to 3,001');
  });

  test('inspects a spawner', async () => {
    const { part, seek } = await open(sage, '#round=3&spawner=0');
    await part('section:first-of-type').toBe('made 1 limit 2 period 3 fires next in round 6');
    await part('.makes').toContain('Imp · pawn hp 7');
    await part('.newborn .chips').toBe('Imp #2');
    await seek(10);
    await part('.fate').toBe('Spent');
  });

  test('inspects cells', async () => {
    const { page, part } = await open(sage, '#round=1&cell=1,1');
    const select = (cell) => withPlayback(page, (playback, at) => playback.select({ kind: 'cell', at }), cell);
    await part('.scroll').toContain('Cell [1, 1] forest A unit that enters loses its next turn.');
    await select([0, 0]);
    await part('.here').toContain('Sage #0');
    await select([6, 2]);
    await part('.here').toContain('Spawner 0');
    await select((await sage()).events.find(({ type }) => type === 'crystal').at);
    await part('.here').toContain('A crystal of');
    await select([70, 0]);
    await part('.scroll').toBe('[70, 0] is off the map.');
  });

  test('finds a unit by id or name, living or dead', async () => {
    const { page, part } = await open(duel, '#round=8');
    const find = async (query) => {
      await page.getByRole('searchbox').fill(query);
      await page.keyboard.press('Enter');
    };
    await page.keyboard.press('/');
    await page.keyboard.type('ada\n');
    await part('h2').toBe('Ada #0');
    for (const [query, name] of [
      [' #2 ', 'Cy #2'],
      ['BO', 'Bob #1'],
      ['０', 'Ada #0'],
    ]) {
      await find(query);
      await part('h2').toBe(name);
    }
    await find('Zed');
    await textOf(page.locator('arena-unit-search [role=status]')).toBe('No unit is called “Zed”.');
    await find('3');
    await part('.scroll').toBe('This replay has no unit #3.');
  });

  test('goes through all the units of one name', async () => {
    const { events } = await twoArmies();
    const riders = events.filter(({ round, icon }) => round === 0 && icon === '马').map(({ unit }) => unit);
    const { page } = await open(twoArmies, '#round=0');
    await page.getByRole('searchbox').fill('马');
    for (const unit of riders.slice(0, 2)) {
      await page.keyboard.press('Enter');
      await eventually(() => page.url()).toContain(`unit=${unit}`);
    }
    await textOf(page.locator('arena-unit-search [role=status]')).toBe(`2 / ${riders.length}`);
  });
});
