import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findSave } from '../../../packages/scenario/saves.ts';
import { arena, folderWith, startArena } from '../../../test/support/cli.ts';
import { play } from '../../../test/support/matches.ts';
import { BLANK } from '../../editor/model/snapshot.ts';
import { pointOf } from '../board.ts';
import { accessibilityFindings, settled, skipBrowserTests, useViewer, withPlayback } from '../viewer.ts';
import { pictureOf, scenarioOf } from './model.ts';
import {
  button,
  downloadOf,
  draw,
  enter,
  field,
  overflowsSideways,
  painted,
  pressRussian,
  setText,
  textArea,
  textOf,
} from './page.ts';

const SMALL = '# Mine\nmap: { width: 7, height: 3 }\nunits:\n  - { at: [0, 0], hp: 50 } # scout\n';
const ENDLESS = `map: { width: 200, height: 200 }
rules: { maxRounds: 1000000 }
units: [{ rect: { from: [0, 0], to: [199, 199], step: 2 }, team: each, atk: 0 }]`;

const boardOf = async (page) => pictureOf(scenarioOf(await textOf(page)));

describe.skipIf(skipBrowserTests)('the editor', () => {
  const viewer = useViewer();

  async function openEditor(text?, options?) {
    const page = await painted(await viewer.visit('#editor', options));
    if (text) await setText(page, text);
    await textArea(page).blur();
    return painted(page);
  }

  test('opens from `arena view`, and what is drawn runs, downloads and verifies', async () => {
    const server = startArena('view --no-open --port 0');
    try {
      const page = await viewer.visit((await server.printed(/http:\S+\//))[0]);
      await button(page, 'Draw a scenario').click();
      await enter(page, 'scenario name', 'First Fight');
      await enter(page, 'width', '9');
      await enter(page, 'height', '5');
      await draw(page, 'Line', [3, 1], [3, 3]);
      await draw(page, 'Circle', [1, 2], [1, 1]);
      await draw(page, 'Spawner', [0, 0]);
      await draw(page, 'Forest', [0, 4], [2, 4]);
      await button(page, 'Mirror left to right').click();
      await field(page, 'strategy').selectOption('prophet');
      await draw(page, 'Unit', [4, 0]);
      await field(page, 'Seed').fill('lucky');
      expect(await boardOf(page)).toEqual(['A...0...B', '.0.0.1.1.', '0000.1111', '.0.0.1.1.', 'fff...fff']);

      await button(page, 'Run').click();
      await settled(page);
      const opened = await withPlayback(page, ({ replay }) => replay.result);
      await page.goBack();
      const [scenario, replay] = [
        await downloadOf(page, 'Download the YAML'),
        await downloadOf(page, 'Download the replay'),
      ];
      const cwd = folderWith({ [scenario.name]: scenario.bytes, [replay.name]: replay.bytes });
      expect(await arena('verify first-fight.rpl', { cwd })).toMatchObject({ status: 0 });
      expect(String(scenario.bytes)).toContain('#   arena record first-fight.yaml --seed lucky -o first-fight.rpl\n');
      const { stdout } = await arena('record first-fight.yaml --seed lucky -o again.rpl --json', { cwd });
      expect(readFileSync(join(cwd, 'again.rpl'))).toEqual(replay.bytes);
      expect(JSON.parse(stdout)).toMatchObject({ rounds: opened.rounds, outcome: opened.outcome });
    } finally {
      server.child.kill();
    }
  });

  test('edits the selection, the teams and the rules in the text, and keeps its comments', async () => {
    const page = await openEditor(SMALL);
    await draw(page, 'Select and move', [0, 0], [2, 1]);
    await enter(page, 'attack', '70');
    await page.getByRole('group', { name: 'team' }).getByRole('button', { name: 'team 1' }).click();
    await enter(page, 'Name of team 1', 'Scouts');
    await page.getByText('Rules', { exact: true }).click();
    await field(page, 'turns').selectOption('simultaneous');
    const text = await textOf(page);
    expect(text).toMatch(/^# Mine\n[^]*- \{ at: \[2, 1\], team: 1, hp: 50, atk: 70 \} # scout/);
    expect(scenarioOf(text)).toMatchObject({ rules: { turns: 'simultaneous' }, teams: [{}, { name: 'Scouts' }] });
    expect(await page.locator('.cm-line.marked').innerText()).toContain('# scout');
    await button(page, 'Delete').click();
    expect(scenarioOf(await textOf(page)).units).toEqual([]);
  });

  test('undoes and redoes drawing, typing and a fresh start in one history', async () => {
    const page = await openEditor(SMALL);
    await draw(page, 'Erase', [0, 0]);
    const erased = await textOf(page);
    await button(page, /^Start from…/).click();
    await button(page, /Two Armies/).click();
    expect(await textOf(page)).toBe(findSave(5).text);
    for (const expected of [erased, SMALL, BLANK]) {
      await textArea(page).press('Control+z');
      expect(await textOf(page)).toBe(expected);
    }
    expect(await button(page, 'Undo').isDisabled()).toBe(true);
    await button(page, 'Redo').click();
    await page.keyboard.press('Control+Shift+z');
    expect(await textOf(page)).toBe(erased);
  });

  test('marks a mistake where it stands, and neither draws nor runs until it is fixed', async () => {
    const page = await openEditor(SMALL);
    const mistaken = SMALL.replace('hp', 'hpp');
    await setText(page, mistaken);
    expect(await page.locator('.cm-lintRange-error').innerText()).toBe('hpp');
    expect(await page.locator('#problems').innerText()).toMatch(/Line 4 .*Did you mean "hp"/);
    await draw(page, 'Unit', [3, 1]);
    await button(page, 'Run').click();
    expect(
      await page
        .locator('arena-code-editor')
        .evaluate(({ view: { state } }) => [`${state.doc}`, state.selection.main.head]),
    ).toEqual([mistaken, SMALL.indexOf('hp')]);
    await setText(page, SMALL.replace('[0, 0]', '[9, 9]'));
    expect(await page.locator('p.warning').innerText()).toMatch(/Line 4 .*off the map/);
  });

  test('says why it refuses a change', async () => {
    const page = await openEditor(`${SMALL}rules: { rotate: 1 }\n`);
    await draw(page, 'Unit', [3, 1]);
    expect(await page.getByRole('alert').innerText()).toContain('Rotating needs one unit a team');
    expect(await boardOf(page)).toEqual(['0......', '.......', '.......']);
  });

  test('stays open and says what is missing when there is nobody to fight', async () => {
    const page = await openEditor(SMALL);
    await button(page, 'Run').click();
    await page.getByRole('alert').getByText('it takes two teams').waitFor();
    await button(page, 'Mirror left to right').click();
    await button(page, 'Run').click();
    await settled(page);
    expect(await withPlayback(page, ({ lastRound }) => lastRound)).toBeGreaterThan(0);
  });

  test('loses nothing in a reload, not even text that does not parse or another tab’s work', async () => {
    const page = await openEditor(SMALL);
    await field(page, 'Seed').fill('42');
    await setText(page, `${SMALL}  - { at: [`);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await setText(other, 'other');
    await page.reload();
    await painted(page);
    expect([await textOf(page), await field(page, 'Seed').inputValue()]).toEqual([`${SMALL}  - { at: [`, '42']);
    expect(await page.getByRole('application').getAttribute('aria-label')).toBe('The map, 7 by 3');
    await button(page, 'Undo').click();
    expect(await textOf(page)).toBe(SMALL);
  });

  test('keeps the work of two tabs after both are closed, until it is deleted', async () => {
    const [left, right] = ['Left', 'Right'].map((name) => `name: ${name}\n${SMALL}`);
    const first = await openEditor(left);
    const newTab = async () => {
      const tab = await first.context().newPage();
      await tab.goto(`${viewer.url}#editor`);
      return tab;
    };
    const second = await newTab();
    await setText(second, right);
    await Promise.all([first.close(), second.close()]);
    const page = await newTab();
    expect(await textOf(page)).toBe(right);
    await button(page, /1 more draft/).click();
    await button(page, /^Left/).click();
    expect(await textOf(page)).toBe(left);
    await button(page, /^Start from…/).click();
    await button(page, 'Delete the draft Right').click();
    await button(page, 'Delete for good').click();
    expect(await page.getByRole('dialog').getByRole('listitem').count()).toBe(0);
  });

  test('loses no terrain and no comment when the size is stepped down and up', async () => {
    const text = 'map:\n  rows:\n    - "..f" # north\n    - "#.+" # south\n';
    const page = await openEditor(text);
    for (const side of ['width', 'height']) await field(page, side).press('ArrowDown');
    expect(scenarioOf(await textOf(page)).map).toEqual({ width: 2, height: 1, rows: ['..'] });
    for (const side of ['width', 'height']) await field(page, side).press('ArrowUp');
    expect(await textOf(page)).toBe(text);
  });

  test('says what Mirror has replaced, and takes Undo and the tools from a Russian layout', async () => {
    const ambush = readFileSync('test/cases/commented.yaml', 'utf8');
    const page = await openEditor(ambush);
    await button(page, 'Mirror left to right').click();
    expect(await page.getByRole('alert').innerText()).toContain('Mirror replaced 8 units and 1 spawner.');
    await pressRussian(page, 'я', 'KeyZ', { ctrl: true });
    await pressRussian(page, 'а', 'KeyF');
    expect([await textOf(page), await button(page, 'Forest').getAttribute('aria-pressed')]).toEqual([ambush, 'true']);
  });

  test('warns when the browser will not store the work', async () => {
    const page = await openEditor();
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await draw(page, 'Unit', [3, 1]);
    expect(await page.getByRole('alert').innerText()).toContain('not storing your work');
  });

  test('shows a run’s progress, and cancelling ends its worker', async () => {
    const page = await openEditor(ENDLESS);
    await button(page, 'Run').click();
    await page.getByText(/Round [1-9][\d,]* · 10,000 alive/).waitFor();
    await button(page, 'Cancel').click();
    await expect.poll(() => page.workers().length).toBe(0);
    expect([await button(page, 'Run').isEnabled(), await textOf(page)]).toEqual([true, ENDLESS]);
  });

  test('draws from the keyboard alone, and lists its keys', async () => {
    const page = await openEditor(SMALL);
    await page.getByRole('application').focus();
    const keys = '2 l Enter ArrowRight ArrowRight Enter m ArrowDown Enter v ArrowUp Enter ArrowUp Enter r Enter Escape';
    for (const key of keys.split(' ')) await page.keyboard.press(key);
    expect(await boardOf(page)).toEqual(['0..111.', '.......', '.....#.']);
    expect(await page.locator('[aria-live="polite"].place').innerText()).toMatch(/^\[5, 0\] · team 1 · pawn$/i);
    await page.keyboard.press('?');
    expect(await page.getByRole('dialog').innerText()).toContain('Undo, redo');
  });

  test('draws with one finger, and zooms without drawing with two', async () => {
    const page = await openEditor(SMALL, { hasTouch: true, viewport: { width: 390, height: 800 } });
    await page.getByRole('application').scrollIntoViewIfNeeded();
    const session = await page.context().newCDPSession(page);
    const touch = async (...transitions) => {
      const points = await Promise.all(
        transitions.map((cells) => Promise.all(cells.map((cell) => pointOf(page, cell)))),
      );
      for (const [index, touchPoints] of points.entries())
        await session.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints });
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await touch([[1, 2]], [[4, 2]]);
    await touch(
      [
        [2, 1],
        [4, 1],
      ],
      [
        [1, 1],
        [5, 1],
      ],
    );
    await expect
      .poll(() => page.locator('arena-editor-board').evaluate(({ bench }) => bench.camera.fitted))
      .toBe(false);
    expect(await boardOf(page)).toEqual(['0......', '.......', '.0000..']);
  });

  test('starts from the open replay, whose text stays text, and gives the command for a user’s strategy', async () => {
    const name = '<img src=x onerror=alert(1)>';
    const text = `name: "${name}"\nmap: { width: 5, height: 1 }\nteams: ["${name}"]\nunits: [{ at: [0, 0], strategy: mine }]`;
    const { bytes } = await play(text, { seed: 'a b', strategies: { mine: { decide: () => ({ type: 'idle' }) } } });
    const page = await viewer.open(bytes);
    await button(page, 'Editor').click();
    await button(page, 'Run').click();
    const stem = 'img-src-x-onerror-alert-1';
    expect(await page.locator('.command').innerText()).toBe(
      `arena record ${stem}.yaml --seed 'a b' --strategy mine=mine.ts -o ${stem}.rpl`,
    );
    expect([await field(page, 'Name of team 0').inputValue(), await page.locator('img').count()]).toEqual([name, 0]);
    await button(page, 'Back to the viewer').click();
    await settled(page);
    await expect.poll(() => page.url()).toContain('?replay=match.rpl');
  });

  test('opens a scenario file as it was saved on Windows, and refuses one that is not text', async () => {
    const page = await viewer.visit();
    const pick = async (name, bytes) => {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open').click()]);
      await chooser.setFiles(viewer.host(name, bytes));
    };
    await pick('mine.yaml', `\ufeff${SMALL.replaceAll('\n', '\r\n')}`);
    await expect.poll(() => textOf(page)).toBe(SMALL);
    await pick('zeros.yaml', Buffer.alloc(9));
    await page.getByText('not UTF-8 text').waitFor();
    expect(await textOf(page)).toBe(SMALL);
  });

  test.each([
    { colorScheme: 'light', locale: 'en-US', width: 1280, run: 'Run' },
    { colorScheme: 'dark', locale: 'zh-CN', width: 360, run: '运行' },
  ])('has no serious axe findings in $colorScheme, $locale, $width px', async ({ width, run, ...options }) => {
    const page = await openEditor(`${SMALL}  - { at: [0, 0], name: "Ada" }\n`, {
      ...options,
      viewport: { width, height: 800 },
    });
    expect(await button(page, run).isVisible()).toBe(true);
    for (const summary of await page.locator('details:not([open]) summary').elementHandles()) await summary.click();
    const findings = await accessibilityFindings(page);
    await setText(page, SMALL.replace('50', '-1'));
    await page.locator('.cm-line.error').waitFor();
    findings.push(...(await accessibilityFindings(page)));
    await page.locator('[aria-haspopup="dialog"]').click();
    expect([...findings, ...(await accessibilityFindings(page))]).toEqual([]);
    expect(await overflowsSideways(page)).toBe(false);
  });
});
