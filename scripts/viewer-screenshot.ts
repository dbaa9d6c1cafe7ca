// Remakes docs/images/viewer.png: `node scripts/run.js scripts/viewer-screenshot.ts`, after `npm run build`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveViewer } from '../packages/server/serve.ts';
import { launchBrowser } from '../test/support/browser.ts';

const MOMENT = 'type == "ability" and ability == "blink" and round > 12 and distance > 2';

const arena = (...args: string[]) =>
  execFileSync(process.execPath, ['dist/node/cli.js', ...args], { encoding: 'utf8' });
const folder = mkdtempSync(join(tmpdir(), 'arena-screenshot-'));
const path = join(folder, 'contest.rpl');
arena('record', '--save', '10', '-o', path);
const [{ round, unit }] = JSON.parse(arena('find', path, '--where', MOMENT, '--json'));

const server = await serveViewer({ path, viewerFolder: 'dist/viewer', port: 0 });
const browser = await launchBrowser();
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 860 },
    deviceScaleFactor: 1.5,
    locale: 'en-US',
  });
  await page.goto(`${server.url}#round=${round}&unit=${unit}`);
  await page.locator('arena-unit-history').waitFor();
  // The panels read the unit's story in the background.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: 'docs/images/viewer.png' });
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
