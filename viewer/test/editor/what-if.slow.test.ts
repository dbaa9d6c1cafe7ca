import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import { BOARD_COLORS } from '../../board/colors.ts';
import { clickCell, colorsIn } from '../board.ts';
import { accessibilityFindings, reload, settled, skipBrowserTests, useViewer, withPlayback } from '../viewer.ts';
import { button, downloadOf, field, overflowsSideways } from './page.ts';

const DUEL = `map: { width: 12, height: 4 }
teams: [Weak, Strong]
units: [{ at: [0, 0], name: Ada }, { at: [11, 0], team: 1, hp: 300 }]`;

const panelOf = (page) => page.locator('arena-what-if');

describe.skipIf(skipBrowserTests)('the what-if', () => {
  const viewer = useViewer();
  let duel;
  beforeAll(async () => (duel = await play(DUEL)));

  async function ask(bytes, hash = '#round=2&unit=0', options = {}) {
    const page = await viewer.open(bytes, hash, options);
    await button(page, /^(What if|假如)$/).click();
    await page.getByRole('dialog').waitFor();
    return page;
  }

  test('opens the fork beside the original, and it verifies and equals the command line’s', async () => {
    const page = await ask(duel.bytes);
    await field(page, 'strategy').selectOption('tracker');
    await clickCell(page, [4, 3]);
    await field(page, 'attack').fill('900');
    await button(page, 'Play on').click();
    await page.getByText('First difference: round 3').waitFor();
    expect(await panelOf(page).locator('dl').innerText()).toMatch(/Original\s+Strong[^]*What if\s+Weak/);
    await expect.poll(() => withPlayback(page, ({ file }) => file.name)).toBe('match-what-if.rpl');
    expect(await withPlayback(page, ({ files }) => files.map(({ name }) => name))).toEqual([
      'match.rpl',
      'match-what-if.rpl',
    ]);

    const fork = await downloadOf(page, 'Download the fork');
    const cwd = folderWith({ 'match.rpl': duel.bytes, [fork.name]: fork.bytes });
    expect(await arena('verify match-what-if.rpl', { cwd })).toMatchObject({ status: 0 });
    await arena(
      'fork match.rpl --round 2 --set unit.0.strategy=tracker --set unit.0.at=4,3 --set unit.0.atk=900 -o cli.rpl',
      { cwd },
    );
    expect(readFileSync(join(cwd, 'cli.rpl'))).toEqual(fork.bytes);

    await button(page, 'Try another').click();
    await button(page, /Take back.*attack 25 → 900/).click();
    expect(await panelOf(page).locator('h2, li').allInnerTexts()).toEqual([
      'What if, after round 2…',
      'Ada #0 · strategy pawn → tracker',
      'Ada #0 · place [2, 0] → [4, 3]',
    ]);
  });

  test('draws its changes on the board until it is closed', async () => {
    const page = await ask(duel.bytes);
    const isMarked = async (at) => (await colorsIn(page, at)).includes(BOARD_COLORS.light.difference);
    const marked = () => Promise.all([isMarked([4, 3]), isMarked([9, 0])]);
    await clickCell(page, [4, 3]);
    await expect.poll(marked).toEqual([true, false]);
    await clickCell(page, [9, 0]);
    await button(page, 'Take it off the board').click();
    await expect.poll(marked).toEqual([true, true]);
    await button(page, 'Close').click();
    await expect.poll(marked).toEqual([false, false]);
  });

  test('words the difference, gives both endings, and leaves the way out of the comparison in reach', async () => {
    const page = await ask(duel.bytes);
    await field(page, 'attack').fill('900');
    await button(page, 'Play on').click();
    await page.getByText('Ada #0 · attack: 25 in A, 900 in B').waitFor();
    await expect
      .poll(() => page.locator('arena-boards .label > span').allInnerTexts())
      .toEqual([expect.stringMatching(/^Strong won/), expect.stringMatching(/^Weak won/)]);
    await button(page, 'Stop comparing, and keep B').click();
    await button(page, 'Play on').waitFor();
    expect([await field(page, 'attack').inputValue(), await panelOf(page).locator('li').count()]).toEqual(['900', 0]);
  });

  test('says why a change cannot be made, and when none can follow', async () => {
    const page = await ask(duel.bytes);
    await field(page, 'x').fill('9');
    await button(page, 'Play on').click();
    expect(await panelOf(page).getByRole('alert').innerText()).toContain('not a free cell');
    await withPlayback(page, (playback) => playback.seek(playback.lastRound));
    expect(await page.getByRole('dialog').innerText()).toMatch(/not on the board[^]*The match ends in this round/);
    await page.keyboard.press('Escape');
    expect(
      await button(page, 'What if').evaluate((element) => [element.ariaExpanded, element.matches(':focus')]),
    ).toEqual(['false', true]);
  });

  test('keeps its changes through Escape, closing and a reload, and then its fork', async () => {
    const page = await ask(duel.bytes);
    const listed = async () => {
      await panelOf(page).locator('li').waitFor();
      return panelOf(page).locator('li').allInnerTexts();
    };
    await field(page, 'attack').fill('900');
    await page.keyboard.press('Escape');
    expect(await listed()).toEqual(['Ada #0 · attack 25 → 900']);
    await page.keyboard.press('Escape');
    await button(page, 'What if').click();
    await reload(page);
    expect(await listed()).toEqual(['Ada #0 · attack 25 → 900']);
    await button(page, 'Play on').click();
    expect(await panelOf(page).locator('dl').innerText()).toMatch(/Original\s+Strong[^]*What if\s+Weak/);
    await button(page, 'Try another').click();
    expect(await listed()).toEqual(['Ada #0 · attack 25 → 900']);
  });

  test('lists the hp that it will play when hp and its maximum disagree', async () => {
    const page = await ask(duel.bytes);
    const listed = () => panelOf(page).locator('li').allInnerTexts();
    await field(page, 'hp').fill('160');
    expect(await listed()).toEqual(['Ada #0 · hp 100 → 160', 'Ada #0 · maximum hp 100 → 160']);
    await field(page, 'maximum hp').fill('50');
    expect(await listed()).toEqual(['Ada #0 · maximum hp 100 → 50', 'Ada #0 · hp 100 → 50']);
    expect(await field(page, 'hp').inputValue()).toBe('50');
    await button(page, 'Play on').click();
    await button(page, 'Try another').waitFor();
    const played = await withPlayback(page, ({ files }) => files[1].replay.header.interventions);
    expect(played.map(({ stat, value }) => `${stat} ${value}`)).toEqual(['maxHp 50', 'hp 50']);
  });

  test('shows a refusal on a phone’s screen, in Chinese', async () => {
    const page = await ask(duel.bytes, undefined, { locale: 'zh-CN', viewport: { width: 390, height: 720 } });
    await field(page, '攻击').fill('-1');
    expect(await field(page, '攻击').evaluate((input) => input.validationMessage)).toMatch(/^请输入 0 到/);
    await field(page, '攻击').fill('1');
    await field(page, 'x').fill('9');
    await button(page, '继续对局').click();
    const alert = panelOf(page).getByRole('alert');
    expect(await alert.innerText()).toContain('不能移到 [9, 0]');
    const [{ y, height }, panel] = [await alert.boundingBox(), await page.getByRole('dialog').boundingBox()];
    expect([y > panel.y, y + height < Math.min(720, panel.y + panel.height)]).toEqual([true, true]);
  });

  test('can be cancelled', async () => {
    const { bytes } = await play(`map: { width: 200, height: 200 }
rules: { maxRounds: 1000000 }
units: [{ at: [0, 0], team: 1, atk: 0, hp: 1 }, { rect: { from: [2, 2], to: [99, 99] }, atk: 0 }, { at: [1, 0] }]`);
    const page = await ask(bytes, '#round=0&unit=0');
    await field(page, 'hp').fill('1000000000');
    await button(page, 'Play on').click();
    await page.getByText(/alive$/).waitFor();
    await button(page, 'Cancel').click();
    await expect.poll(() => page.workers().length).toBe(0);
    expect(await withPlayback(page, ({ files }) => files.length)).toBe(1);
  });

  test('gives a command that works when the match needs a user’s strategy', async () => {
    const cwd = folderWith({ 'duel.yaml': DUEL });
    await arena('new-strategy mine.ts', { cwd });
    await arena('record duel.yaml --strategy mine.ts --use 1=mine -o match.rpl', { cwd });
    const page = await ask(readFileSync(join(cwd, 'match.rpl')));
    await field(page, 'hp').fill('1');
    const command = await page.locator('.command').innerText();
    expect(command).toBe(
      'arena fork match.rpl --round 2 --set unit.0.hp=1 --strategy mine=mine.ts -o match-what-if.rpl',
    );
    expect(await arena(command.split(' ').slice(1), { cwd })).toMatchObject({ status: 0 });
  });

  test('gives the command in an exported page, which has neither editor nor engine', async () => {
    const cwd = folderWith({ 'duel.rpl': duel.bytes });
    await arena('export duel.rpl -o duel.html', { cwd });
    const page = await viewer.visit(`${pathToFileURL(join(cwd, 'duel.html')).href}#round=2&unit=1`);
    await settled(page);
    await button(page, 'What if').click();
    await button(page, 'Take it off the board').click();
    expect(await page.locator('.command').innerText()).toBe(
      'arena fork duel.rpl --round 2 --remove 1 -o duel-what-if.rpl',
    );
    expect(await button(page, 'Editor').count()).toBe(0);
    expect(readFileSync(join(cwd, 'duel.html'), 'utf8')).not.toMatch(/playRound|Mirror left/);
  });

  test.each([
    { colorScheme: 'light', locale: 'en-US', width: 1280, label: 'attack' },
    { colorScheme: 'dark', locale: 'zh-CN', width: 360, label: '攻击' },
  ])('has no serious axe findings in $colorScheme, $locale, $width px', async ({ width, label, ...options }) => {
    const page = await ask(duel.bytes, undefined, { ...options, viewport: { width, height: 800 } });
    await field(page, label).fill('900');
    expect(await accessibilityFindings(page)).toEqual([]);
    expect(await overflowsSideways(page)).toBe(false);
  });
});
