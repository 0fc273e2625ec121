import { execFileSync, spawn } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { listen } from './listen.ts';

const DEBIAN_ROOT = '/usr/lib/postgresql';

export const NO_POSTGRES = 'This needs PostgreSQL. On Debian or Ubuntu: sudo apt-get install postgresql';

export interface PostgresServer {
  readonly url: string;
  stop(): void;
}

/** The folder of PostgreSQL's programs, which Debian keeps off the PATH. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_ROOT, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ];
  return folders.find((folder) => existsSync(join(folder, 'initdb')));
}

/** A PostgreSQL of the demo's own, on a free port. It ends with this process, and its files are removed. */
export async function startPostgres(): Promise<PostgresServer> {
  const programs = findPostgres();
  if (programs === undefined) throw new Error(NO_POSTGRES);
  const placeholder = await listen(() => undefined);
  await placeholder.close();
  const port = String(placeholder.port);
  const data = mkdtempSync(join(tmpdir(), 'muruna-demo-'));
  // PostgreSQL will not run as root.
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(data, user.uid, user.gid);
  const options = { ...user, cwd: data };
  execFileSync(
    join(programs, 'initdb'),
    ['-D', data, '-U', 'shop', '-A', 'trust', '--no-locale', '--no-sync'],
    options,
  );

  const child = spawn(join(programs, 'postgres'), ['-D', data, '-h', '127.0.0.1', '-p', port, '-k', ''], options);
  function stop(): void {
    process.off('exit', stop);
    child.kill('SIGQUIT');
    rmSync(data, { recursive: true, force: true, maxRetries: 3 });
  }
  process.on('exit', stop);
  await new Promise<void>((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => /ready to accept/.test(line) && resolve());
    child.on('exit', () => reject(new Error('postgres stopped before it was ready.')));
  });
  return { url: `postgres://shop@127.0.0.1:${port}/postgres`, stop };
}
