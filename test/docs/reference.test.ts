import { createRequire } from 'node:module';
import { join } from 'node:path';
import { MurunaError, toProblem } from 'muruna';
import { expect, test } from 'vitest';
import { ROOT } from '../support/processes.ts';
import { filesIn, read, withTable } from './pages.ts';

test('the command page lists every command and option (--update rewrites its tables)', async () => {
  const path = 'docs/reference/command.md';
  const { commands } = createRequire(import.meta.url)(join(ROOT, 'dist/cli/program.js')).createProgram();
  const uses = commands.map((command) => [
    `\`${command.name()}${command.usage().replace('[options]', '')}\``,
    command.description(),
  ]);
  const options = new Map();
  for (const command of commands) {
    for (const { flags, description } of command.options) {
      const row = options.get(flags + description);
      if (row) row[1] += `, ${command.name()}`;
      else options.set(flags + description, [`\`${flags}\``, command.name(), description]);
    }
  }
  let page = withTable(read(path), 'commands', ['Command', 'Use it to'], uses);
  page = withTable(page, 'options', ['Option', 'Commands', 'Meaning'], [...options.values()]);
  await expect(page).toMatchFileSnapshot(join(ROOT, path));
});

test('the errors page lists every code, with the status that is sent', () => {
  const [union] = /type ErrorCode =[^;]*/.exec(read('packages/core/src/errors.ts'));
  const thrown = [...union.matchAll(/'(\w+)'/g)].map(
    ([, code]) => `${code} ${toProblem(new MurunaError(code, '')).status}`,
  );
  const refusals = filesIn('packages/inbound/src', '.ts')
    .filter((path) => !path.endsWith('.test.ts'))
    .flatMap((path) => [...read(path).matchAll(/status: (\d+),[^{}]*?code: '([A-Z_]+)'/g)])
    .map(([, status, code]) => `${code} ${status}`);
  const rows = read('docs/reference/errors.md').matchAll(/^\| `([A-Z_]+)` +\| (\d+) /gm);

  const listed = [...rows].map(([, code, status]) => `${code} ${status}`);
  expect(new Set(listed)).toEqual(new Set([...thrown, ...refusals]));
});
