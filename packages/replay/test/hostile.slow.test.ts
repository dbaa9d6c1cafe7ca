import { buildSync } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, inject, test } from 'vitest';
import { joined } from './files.ts';
import { BOMBS, MALFORMED_FILES, type HostileFile } from './hostile-files.ts';

const CAP_BYTES = 512e6;
/** The heap's share, which leaves the rest to Node itself and to typed arrays. Its defaults follow the machine's memory. */
const HEAP_FLAGS = ['--max-old-space-size=320', '--max-semi-space-size=8'];
/** Linux counts a parent's memory in its child's peak, so a small process stands between them. */
const RELAY = `require('node:child_process').execFileSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' })`;

const folder = mkdtempSync(join(inject('scratchFolder'), 'hostile-'));
const program = join(folder, 'read-whole.mjs');
const entryPoints = [fileURLToPath(new URL('read-whole.ts', import.meta.url))];
buildSync({ entryPoints, outfile: program, bundle: true, format: 'esm', platform: 'node' });

function expectWithinCap(files: readonly HostileFile[]): void {
  const paths = files.map(([name]) => join(folder, name));
  files.forEach(([, , make], index) => writeFileSync(paths[index], joined(make())));
  const args = ['-e', RELAY, '--', ...HEAP_FLAGS, program, ...paths];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stderr).toBe('');
  const lines = stdout.split('\n');
  files.forEach(([name, expected], index) => {
    const { outcome, peakBytes } = JSON.parse(lines[index]);
    expect(outcome, name).toContain(expected);
    expect(peakBytes, name).toBeLessThan(CAP_BYTES);
  });
}

test('files with impossible contents are refused within 512 MB', () => expectWithinCap(MALFORMED_FILES));

test.each(BOMBS)('within 512 MB, %s gives "%s"', (...bomb) => expectWithinCap([bomb]));
