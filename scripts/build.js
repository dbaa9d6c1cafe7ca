// Builds dist/. Name parts to build only those: `node scripts/build.js node`.
import { build } from 'vite';

const parts = {
  node: () => build({ configFile: 'vite.node.config.ts', logLevel: 'warn' }),
  viewer: () => import('../viewer/build.js'),
};

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) await parts[name]();
