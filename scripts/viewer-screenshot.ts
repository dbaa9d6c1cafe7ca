// Remakes viewer.png and editor.png in docs/images: `node scripts/run.js scripts/viewer-screenshot.ts`, after a build.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveViewer } from '../packages/server/serve.ts';
import { launchBrowser } from '../test/support/browser.ts';

const MOMENT = 'type == "ability" and ability == "blink" and round > 12 and distance > 2';
const DRAWING = `name: The Pass
map:
  rows:
    - "ff.....###........."
    - "f.......##........."
    - "........f#........."
    - "..................."
    - "..................."
    - ".........+........."
    - "..................."
    - "..................."
    - "........f#........."
    - "f.......##........."
    - "ff.....###........."
teams: [Red, Blue]
units:
  # Archers stand behind the line.
  - { circle: { center: [3, 5], radius: 1.5 }, team: Red, icon: 弓, range: 4 }
  - { line: { from: [6, 2], to: [6, 8] }, team: Red, icon: 兵 }
spawners:
  - { at: [0, 5], count: 20, unit: { team: Red } }
`;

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
    viewport: { width: 1520, height: 860 },
    deviceScaleFactor: 1.25,
    locale: 'en-US',
  });
  await page.goto(`${server.url}#round=${round}&unit=${unit}`);
  await page.locator('arena-unit-history').waitFor();
  // The panels read the unit's history in the background.
  await page.waitForTimeout(4000);
  await page.screenshot({ path: 'docs/images/viewer.png' });

  const editor = await browser.newPage({ viewport: { width: 1280, height: 640 }, locale: 'en-US' });
  await editor.goto(`${server.url}#editor`);
  await editor.locator('arena-code-editor').getByRole('textbox').fill(DRAWING);
  await editor.getByRole('button', { name: 'Mirror left to right' }).click();
  await editor.getByRole('button', { name: 'Select and move' }).click();
  await editor.getByRole('application').click({ position: { x: 120, y: 257 } });
  await editor.screenshot({ path: 'docs/images/editor.png' });
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
