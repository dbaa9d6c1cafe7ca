import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const BROWSER_APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((folder) =>
    join(process.env[folder] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
];

export function findOnPath(...names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

export const browserPath =
  process.env.CHROME_PATH || (findOnPath(...BROWSERS) ?? BROWSER_APPLICATIONS.find((path) => existsSync(path)));
export const firefoxPath = findOnPath('firefox-esr', 'firefox');
export const redisPath = findOnPath('redis-server');
export const tmuxPath = findOnPath('tmux');

/** All for `describe.skipIf`. In CI a missing program fails its tests instead. */
export const skipBrowserTests = !browserPath && !process.env.CI;
export const skipFirefoxTests = !firefoxPath && !process.env.CI;
export const skipRedisTests = !redisPath && !process.env.CI;
export const skipTerminalTests = !tmuxPath && !process.env.CI;

export const duckdbPath = findOnPath('duckdb');
/** Debian has no DuckDB, so CI has it only where `.ci/run` finds micromamba. */
export const skipDuckdbTests = !duckdbPath;

export const skipPythonTests = !findOnPath('python3', 'python') && !process.env.CI;
export const skipCppTests = !findOnPath('g++') && !process.env.CI;
/** bubblewrap can be installed and still not be allowed, as in many containers. */
export const skipJailTests =
  !process.env.CI &&
  spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true']).status !== 0;
