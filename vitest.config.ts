import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'arena-replay': fileURLToPath(new URL('packages/library/index.ts', import.meta.url)) } },
  test: {
    include: ['{packages,viewer,test}/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    setupFiles: ['test/support/seed-properties.ts'],
    // The built command is loaded by Node itself, as it is for a user.
    server: { deps: { external: [/dist[\\/]node[\\/]/] } },
    // Most tests wait on a process or a browser, so no core is kept back.
    maxWorkers: '100%',
    // No test measures time. These only end one that is stuck.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
