// Remakes docs/images/terminal.png: `node scripts/run.js scripts/terminal-screenshot.ts`, after `npm run build`.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { glyphsOf } from '../packages/terminal/screen/glyphs.ts';
import { launchBrowser } from '../test/support/browser.ts';
import { openTerminal } from '../test/support/terminal.ts';

const [SAVE, ROUND] = [3, 22];
const WINDOW = { columns: 146, rows: 43 };
const [INK, PAPER] = ['#d8dbe0', '#111318'];
const STYLE_SHEET = `
  body { margin: 0; background: ${PAPER} }
  main { display: inline-block; padding: 14px; font: 15px/18px 'DejaVu Sans Mono', 'Noto Sans Mono CJK SC', monospace }
  div { display: flex; height: 18px }
  span { flex: none; white-space: pre; text-align: center }`;

interface Pen {
  color?: string;
  background?: string;
  bold?: boolean;
  dim?: boolean;
}

/** Follows the codes that tmux writes for the player's styles. */
function restyle(pen: Pen, codes: number[]): Pen {
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const color = code === 38 || code === 48 ? `rgb(${codes.splice(0, 4).slice(1).join()})` : undefined;
    if (code === 0) pen = {};
    if (code === 1) pen = { ...pen, bold: true };
    if (code === 2) pen = { ...pen, dim: true };
    if (code === 38 || code === 39) pen = { ...pen, color };
    if (code === 48 || code === 49) pen = { ...pen, background: color };
  }
  return pen;
}

function htmlOf(capture: string): string {
  let pen: Pen = {};
  const cellsOf = (piece: string) => {
    const [, codes, text] = /^(?:\[([\d;]*)m)?(.*)/.exec(piece)!;
    if (codes !== undefined) pen = restyle(pen, codes.split(';').map(Number));
    const { color = INK, background = PAPER, bold, dim } = pen;
    return glyphsOf(text).map(({ text, width }) => {
      // A terminal fills the cell with a block, where a font leaves gaps.
      const fill = text === '▀' ? `linear-gradient(${color} 50%, ${background} 50%)` : background;
      const style = `width:${9 * width}px;color:${color};background:${fill};opacity:${dim ? 0.55 : 1};font-weight:${bold ? 700 : 400}`;
      return `<span style="${style}">${text === '▀' ? '' : `&#${text.codePointAt(0)};`}</span>`;
    });
  };
  const rows = capture.trimEnd().split('\n');
  return rows.map((row) => `<div>${row.split('\x1b').flatMap(cellsOf).join('')}</div>`).join('');
}

const folder = mkdtempSync(join(tmpdir(), 'arena-screenshot-'));
const terminal = await openTerminal(folder, WINDOW);
const browser = await launchBrowser();
try {
  await terminal.enter(`"${process.execPath}" "${resolve('dist/node/cli.js')}" play --save ${SAVE} --paused`);
  for (let round = 0; round <= ROUND; round++) {
    if (round > 0) await terminal.press('Right');
    await terminal.until(`Round ${round} ended`);
  }
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, deviceScaleFactor: 4 / 3 });
  await page.setContent(`<style>${STYLE_SHEET}</style><main>${htmlOf(await terminal.capture())}</main>`);
  mkdirSync('docs/images', { recursive: true });
  await page.locator('main').screenshot({ path: 'docs/images/terminal.png' });
} finally {
  await Promise.all([browser.close(), terminal.close()]);
  rmSync(folder, { recursive: true });
}
