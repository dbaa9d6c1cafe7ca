import { buffer } from 'node:stream/consumers';
import { chromium, type Page } from 'playwright-core';
import { inject } from 'vitest';

export { skipBrowserTests } from './programs.ts';

/** Connects to the one browser of the test run. Closing the connection closes only the pages that it opened. */
export function sharedBrowser() {
  return chromium.connect(inject('browserEndpoint'));
}

/** The file that the page downloads when `act` is done. */
export async function downloadAfter(page: Page, act: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: await buffer(await download.createReadStream()) };
}
