import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import type { TestProject } from 'vitest/node';
import { launchOptions } from './browser.ts';
import * as programs from './programs.ts';

/** What to say of each group of tests that is skipped for want of a program. */
const MISSING_PROGRAMS = {
  skipBrowserTests: `The browser tests were skipped: no Chrome or Chromium was found.
Install one (apt install chromium, or brew install --cask google-chrome), or set CHROME_PATH.`,
  skipDuckdbTests: `The tests that read Parquet back were skipped: no duckdb was found.
Install it with micromamba install -c conda-forge duckdb-cli, or brew install duckdb.`,
  skipFirefoxTests: `The Firefox tests were skipped: no firefox-esr or firefox was found.
Install it with apt install firefox-esr, or brew install --cask firefox.`,
  skipCppTests: `The C++ starter's tests were skipped: no g++ was found.
Install it with apt install g++, or xcode-select --install.`,
  skipJailTests: `The tests of programs in the sandbox were skipped: bubblewrap is missing or not allowed here.
It needs Linux. Install it with apt install bubblewrap.`,
  skipPythonTests: `The Python tests were skipped: no python3 was found.
Install it with apt install python3, or brew install python.`,
  skipRedisTests: `The Redis tests were skipped: no redis-server was found.
Install it with apt install redis-server, or brew install redis.`,
  skipTerminalTests: `The terminal player's tests were skipped: no tmux was found.
Install it with apt install tmux, or brew install tmux.`,
};

declare module 'vitest' {
  interface ProvidedContext {
    scratchFolder: string;
    browserEndpoint: string;
  }
}

export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const tests = project.vitest.state.getPaths().map((file) => readFileSync(file, 'utf8'));
  const anyTestUses = (pattern: RegExp) => tests.some((text) => pattern.test(text));
  // A run of unit tests alone waits only for the kernel.
  const needsDist = anyTestUses(/support\/(cli|batches|shared-browser)|\/viewer\.ts|dist\//);
  buildStaleParts(project.config.root, needsDist ? ['node', 'viewer'] : ['kernel']);
  const scratchFolder = realpathSync(mkdtempSync(join(tmpdir(), 'arena-tests-')));
  project.provide('scratchFolder', scratchFolder);
  const needsBrowser = !programs.skipBrowserTests && anyTestUses(/skipBrowserTests/);
  const browser = needsBrowser ? await chromium.launchServer({ ...launchOptions(), host: '127.0.0.1' }) : undefined;
  project.provide('browserEndpoint', browser?.wsEndpoint() ?? '');
  return async () => {
    await browser?.close();
    rmSync(scratchFolder, { recursive: true, force: true });
    const skipped = Object.entries(programs).flatMap(([name, value]) => (value === true ? [name] : []));
    for (const [flag, message] of Object.entries(MISSING_PROGRAMS)) {
      if (skipped.includes(flag) && anyTestUses(new RegExp(flag))) console.warn(message);
    }
  };
}

/** A part that fails to build fails the tests that need it, and leaves the others to run. */
function buildStaleParts(root: string, parts: string[]): void {
  // vitest's NODE_ENV would make it a development build.
  const env = { ...process.env, NODE_ENV: undefined };
  spawnSync(process.execPath, ['scripts/build.js', '--stale', ...parts], { cwd: root, env, stdio: 'inherit' });
}
