// Builds dist/. Name parts to build only those (`node scripts/build.js node`); `--stale` skips those that are current.
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PARTS = {
  kernel: {
    sources: ['packages/kernel', 'packages/core', 'scripts/build-wasm.js'],
    build: async () => (await import('./build-wasm.js')).buildKernel(),
  },
  coder: {
    sources: ['packages/coder', 'scripts/build-wasm.js'],
    build: async () => (await import('./build-wasm.js')).buildCoder(),
  },
  node: {
    sources: ['packages', 'vite.node.config.ts', 'package.json'],
    build: async () => (await import('vite')).build({ configFile: 'vite.node.config.ts', logLevel: 'warn' }),
  },
  viewer: { sources: ['packages', 'viewer', 'package.json'], build: () => import('../viewer/build.js') },
  types: { sources: ['packages', 'tsconfig.json'], build: () => import('./build-types.js') },
};

/** Folders count too, as their time is what shows that a file was removed. */
function changedAtMs(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(path).filter((name) => name !== 'test') : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside.map((name) => changedAtMs(join(path, name))));
}

async function buildPart(name, onlyIfStale) {
  const { sources, build } = PARTS[name];
  const stamp = `dist/.built/${name}`;
  const isCurrent = changedAtMs(`dist/${name}`) > 0 && changedAtMs(stamp) >= Math.max(...sources.map(changedAtMs));
  if (onlyIfStale && isCurrent) return;
  const startedAt = new Date();
  rmSync(stamp, { force: true });
  await build();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, '');
  utimesSync(stamp, startedAt, startedAt);
}

const args = process.argv.slice(2);
const chosen = args.filter((arg) => arg !== '--stale');
// The other parts bundle these.
const bundled = ['kernel', 'coder'];
for (const name of new Set([...bundled, ...(chosen.length > 0 ? chosen : Object.keys(PARTS))])) {
  await buildPart(name, bundled.includes(name) || args.includes('--stale')).catch((error) => {
    console.error(`Could not build dist/${name}: ${error.message}`);
    process.exitCode = 1;
  });
}
