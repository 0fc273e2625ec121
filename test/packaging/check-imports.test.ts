import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, scratchFolder } from '../support/processes.ts';

function check(name, source, file = 'index.ts') {
  const root = scratchFolder();
  const manifest = { dependencies: { zod: '4' }, peerDependencies: { express: '5' }, devDependencies: { vitest: '4' } };
  mkdirSync(join(root, 'packages', name, 'src'), { recursive: true });
  writeFileSync(join(root, 'package.json'), JSON.stringify(manifest));
  writeFileSync(join(root, 'packages', name, 'src', file), source);
  return run(process.execPath, ['scripts/check-imports.mjs', root]);
}

test.each([
  ['core', "import { z } from 'zod';", "imports zod, but core imports only Node's own modules"],
  ['inbound', "import type { Client } from '@muruna/outbound';", 'inbound may import only core'],
  ['inbound', "import {\n  createClient,\n} from '@muruna/outbound';", 'inbound may import only core'],
  ['inbound', "export * from '@muruna/control/settings';", 'inbound may import only core'],
  ['inbound', "import '@muruna/telemetry';", 'inbound may import only core'],
  ['inbound', "const late = await import('@muruna/redis');", 'inbound may import only core'],
  ['inbound', "import { a } from '../../outbound/src/client.ts';", 'a relative import stays inside its package'],
  ['bundle', "import { vi } from 'vitest';", 'users get only the libraries'],
])('in %s, %j fails the check, which names the file and the rule', async (name, source, rule) => {
  const { code, output } = await check(name, source);
  expect(code).toBe(1);
  expect(output).toContain(join('packages', name, 'src', 'index.ts'));
  expect(output).toContain(rule);
});

test.each([
  ['inbound', "import 'node:net';\nimport './own.ts';\nimport '@muruna/core';\nimport 'express';\nimport 'zod/mini';"],
  ['bundle', "import '@muruna/inbound';\nimport '@muruna/control/settings';"],
  ['core', "import '@muruna/testing';", 'clock.test.ts'],
])('in %s, %j passes the check', async (name, source, file) => {
  expect(await check(name, source, file)).toEqual({ code: 0, output: '' });
});
