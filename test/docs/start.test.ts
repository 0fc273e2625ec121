import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort, ROOT, scratchFolder, start } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { blocksOf, read } from './pages.ts';

const GUIDE = read('docs/guide/start.md');

/** A project as the guide's install line leaves it. test/packaging installs from a git URL for real. */
function project(page) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, join(folder, 'node_modules/muruna'));
  symlinkSync(join(ROOT, 'node_modules/express'), join(folder, 'node_modules/express'));
  const command = `#!/bin/sh\nexec node "${join(ROOT, 'dist/cli/main.js')}" "$@"\n`;
  writeFileSync(join(folder, 'node_modules/.bin/muruna'), command, { mode: 0o755 });
  writeFileSync(join(folder, 'package.json'), '{}');
  for (const code of blocksOf(page, 'js')) writeFileSync(join(folder, /^\/\/ (\S+)/.exec(code)[1]), code);
  return folder;
}

test('the README and the guide install from a git URL, as test/packaging does', () => {
  for (const page of [read('README.md'), GUIDE])
    expect(blocksOf(page, 'sh')[0]).toMatch(/npm install .*git\+file:\/\//);
});

describeWith(
  'bash',
  'curl',
  'openssl',
)('the first page of the guide', () => {
  test('runs as typed, and each command prints what its comment says', { timeout: 180_000 }, async () => {
    const ports = { 3000: await freePort(), 4000: await freePort(), 9464: await freePort() };
    const page = GUIDE.replace(/\b(?:3000|4000|9464)\b/g, (port) => ports[port]);
    const env = { REDIS_URL: '', no_proxy: '127.0.0.1', npm_config_offline: 'true' };
    const shell = start('bash', [], { cwd: project(page), env, detached: true });
    onTestFinished(async () => {
      process.kill(-shell.child.pid, 'SIGKILL');
      await shell.exited;
    });
    const listening = (port) => vi.waitFor(() => fetch(`http://127.0.0.1:${port}`), { timeout: 30_000 });

    const lines = blocksOf(page, 'sh').slice(1).join('').trim().split('\n');
    for (const line of lines) {
      const [command, promised = ''] = line.split(/ +# /);
      shell.output = '';
      shell.child.stdin.write(`${command}\necho END-OF-COMMAND\n`);
      await shell.waitFor(/END-OF-COMMAND/);
      expect(shell.output, command).toContain(promised);
      if (command.includes('node shipping.mjs')) await listening(ports[4000]);
      if (command.includes('node app.mjs')) await listening(ports[3000]);
    }
  });
});
