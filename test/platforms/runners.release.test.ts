// Runs the testing page's files, and the checks in fixtures/runners, under each runner.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { beforeAll, expect, test } from 'vitest';
import { ROOT, run, scratchFolder } from '../support/processes.ts';

let folder;
beforeAll(async () => {
  folder = join(scratchFolder(), 'project');
  cpSync(join(ROOT, 'test/platforms/fixtures/runners'), folder, { recursive: true });
  symlinkSync(join(ROOT, 'test/node_modules'), join(folder, 'node_modules'));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, '../node_modules'));
  writeFileSync(join(folder, 'package.json'), '{}');
  // Jest cannot load msw's own ES modules untransformed, and Babel is far slower than this.
  await build({
    input: join(folder, 'msw.mjs'),
    platform: 'node',
    output: { file: join(folder, 'msw.cjs'), format: 'cjs', codeSplitting: false },
  });
  const page = readFileSync(join(ROOT, 'docs/guide/testing.md'), 'utf8');
  for (const [, name, code] of page.matchAll(/^```js\n\/\/ (\S+)\n(.*?)^```/gms))
    writeFileSync(join(folder, name), code);
});

const JEST_CONFIG = JSON.stringify({ testRegex: 'jest[^/]*\\.test\\.cjs$', testTimeout: 30_000, transform: {} });
const JEST = ['test/node_modules/jest/bin/jest.js', '--runInBand', '--no-watchman', '--config', JEST_CONFIG];
const VITEST = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--maxWorkers=1',
  '--testTimeout=30000',
  '--no-cache',
  'vitest',
];
const inRoot = ([program, ...args]) => [join(ROOT, program), ...args];

test.each([
  { runner: 'Jest', args: inRoot(JEST), passed: /Tests: +4 passed, 4 total/ },
  { runner: 'Vitest', args: inRoot(VITEST), passed: /Tests +2 passed \(2\)/ },
  { runner: 'node:test', args: ['--test', 'node.test.mjs', 'node-timers.test.mjs'], passed: /pass 2\n/ },
])('the tests for $runner pass, and leave nothing running', { timeout: 90_000 }, async ({ args, passed }) => {
  const env = { NO_COLOR: '1', FORCE_COLOR: undefined, VITEST: undefined, NODE_ENV: undefined };
  const { code, output } = await run(process.execPath, args, { cwd: folder, env });
  expect(code, output).toBe(0);
  expect(output).toMatch(passed);
});
