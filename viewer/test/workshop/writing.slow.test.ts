import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { percent } from '../../../packages/batch/wording.ts';
import { VIEW_CALLS } from '../../../packages/engine/view-calls.ts';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { colorsIn } from '../board.ts';
import { button, overflowsSideways, textArea, textOf } from '../editor/page.ts';
import { accessibilityFindings, settled, skipBrowserTests, useViewer, withPlayback } from '../viewer.ts';
import {
  botThat,
  caretLine,
  choose,
  edit,
  markedLines,
  openWorkshop,
  pane,
  problemsOn,
  replayOn,
  run,
  says,
} from './page.ts';

const STARTER = readFileSync('viewer/workshop/challenges/starter.ts', 'utf8');
const SOLUTION = readFileSync('viewer/test/workshop/solution.ts', 'utf8');
const LAPTOP = { viewport: { width: 1366, height: 650 } };
const CHANGED_COLOR = '#e0189a';

describe.skipIf(skipBrowserTests)('the workshop', () => {
  const viewer = useViewer();

  test('leads from the welcome page to a first win, and is fetched only then', async () => {
    const page = await viewer.visit('', LAPTOP);
    await button(page, 'Write a bot').waitFor();
    const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const assets = fetched
      .flatMap((url) => /assets\/.*/.exec(url) ?? [])
      .map((file) => readFileSync(`dist/viewer/${file}`));
    expect(assets.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0)).toBeLessThan(150_000);
    expect(assets.join()).not.toMatch(/cm-content|QTS_/);
    expect(await page.locator('meta[http-equiv]').getAttribute('content')).not.toMatch(/'unsafe-(eval|inline)'/);

    await button(page, 'Write a bot').click();
    await settled(page);
    expect(await textOf(page)).toBe(STARTER);
    expect(await withPlayback(page, ({ playing, selectedUnit }) => [playing, selectedUnit])).toEqual([false, 0]);
    expect(await accessibilityFindings(page)).toEqual([]);
    expect(await overflowsSideways(page)).toBe(false);

    await run(page);
    await says(page, 'You won in round 12.');
    await button(page, 'Challenge 1: Target practice, won').waitFor();
    await button(page, 'Next challenge').click();
    await says(page, 'view.pathTo(enemy)');
    await page.getByRole('heading', { level: 1, name: 'Round the Wall' }).waitFor();

    for (let step = 0; step < 3; step++) await page.goBack();
    await page.getByRole('heading', { name: 'Drop a replay here' }).waitFor();
  });

  test('gives the win rate that batch gives, and says when the seeds changed nothing', async () => {
    const page = await openWorkshop(viewer);
    await button(page, 'Play 20 seeds').click();
    await says(page, 'All seeds played the same match');
    expect(await pane(page).getByText('95%').count()).toBe(0);

    await edit(page, SOLUTION);
    await choose(page, 4);
    await button(page, 'Play 20 seeds').click();
    const cwd = folderWith({ 'my-bot.ts': SOLUTION });
    const { stdout } = await arena(
      'batch --save 9 --strategy my-bot.ts --use 0=my-bot --sandbox --seeds 1..20 --json',
      { cwd },
    );
    const [{ wins, winRate, low, high }] = JSON.parse(stdout).teams;
    await says(page, `${percent(winRate)} (95% interval: ${percent(low)} to ${percent(high)})`);
    expect(await button(page, /^Seed \d+: won/).count()).toBe(wins);

    await button(page, /^Seed \d+: won/)
      .first()
      .click();
    await says(page, 'You won in round');
  });

  test('completes and explains the calls of the view, and keeps a history', async () => {
    const page = await openWorkshop(viewer);
    await page.locator('.cm-line .call', { hasText: 'nearestEnemy' }).hover();
    await page.getByText(VIEW_CALLS.nearestEnemy.help).waitFor();

    await textArea(page).press('ControlOrMeta+End');
    await page.keyboard.type('view.pathT');
    await page.getByText(VIEW_CALLS.pathTo.help).waitFor();
    await page
      .getByRole('option', { name: /pathTo/ })
      .first()
      .click();
    await page.keyboard.type('enemy');
    expect(await textOf(page)).toBe(`${STARTER}view.pathTo(enemy)`);
    await expect.poll(async () => (await page.keyboard.press('ControlOrMeta+z'), textOf(page))).toBe(STARTER);
  });

  test('marks a syntax error and a throw at their lines, and a failed turn leads there', async () => {
    const page = await openWorkshop(viewer);
    await edit(page, botThat('const a = 1;', 'const b = ;'));
    await expect.poll(() => problemsOn(page)).toMatch(/^Line 4 Unexpected token/);
    expect(await markedLines(page)).toEqual(['const b = ;']);

    await edit(page, `const early = missing();\n${botThat()}`);
    await expect.poll(() => problemsOn(page)).toMatch(/^Line 1 ReferenceError/);

    await edit(page, botThat('const a = 1;', 'if (view.round === 3) view.nothing.here;'));
    await run(page);
    await expect.poll(() => problemsOn(page)).toMatch(/^Line 4 TypeError.* Round 3$/);
    expect(await markedLines(page)).toEqual(['if (view.round === 3) view.nothing.here;']);
    await button(page, 'Round 3').click();
    await page.locator('arena-inspector').getByRole('button', { name: 'Show my-bot.ts:4 in the editor' }).click();
    expect(await caretLine(page)).toBe(4);
  });

  test('shows what an edit would do in the paused round, and plays on from there', async () => {
    const page = await openWorkshop(viewer, LAPTOP);
    const original = await replayOn(page);
    await withPlayback(page, (playback) => playback.seek(3));
    const [aim, flight] = ['= -view.distance(enemy, at)', '= view.distance(enemy, at) * (view.round < 3 ? -1 : 1)'];
    await edit(page, flight, aim);

    await button(page, /^Now stepped from \[3,\s4\] to \[2,\s5\]/).waitFor();
    await button(page, /^Did stepped from \[3,\s4\] to \[4,\s3\]/).waitFor();
    expect(await page.locator('arena-decision .chosen, arena-decision .options li').first().innerText()).toMatch(
      /7\.62/,
    );
    await settled(page);
    expect(await colorsIn(page, [2, 5])).toContain(CHANGED_COLOR);
    await page.getByRole('img', { name: 'The edited bot differs in 5 rounds' }).waitFor();
    await says(page, '5 of 12 decisions would change.');
    expect(await accessibilityFindings(page)).toEqual([]);

    await withPlayback(page, (playback) => playback.seek(2));
    await button(page, /^Now The edited bot would do the same/).waitFor();
    await button(page, 'Next change').click();
    await button(page, /^Now stepped/).waitFor();
    await button(page, 'Play on from here').click();
    await button(page, 'First difference: round 3').waitFor();

    const cwd = folderWith({ 'target.rpl': original, 'my-bot.ts': STARTER.replace(aim, flight) });
    await arena('fork target.rpl --round 2 --recorded-actions --strategy my-bot.ts -o fork.rpl', { cwd });
    expect(await replayOn(page)).toEqual(readFileSync(`${cwd}/fork.rpl`));
  });

  test('speaks Chinese, and fits a phone', async () => {
    const page = await openWorkshop(viewer, { locale: 'zh-CN', viewport: { width: 390, height: 720 } });
    await edit(page, '= view.distance', '= -view.distance');
    await button(page, '从这里继续').waitFor();
    await page.locator('.cm-line .call', { hasText: 'nearestEnemy' }).hover();
    await page.getByText('视野内最近的敌人').waitFor();
    expect(await pane(page).locator('.top, .strip, .buttons').allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/[a-z]+ [a-z]+/),
    );
    expect(await overflowsSideways(page)).toBe(false);
  });
});
