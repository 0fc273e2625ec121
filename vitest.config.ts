import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,demo,dashboards,test}/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 30_000,
    hookTimeout: 60_000,
    // Tests that import `muruna` run the built package as Node.js loads it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
