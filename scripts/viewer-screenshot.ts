// Remakes viewer.png, editor.png and workshop.png in docs/images: `node scripts/run.js scripts/viewer-screenshot.ts`, after a build.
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

const PATH_FINDER = `import { defineStrategy } from 'arena-replay';

export default defineStrategy({
  icon: '☺',
  // Called once a turn. It returns one action.
  decide(view) {
    const enemy = view.nearestEnemy();
    if (!enemy) return { type: 'idle', why: 'alone' };
    if (view.inRange(enemy))
      return { type: 'attack', target: enemy };

    // The way round, and not just the best step.
    const path = view.pathTo(enemy);
    view.trace.path(path.cells);
    view.trace.value('cost', path.cost);
    const to = path.cells[0];
    return { type: 'move', to, why: 'find-a-way' };
  },
});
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

  const workshop = await browser.newPage({
    viewport: { width: 1366, height: 690 },
    deviceScaleFactor: 1.25,
    locale: 'en-US',
  });
  await workshop.goto(`${server.url}?workshop`);
  await workshop.getByRole('button', { name: /^Challenge 2/ }).click();
  await workshop.getByRole('heading', { level: 1, name: 'Round the Wall' }).waitFor();
  await workshop.evaluate(() => (location.hash = '#round=5&unit=0'));
  await workshop.locator('arena-code-editor').getByRole('textbox').fill(PATH_FINDER);
  await workshop.getByRole('button', { name: 'Play on from here' }).waitFor();
  await workshop.waitForTimeout(2000);
  await workshop.screenshot({ path: 'docs/images/workshop.png' });
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
