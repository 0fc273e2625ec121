// Builds and tests a copy of the repository on the oldest version that package.json allows of each dependency.
// Arguments go to vitest, in place of the usual tests: `pnpm test:floors test/postgres`.
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const NOT_COPIED = /^(node_modules|dist|\.git|\.snippets.*)$/;

const NEST = '11.1.4';

/**
 * What `muruna/nest` and `muruna/otel` need. These peers are `*`, or npm would not install Muruna beside an older version
 * in an application that uses neither.
 */
const FLOORS_OF_OPEN_PEERS = {
  '@nestjs/common': NEST,
  '@nestjs/core': NEST,
  '@opentelemetry/sdk-node': '0.217.0',
  rxjs: '7.5.5',
};

/** The quick tests hardly use undici, Nest, pino, prom-client or OpenTelemetry. These do. */
const LIBRARY_TESTS = ['test/client/', 'test/internals/', 'test/nest/', 'test/telemetry/'];

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** The oldest version of each alternative in a range: `^4.18.0 || ^5.0.0` has two. */
function floorsOf(name, range) {
  return range.split('||').map((alternative) => {
    const floor = /^\s*(?:\^|~|>=)?(\d+\.\d+\.\d+)(?:\s|$)/.exec(alternative)?.[1];
    if (floor === undefined) throw new Error(`Cannot tell the floor of ${name} from "${range}". Write it as ^1.2.3.`);
    return floor;
  });
}

/** What to install, and in which folder. The tests load an earlier major version by an alias, such as `express4`. */
function plannedInstalls() {
  const { dependencies, peerDependencies } = readJson(join(ROOT, 'package.json'));
  const ranges = Object.entries({ ...dependencies, ...peerDependencies, ...FLOORS_OF_OPEN_PEERS });
  return [
    ...ranges.flatMap(([name, range]) =>
      floorsOf(name, range).map((version, at, all) =>
        at === all.length - 1
          ? { folder: '.', alias: name, name, version }
          : { folder: 'test', alias: `${name}${Number.parseInt(version, 10)}`, name, version },
      ),
    ),
    { folder: '.', alias: '@nestjs/platform-express', name: '@nestjs/platform-express', version: NEST },
    { folder: 'test', alias: '@nestjs/testing', name: '@nestjs/testing', version: NEST },
  ];
}

function pin(copy, { folder, alias, name, version }) {
  const path = join(copy, folder, 'package.json');
  const manifest = readJson(path);
  const list = [manifest.dependencies, manifest.devDependencies].find((names) => names?.[alias]);
  if (list === undefined)
    throw new Error(`No test can load ${name} ${version}: add ${alias} to ${folder}/package.json.`);
  list[alias] = alias === name ? version : `npm:${name}@${version}`;
  writeFileSync(path, JSON.stringify(manifest));
}

function checkInstalled(copy, { folder, alias, name, version }) {
  const installed = readJson(join(copy, folder, 'node_modules', alias, 'package.json')).version;
  if (installed !== version) throw new Error(`The floor of ${name} is ${version}, but ${installed} was installed.`);
  console.log(`${name} ${version}`);
}

function run(cwd, command, ...args) {
  const { status } = spawnSync(command, args, { cwd, stdio: 'inherit' });
  if (status !== 0) throw new Error(`This failed on the floors: ${command} ${args.join(' ')}`);
}

const copy = mkdtempSync(join(tmpdir(), 'muruna-floors-'));
try {
  const installs = plannedInstalls();
  cpSync(ROOT, copy, { recursive: true, filter: (path) => !NOT_COPIED.test(basename(path)) });
  for (const install of installs) pin(copy, install);
  // Otherwise pino-http keeps the newer pino of the lock file.
  const pino = installs.find(({ name }) => name === 'pino');
  appendFileSync(join(copy, 'pnpm-workspace.yaml'), `\noverrides:\n  pino-http>pino: ${pino.version}\n`);
  run(copy, 'npx', '-y', 'pnpm@12', 'install', '--no-frozen-lockfile', '--prefer-offline', '--ignore-scripts');
  for (const install of installs) checkInstalled(copy, install);

  // The build checks the types.
  run(copy, process.execPath, 'scripts/build.mjs');
  const vitest = (...args) => run(copy, process.execPath, 'node_modules/vitest/vitest.mjs', 'run', ...args);
  const chosen = process.argv.slice(2);
  if (chosen.length > 0) vitest(...chosen);
  else {
    vitest('--config=vitest.quick.config.ts');
    vitest('--project=main', ...LIBRARY_TESTS);
  }
} finally {
  rmSync(copy, { recursive: true, force: true });
}
