import { chromium } from 'playwright-core';
import { browserPath } from './programs.ts';

export { browserPath, skipBrowserTests } from './programs.ts';

export function launchBrowser() {
  if (!browserPath) throw new Error('No Chrome or Chromium was found. Install one, or set CHROME_PATH.');
  return chromium.launch({ executablePath: browserPath, args: ['--disable-gpu', '--disable-quic'] });
}
