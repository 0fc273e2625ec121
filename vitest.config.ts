import { defineConfig } from 'vitest/config';

const FOLDERS = '{packages,demo,dashboards,test}';

export const COMMON = {
  setupFiles: ['test/support/setup.ts'],
  testTimeout: 30_000,
  hookTimeout: 60_000,
  // Tests that import `muruna` run the built package as Node.js loads it.
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    ...COMMON,
    projects: [
      { extends: true, test: { name: 'parallel', include: [`${FOLDERS}/**/!(*.serial).test.ts`] } },
      // These load the machine, or would take another file's load for a slow Redis, so they run alone.
      {
        extends: true,
        test: {
          name: 'serial',
          include: [`${FOLDERS}/**/*.serial.test.ts`],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
