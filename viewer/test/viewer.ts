import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import express from 'express';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { momentHash } from '../../packages/core/moment.ts';
import { sharedBrowser, skipBrowserTests } from '../../test/support/shared-browser.ts';

export { skipBrowserTests };

/**
 * One browser and one plain static host for a test file, serving dist/viewer from a sub-path.
 * After each test its pages are closed, and it fails on any uncaught error, policy violation or outside request.
 * `reusePage` is much quicker: each test's first visit without options gets the same page, so it must leave no routes,
 * clock or stored choice behind.
 */
export function useViewer({ reusePage = false } = {}) {
  let browser, server, folder, keptPage;
  let keptPageIsFree = reusePage;
  let contexts = [];
  let faults = [];

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'arena-viewer-'));
    server = express().use('/some/path', express.static('dist/viewer'), express.static(folder)).listen(0, '127.0.0.1');
    [browser] = await Promise.all([sharedBrowser(), once(server, 'listening')]);
  });

  afterEach(async () => {
    const found = faults;
    await Promise.all(contexts.map((context) => context.close()));
    if (!keptPageIsFree) await keptPage?.goto('about:blank');
    [contexts, faults, keptPageIsFree] = [[], [], reusePage];
    expect(found).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    server.close();
    rmSync(folder, { recursive: true });
  });

  async function newPage(origin, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: 'en-US', ...options });
    // Only to end a test that is stuck, however busy the machine.
    context.setDefaultTimeout(90_000);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    page.on('request', (request) => {
      if (request.url().startsWith('http') && new URL(request.url()).origin !== origin) faults.push(request.url());
    });
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => reportError(new Error(`Blocked: ${event.blockedURI}`))),
    );
    return page;
  }

  const viewer = {
    get url() {
      return `http://127.0.0.1:${server.address().port}/some/path/`;
    },

    /** Puts a file beside the viewer, and returns its path on disk. */
    host(name, bytes) {
      writeFileSync(join(folder, name), bytes);
      return join(folder, name);
    },

    /** Goes to any address. `options` are those of Playwright's `newContext`. */
    async visit(address = '', options = {}) {
      const url = new URL(address, viewer.url);
      const reusing = keptPageIsFree && url.origin === new URL(viewer.url).origin && Object.keys(options).length === 0;
      const page = reusing ? (keptPage ??= await newPage(url.origin)) : await newPage(url.origin, options);
      if (reusing) keptPageIsFree = false;
      else contexts.push(page.context());
      await page.goto(url.href);
      return page;
    },

    /** Opens a replay's bytes, as in `open(bytes, '#round=3&unit=7')`, and waits for its first picture. */
    async open(bytes, hash = '', options = {}) {
      viewer.host('match.rpl', bytes);
      const page = await viewer.visit(`?replay=match.rpl${hash}`, options);
      await settled(page);
      return page;
    },
  };
  return viewer;
}

/** Waits until a replay is open, no seek is under way and the page has been drawn. */
export async function settled(page) {
  await page.locator('arena-board').first().waitFor();
  await page.evaluate(async () => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    do await nextFrame();
    while (document.querySelector('arena-app').playback.seeking);
    await nextFrame();
  });
}

export async function pick(page, button, path) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button, exact: true }).click();
  await (await chooser).setFiles(path);
}

/** Reloads once the page has stored its files. A person never reloads so soon as to come before that. */
export async function reload(page) {
  await page.evaluate(async () => {
    if (!(await indexedDB.databases()).some(({ name }) => name === 'arena-tab-files')) return;
    const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('arena-tab-files'));
    await resultOf(database.transaction('replays').objectStore('replays').count());
    database.close();
  });
  await page.reload();
}

/** Runs `use(playback, argument)` in the page, and returns what it gives. */
export async function withPlayback(page, use, argument?) {
  const playback = await page.evaluateHandle(() => document.querySelector('arena-app').playback);
  return playback.evaluate(use, argument);
}

/** The serious and critical findings of axe, a line each. */
export async function accessibilityFindings(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target.flat().join(' ')}`));
}

/** Drops files, given as bytes by name, on the page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(files)) transfer.items.add(new File([bytes], name));
    return transfer;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

/** The moment on show, as the end of a link. */
export async function momentOn(page) {
  await settled(page);
  return momentHash(await withPlayback(page, ({ moment }) => moment));
}
