import { configDefaults, defineConfig } from 'vitest/config';
import { COMMON } from './vitest.config.ts';

// For daily work: the tests that need no system program and take little time.
export default defineConfig({
  test: {
    ...COMMON,
    maxWorkers: '100%',
    env: { SKIP_SYSTEM_PROGRAMS: 'true' },
    include: [
      'packages/**/*.test.ts',
      'test/{first-program,never-worse}.test.ts',
      'test/{cascades,examples,inbound,policy}/*.test.ts',
    ],
    exclude: [...configDefaults.exclude, '**/*.{serial,release}.test.ts', '**/two-hops.test.ts'],
  },
});
