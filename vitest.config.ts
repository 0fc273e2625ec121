import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

export const COMMON = {
  setupFiles: ['test/support/setup.ts'],
  testTimeout: 30_000,
  hookTimeout: 60_000,
  // Tests that import `muruna` run the built package as Node.js loads it.
  server: { deps: { external: [/\/dist\//] } },
};

const named = (pattern) => [`{packages,demo,dashboards,test}/**/${pattern}.test.ts`];

/** It does not extend the root, or `--maxWorkers` could not override the root's number. */
function project(name, include, exclude, options) {
  return { test: { ...COMMON, name, include, exclude: [...configDefaults.exclude, ...exclude], ...options } };
}

// Most tests spend part of their time waiting, so one more file than there are cores runs at a time.
const WORKERS = availableParallelism() + 1;
// These load the machine, or would take another file's load for a slow dependency.
const ALONE = { maxWorkers: 1, sequence: { groupOrder: 1 } };

// `pnpm test` runs the first two, and `pnpm test:release` the others.
export default defineConfig({
  test: {
    maxWorkers: WORKERS,
    projects: [
      project('main', named('*'), named('*.{serial,release}')),
      project('main-serial', named('*.serial'), [], ALONE),
      project('release', named('*.release'), named('*.serial.release')),
      project('release-serial', named('*.serial.release'), [], ALONE),
    ],
  },
});
