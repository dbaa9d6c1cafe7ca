// Remakes docs/images/site.png: `node scripts/run.js scripts/site-screenshot.ts`, after a build.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from '../test/support/browser.ts';

const FOLDER = '.cache/site';
const HEIGHT = 656;

const entrants = ['examples/class', 'tracker', 'soldier'];
execFileSync(process.execPath, ['dist/node/cli.js', 'tournament', ...entrants, '--salt', 'docs', '-o', FOLDER]);

const browser = await launchBrowser();
try {
  const pictureOf = async (width: number, entrant?: string) => {
    const page = await browser.newPage({ viewport: { width, height: HEIGHT }, deviceScaleFactor: 2, locale: 'en-US' });
    await page.goto(pathToFileURL(`${FOLDER}/index.html`).href);
    if (entrant) await page.getByRole('link', { name: entrant }).first().click();
    const picture = (await page.screenshot()).toString('base64');
    return `<img width="${width}" style="border:1px solid #ccc;border-radius:14px" src="data:image/png;base64,${picture}">`;
  };
  const both = await browser.newPage({ viewport: { width: 1310, height: HEIGHT + 2 }, deviceScaleFactor: 1.25 });
  const pictures = (await pictureOf(900)) + (await pictureOf(390, 'greedy'));
  await both.setContent(`<body style="margin:0;display:flex;justify-content:space-between">${pictures}`);
  await both.screenshot({ path: 'docs/images/site.png', omitBackground: true });
} finally {
  await browser.close();
}
