import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, scratchFolder } from '../support/processes.ts';

function check(name, source, file = 'index.ts', others = {}) {
  const root = scratchFolder();
  const manifest = { dependencies: { zod: '4' }, peerDependencies: { express: '5' }, devDependencies: { vitest: '4' } };
  mkdirSync(join(root, 'packages', name, 'src'), { recursive: true });
  writeFileSync(join(root, 'package.json'), JSON.stringify(manifest));
  for (const [path, text] of Object.entries({ [file]: source, ...others })) {
    writeFileSync(join(root, 'packages', name, 'src', path), text);
  }
  return run(process.execPath, ['scripts/check-imports.mjs', root]);
}

test.each([
  ['core', "import { z } from 'zod';", "imports zod, but core imports only Node's own modules"],
  ['inbound', "import type { Client } from '@muruna/outbound';", 'inbound may import only core'],
  ['inbound', "import {\n  createClient,\n} from '@muruna/outbound';", 'inbound may import only core'],
  ['inbound', "export * from '@muruna/control/settings';", 'inbound may import only core'],
  ['inbound', "import '@muruna/telemetry';", 'inbound may import only core'],
  ['inbound', "const late = await import('@muruna/redis');", 'inbound may import only core'],
  ['inbound', 'type Late = import("@muruna/redis").Store;', 'inbound may import only core'],
  ['inbound', "import { a } from '../../outbound/src/client.ts';", 'a relative import stays inside its package'],
  ['inbound', "import './loose.ts';", 'loose.ts does not come before index.ts'],
  ['bundle', "import { vi } from 'vitest';", 'users get only the libraries'],
])('in %s, %j fails the check, which names the file and the rule', async (name, source, rule) => {
  const { code, output } = await check(name, source);
  expect(code).toBe(1);
  expect(output).toContain(join('packages', name, 'src', 'index.ts'));
  expect(output).toContain(rule);
});

test.each([
  [
    'inbound',
    "import 'node:net';\nimport './request/own.ts';\nimport '@muruna/core';\nimport 'express';\nimport 'zod/mini';",
  ],
  ['bundle', "import '@muruna/inbound';\nimport '@muruna/control/settings';"],
  ['core', "// import('zod')\nexport const example = `\nimport 'zod';`;"],
  ['core', "import '@muruna/testing';", 'clock.test.ts'],
])('in %s, %j passes the check', async (name, source, file) => {
  expect(await check(name, source, file)).toEqual({ code: 0, output: '' });
});

test.each([
  "import './a.ts';",
  "import type { A } from './a.ts';",
  "export type * from './a.ts';",
  "type A = import('./a.ts').A;",
  "void import('./a.ts');",
])('a cycle that %j closes is refused once, with its files in order', async (source) => {
  const { code, output } = await check('core', source, 'c.ts', {
    'a.ts': "import './b.ts';",
    'b.ts': "import './c.ts';",
  });
  expect(code).toBe(1);
  expect(output).toMatch(/^These imports form a cycle: \S+a\.ts -> \S+b\.ts -> \S+c\.ts -> \S+a\.ts\n$/);
});

test('two ways to one file are no cycle', async () => {
  const others = { 'a.ts': "import './b.ts';", 'b.ts': '' };
  expect(await check('core', "import './a.ts';\nimport './b.ts';", 'index.ts', others)).toEqual({
    code: 0,
    output: '',
  });
});
