import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratchFolder: string;
  }
}

export default function setUp(project: TestProject): () => void {
  if (project.vitest.state.getPaths().some(usesDist)) buildStaleParts(project.config.root);
  const scratchFolder = realpathSync(mkdtempSync(join(tmpdir(), 'arena-tests-')));
  project.provide('scratchFolder', scratchFolder);
  return () => rmSync(scratchFolder, { recursive: true, force: true });
}

/** A run of unit tests alone does not wait for a build. */
function usesDist(testFile: string): boolean {
  return /support\/(cli|browser|viewer)|dist\//.test(readFileSync(testFile, 'utf8'));
}

/** A part that fails to build fails the tests that need it, and leaves the others to run. */
function buildStaleParts(root: string): void {
  // vitest's NODE_ENV would make it a development build.
  const env = { ...process.env, NODE_ENV: undefined };
  spawnSync(process.execPath, ['scripts/build.js', '--stale'], { cwd: root, env, stdio: 'inherit' });
}
