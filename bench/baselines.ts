// The two programs that arena is compared with. Each is built into .cache/ the first time that a case needs it.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';

const RELEASED_COMMIT = 'c5cb3c7';

/** The folder of the last release, built with its own dependencies. Its command is `dist/node/cli.js` in there. */
export function releasedFolder(): string {
  const folder = `.cache/release-${RELEASED_COMMIT}`;
  // The types are built last.
  if (existsSync(`${folder}/dist/.built/types`)) return folder;
  console.error(`Building the release in ${folder}…`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const archive = execFileSync('git', ['archive', RELEASED_COMMIT], { maxBuffer: Infinity });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  execSync('npm ci --no-audit --no-fund', { cwd: folder, stdio: ['ignore', 2, 2] });
  return folder;
}

/** The CPU seconds that clash.cpp takes to play the `clash` scenario with this many units. */
export function nativeSeconds(units: number): number {
  const [source, program] = ['bench/clash.cpp', '.cache/clash'];
  if (!existsSync(program) || statSync(program).mtimeMs < statSync(source).mtimeMs) {
    execFileSync('g++', ['-O2', '-std=c++17', '-o', program, source], { stdio: 'inherit' });
  }
  const printed = execFileSync(program, ['index', String(units)], { encoding: 'utf8' });
  return (JSON.parse(printed) as { cpuSeconds: number }).cpuSeconds;
}
