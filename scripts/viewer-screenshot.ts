// Remakes docs/images/viewer.png: `node scripts/run.js scripts/viewer-screenshot.ts`, after `npm run build`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveViewer } from '../packages/server/serve.ts';
import { launchBrowser } from '../test/support/browser.ts';

const SAVE = '10';
const MOMENT = '#round=24&unit=0';

const folder = mkdtempSync(join(tmpdir(), 'arena-screenshot-'));
const path = join(folder, 'contest.rpl');
execFileSync(process.execPath, ['dist/node/cli.js', 'record', '--save', SAVE, '-o', path]);
const server = await serveViewer({ path, viewerFolder: 'dist/viewer', port: 0 });
const browser = await launchBrowser();
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 860 },
    deviceScaleFactor: 1.5,
    locale: 'en-US',
  });
  await page.goto(server.url + MOMENT);
  await page.locator('arena-unit-history').waitFor();
  // The panels read the unit's story in the background.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: 'docs/images/viewer.png' });
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
