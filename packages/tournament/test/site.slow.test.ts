import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import express from 'express';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { arena, folderWith } from '../../../test/support/cli.ts';
import { skipFirefoxTests } from '../../../test/support/programs.ts';
import { downloadAfter, skipBrowserTests } from '../../../test/support/shared-browser.ts';
import { useFirefox } from '../../../viewer/test/firefox.ts';
import { accessibilityFindings, momentOn, settled, useViewer, withPlayback } from '../../../viewer/test/viewer.ts';
import { formatBytes } from '../../core/text.ts';

const SECRET = 'my-secret-plan';
const CLASS = {
  'duel.yaml': `
map: { width: 8, height: 3 }
rules: { maxRounds: 200 }
units: [{ at: [0, 1], team: 0 }, { at: [7, 1], team: 1 }]`,
  'class/王小明.ts': `export default { decide(view) {
    if (view.round === 3) throw new Error('<img src=x> broke'); // ${SECRET}
    return { type: 'idle' };
  } };`,
  'class/Zoë Müller.ts': `export default { abilities: ['bolt'], decide: () => ({ type: 'idle' }) }; // ${SECRET}`,
  'class/spinner.ts': `export default { decide() { for (;;); } }; // ${SECRET}`,
  'class/broken.ts': `export default { decide( /* ${SECRET} */ ;`,
};
const COMMAND = 'tournament class soldier --map duel.yaml --seeds 1 --salt fixed --fuel 200000 --jobs 1 -o site';
const PHONE = { viewport: { width: 390, height: 720 }, locale: 'zh-CN', colorScheme: 'dark' };

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
const holding = (folder, text) => filesIn(folder).filter((path) => readFileSync(join(folder, path)).includes(text));

async function play(cwd, flags = '') {
  const run = await arena(COMMAND + flags, { cwd });
  expect(run.status, run.stderr).toBe(0);
  return run.stdout;
}

describe.skipIf(skipBrowserTests)("a tournament's site", { timeout: 120_000 }, () => {
  const viewer = useViewer();
  let site, printed, onDisk;

  beforeAll(async () => {
    const cwd = folderWith(CLASS);
    printed = await play(cwd);
    site = join(cwd, 'site');
    onDisk = pathToFileURL(join(site, 'index.html')).href;
  }, 120_000);

  async function hosted() {
    const server = express().use('/some/path', express.static(site)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    return `http://127.0.0.1:${server.address().port}/some/path/`;
  }

  test.each(['a disk', 'a static host'])(
    'from %s, two clicks lead from a name to the round that went wrong',
    async (where) => {
      const page = await viewer.visit(where === 'a disk' ? onDisk : await hosted());
      await page.getByRole('link', { name: '王小明' }).first().click();
      const problem = page.getByRole('listitem').filter({ hasText: 'It threw an error' });
      expect(await problem.innerText()).toMatch(/王小明.ts:2[^]*<img src=x> broke/);
      await problem.getByRole('link', { name: 'Watch round 3' }).click();
      expect(await momentOn(page)).toMatch(/^#round=3&unit=[01]$/);
      await page.getByText('<img src=x> broke').first().waitFor();

      await page.goBack();
      await page
        .getByRole('link', { name: /First unit lost/ })
        .first()
        .click();
      await settled(page);
      expect(await withPlayback(page, ({ round, lastRound }) => round === lastRound)).toBe(true);
    },
  );

  test('shows ties, forfeits, fuel, withheld abilities and who did not load', async () => {
    const page = await viewer.visit(onDisk);
    expect(await page.locator('.standings tbody th a').allInnerTexts()).toEqual([
      'soldier',
      expect.any(String),
      expect.any(String),
      'spinner',
    ]);
    expect(await page.locator('.standings .tie').count()).toBeGreaterThan(0);
    expect(await page.locator('#rejected').innerText()).toContain('broken.ts:1');

    await page.locator('.cross tr', { hasText: 'spinner' }).getByTitle('soldier: 0–0–2').click();
    expect(await page.locator('#against-1 li').allInnerTexts()).toEqual(
      Array(2).fill(expect.stringMatching(/Lost[^]*by forfeit/)),
    );
    expect(await page.locator('#problems').innerText()).toMatch(/ran out of fuel too often\s+In 6 matches/);
    expect(await page.locator('#fuel').innerText()).toContain('100%');

    await page.getByRole('link', { name: '← Standings' }).click();
    await page.getByRole('link', { name: 'Zoë Müller' }).first().click();
    expect(await page.locator('#withheld kbd').allInnerTexts()).toEqual(['bolt']);
  });

  test('fits a phone, in Chinese until English is chosen, which the viewer then speaks too', async () => {
    const page = await viewer.visit(await hosted(), PHONE);
    const faults = async () => [
      await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      await accessibilityFindings(page),
    ];
    expect([await page.title(), await faults()]).toEqual(['锦标赛', [0, []]]);
    await page.getByRole('link', { name: '王小明' }).first().click();
    await page.getByRole('heading', { name: '哪里出了错' }).waitFor();
    expect(await faults()).toEqual([0, []]);

    await page.emulateMedia({ colorScheme: 'light' });
    await page.getByRole('button', { name: 'English' }).click();
    expect(await faults()).toEqual([0, []]);
    await page.getByRole('link', { name: '← Standings' }).click();
    await page.getByRole('heading', { name: 'Tournament' }).waitFor();
    expect(await faults()).toEqual([0, []]);
    await page.getByRole('link', { name: 'soldier' }).first().click();
    await page.getByRole('link', { name: 'Watch', exact: true }).first().click();
    await settled(page);
    expect(await page.locator('html').getAttribute('lang')).toBe('en');
  });

  test("holds one copy of the viewer, and a replay's page can still export a whole one", async () => {
    expect(holding(site, 'arena-workspace')).toEqual(['viewer.js']);
    const [first] = readdirSync(join(site, 'watch'));
    const page = await viewer.visit(`${pathToFileURL(join(site, 'watch', first)).href}#round=2`);
    await settled(page);
    await page.getByRole('button', { name: 'Share' }).click();
    const { bytes } = await downloadAfter(page, () => page.getByRole('button', { name: /page/i }).click());
    const exported = await viewer.visit(pathToFileURL(viewer.host('exported.html', bytes)).href);
    expect(await momentOn(exported)).toBe('#round=2');
  });

  describe.skipIf(skipFirefoxTests)('in Firefox', () => {
    const firefox = useFirefox(folderWith());

    test('a replay opens from a disk', async () => {
      const page = await firefox.visit(onDisk);
      for (const link of ['.standings tr:last-child a', '#problems .button'])
        await Promise.all([page.waitForNavigation(), page.click(link)]);
      const round = await page.waitForFunction(() => document.querySelector('arena-app')?.playback?.round);
      expect(await round.jsonValue()).toBe(3);
    });
  });

  test('has the size that the command states', () => {
    const sizeBytes = filesIn(site).reduce((sum, path) => sum + statSync(join(site, path)).size, 0);
    expect(printed).toContain(formatBytes(sizeBytes));
  });
});

test(
  'sources are published only while that is asked for, and a file of the user stays',
  { timeout: 120_000 },
  async () => {
    const cwd = folderWith(CLASS);
    const site = join(cwd, 'site');
    await play(cwd, ' --sources');
    expect(holding(join(site, 'entrants'), SECRET)).toHaveLength(3);

    writeFileSync(join(site, 'entrants/notes.html'), 'Mine');
    rmSync(join(cwd, 'class/spinner.ts'));
    await play(cwd);
    expect(holding(site, SECRET)).toEqual([]);
    expect(holding(site, 'spinner')).toEqual([]);
    expect(holding(site, 'Mine')).toContain(join('entrants', 'notes.html'));
    expect(holding(site, cwd)).toEqual([]);
  },
);
