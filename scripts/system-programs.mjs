// Run directly, this installs the system programs that the tests drive, where it can do so without asking.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const DEBIAN_PACKAGES = {
  'redis-server': 'redis-server',
  postgres: 'postgresql',
  pgbouncer: 'pgbouncer',
  nutcracker: 'nutcracker',
  nginx: 'nginx',
  prometheus: 'prometheus',
  promtool: 'prometheus',
  'prometheus-alertmanager': 'prometheus-alertmanager',
  chromium: 'chromium',
  openssl: 'openssl',
  curl: 'curl',
  git: 'git',
};

/** Debian keeps each version of PostgreSQL in a folder of its own, off the PATH. The newest comes first. */
function postgresFolders() {
  const root = '/usr/lib/postgresql';
  const versions = existsSync(root) ? readdirSync(root).sort((a, b) => b - a) : [];
  return versions.map((version) => join(root, version, 'bin'));
}

/** The program's full path, or undefined when it is not installed. */
export function findProgram(name) {
  const folders = name === 'postgres' ? postgresFolders() : [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

function missingPackages() {
  const missing = Object.entries(DEBIAN_PACKAGES).filter(([program]) => !findProgram(program));
  return [...new Set(missing.map(([, name]) => name))];
}

function install() {
  if (missingPackages().length > 0 && process.getuid?.() === 0 && findProgram('apt-get')) {
    console.log(`Installing ${missingPackages().join(', ')} for the tests.`);
    const options = {
      stdio: ['ignore', 'ignore', 'inherit'],
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    };
    spawnSync('apt-get', ['update', '-qq'], options);
    spawnSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missingPackages()], options);
  }
  const missing = missingPackages();
  if (missing.length === 0) return;
  console.warn(`Suites that need ${missing.join(', ')} will be SKIPPED. To run them:`);
  console.warn(`  sudo apt-get install ${missing.join(' ')}`);
  if (process.env.CI) process.exitCode = 1;
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) install();
