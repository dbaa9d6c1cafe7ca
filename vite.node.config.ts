import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { defineConfig } from 'vite';

const workers = readdirSync('packages', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.worker.ts'))
  .map((file) => [basename(file, '.ts'), `packages/${file}`]);

// Node pays for every file that it loads, so the common path is kept to a few. Each takes along what it imports
// and no earlier one has.
const CHUNKS = {
  core: /packages[\\/]core[\\/]/,
  replay: /packages[\\/]replay[\\/]|host[\\/]replay-file\.ts$/,
  engine: /host[\\/]strategy-set\.ts$|tools[\\/]run-match\.ts$/,
  recording: /host[\\/]record-file\.ts$/,
  scenario: /scenario[\\/](load|saves)\.ts$/,
  frame: /cli[\\/](failure|interrupt|options|table)\.ts$/,
  summary: /cli[\\/]match-summary\.ts$/,
};
const groups = Object.entries(CHUNKS).map(([name, test]) => ({ name, test }));

export default defineConfig({
  resolve: {
    alias: [
      // Its build for Node loads worker_threads, which the synchronous calls never use.
      { find: /^fflate$/, replacement: 'fflate/browser' },
      // Its build for Node is CommonJS, which is parsed twice, and it reads the environment for every token.
      { find: /^yaml$/, replacement: resolve('node_modules/yaml/browser/index.js') },
    ],
  },
  // Loading these file by file would take longer than recording a small match.
  ssr: {
    noExternal: [
      '@noble/hashes',
      'color-name',
      'commander',
      'crc-32',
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
      input: {
        cli: 'packages/cli/main.ts',
        // The tests call the command through this, without starting a process.
        program: 'packages/cli/program.ts',
        index: 'packages/library/index.ts',
        ...Object.fromEntries(workers),
      },
      output: { chunkFileNames: '[name]-[hash].js', codeSplitting: { groups } },
    },
  },
});
