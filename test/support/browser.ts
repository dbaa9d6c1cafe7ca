import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((folder) =>
    join(process.env[folder] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
];
const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => COMMANDS.map((name) => join(folder, name)));

export const browserPath = process.env.CHROME_PATH || [...onPath, ...APPLICATIONS].find((path) => existsSync(path));

/** For `describe.skipIf`. In CI a missing browser fails the tests instead. */
export const skipBrowserTests = !browserPath && !process.env.CI;

export function launchBrowser() {
  if (!browserPath) throw new Error('No Chrome or Chromium was found. Install one, or set CHROME_PATH.');
  return chromium.launch({ executablePath: browserPath, args: ['--disable-gpu', '--disable-quic'] });
}
