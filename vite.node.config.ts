import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig } from 'vite';

const workers = readdirSync('packages', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [basename(file, '.ts'), `packages/${file}`]);

export default defineConfig({
  // Loading these file by file would take longer than recording a small match.
  ssr: {
    noExternal: [
      'color-name',
      'commander',
      'fast-png',
      'fastest-levenshtein',
      'fflate',
      'gifenc',
      'jsonc-parser',
      'iobuffer',
      'msgpackr',
      'picocolors',
      'seedrandom',
      'yaml',
      'zod',
    ],
  },
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: { cli: 'packages/cli/main.ts', index: 'packages/library/index.ts', ...Object.fromEntries(workers) },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
