// Playwright cannot drive Debian's Firefox, so Puppeteer does, over WebDriver BiDi.
import { once } from 'node:events';
import express from 'express';
import { launch } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { firefoxPath } from '../../test/support/programs.ts';

/** Firefox, and a plain static host that serves dist/viewer and `folder` from a sub-path. An uncaught error fails the test. */
export function useFirefox(folder) {
  let browser, server;
  const [pages, faults] = [[], []];

  beforeAll(async () => {
    server = express().use('/some/path', express.static('dist/viewer'), express.static(folder)).listen(0, '127.0.0.1');
    const options = { executablePath: firefoxPath, defaultViewport: { width: 1366, height: 650 }, timeout: 90_000 };
    [browser] = await Promise.all([launch({ browser: 'firefox', ...options }), once(server, 'listening')]);
  });

  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.close()));
    expect(faults.splice(0)).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  return {
    async visit(address) {
      const page = await browser.newPage();
      pages.push(page);
      page.setDefaultTimeout(90_000);
      page.on('pageerror', (error) => faults.push(error.message));
      await page.goto(new URL(address, `http://127.0.0.1:${server.address().port}/some/path/`).href);
      return page;
    },
  };
}
