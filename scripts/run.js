// Runs a TypeScript file of this repository, compiled as dist/node is: `node scripts/run.js bench/main.ts ARGS`.
// It runs from .cache/, so `new URL('..', import.meta.url)` is the repository's root.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'vite';

spawnSync(process.execPath, ['scripts/build.js', 'kernel'], { stdio: 'inherit' });
const [script, ...args] = process.argv.slice(2);
// The benchmark keeps its baselines in .cache/ too, so only the last script's files are cleared.
mkdirSync('.cache', { recursive: true });
for (const name of readdirSync('.cache')) if (name.endsWith('.js')) rmSync(`.cache/${name}`);
await build({
  configFile: 'vite.node.config.ts',
  logLevel: 'warn',
  build: { outDir: '.cache', emptyOutDir: false, license: false, rolldownOptions: { input: { script } } },
});
process.exitCode = spawnSync(process.execPath, ['.cache/script.js', ...args], { stdio: 'inherit' }).status ?? 1;
