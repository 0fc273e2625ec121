import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT, run } from '../support/processes.ts';
import { fixture } from './support.ts';

test.each([
  ['alone', []],
  ["beside pino-http's types", [createRequire(import.meta.url).resolve('pino-http/index.d.ts')]],
])('req.log and res.err are typed %s', { timeout: 60_000 }, async (_name, others) => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];
  const files = [fileURLToPath(fixture('typed.mts')), ...others];
  const result = await run(`${ROOT}/node_modules/.bin/tsc`, [...flags, ...files], { cwd: ROOT });
  expect(result).toMatchObject({ code: 0, output: '' });
});
