import { chromium } from 'playwright-core';
import { browserPath } from './programs.ts';

export function launchOptions() {
  if (!browserPath) throw new Error('No Chrome or Chromium was found. Install one, or set CHROME_PATH.');
  return { executablePath: browserPath, args: ['--disable-gpu', '--disable-quic'] };
}

/** A browser of one's own, for benchmarks and screenshots. Tests use `sharedBrowser`. */
export function launchBrowser() {
  return chromium.launch(launchOptions());
}
