import { copyFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT, run, scratchFolder } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';

const SLOW = 600_000;
const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');
const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const entries = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => posix.join(manifest.name, path));
const APP_OUTPUT = {
  statuses: [200, 429],
  retryAfter: '60',
  routes: Array(2).fill('/:shop/v1/orders/:id'),
  hasOneCore: true,
};

async function succeed(cwd, command, ...args) {
  const { code, output } = await run(command, args, { cwd });
  expect(code, output).toBe(0);
  return output;
}

/** Packing rebuilds dist/, which other tests are reading, so it happens in a copy. */
async function commitAndPack() {
  const copy = scratchFolder();
  const filter = (path) => !['node_modules', 'dist', '.git', '.snippets'].includes(basename(path));
  cpSync(ROOT, copy, { recursive: true, filter });
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgSign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) await succeed(copy, ...git, ...args);
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  await succeed(copy, 'npm', 'pack');
  return {
    'a tarball': join(copy, `${manifest.name}-${manifest.version}.tgz`),
    'a git URL': `git+${pathToFileURL(copy)}`,
  };
}

describeWith('git')('the package', { timeout: SLOW }, () => {
  const sources = {};
  beforeAll(async () => void Object.assign(sources, await commitAndPack()), SLOW);

  test.each([['publint', '--strict'], ['attw']])('passes %s', async (tool, ...options) => {
    await succeed(ROOT, join(ROOT, 'test/node_modules/.bin', tool), sources['a tarball'], ...options);
  });

  // The other suites run on the newest Express of each major, so these take the oldest that is supported.
  describe.each([
    ['a tarball', '5.0', '30', '12'],
    ['a git URL', '4.18', '29', '11.1.4'],
  ])('installed from %s with Express %s, Jest %s and Nest %s', (source, express, jest, nest) => {
    const project = scratchFolder();
    const bin = (command) => join(project, 'node_modules/.bin', command);
    const add = (file, name = file) => copyFileSync(new URL(`consumer/${file}`, import.meta.url), join(project, name));
    const runApp = async (file, cwd = project) => JSON.parse(await succeed(cwd, process.execPath, file));

    beforeAll(async () => {
      writeFileSync(join(project, 'package.json'), '{ "private": true }');
      const others = [`express@${express}`, `@types/express@${express[0]}`, '@types/node@20'];
      others.push(...['common', 'core', 'platform-express'].map((name) => `@nestjs/${name}@${nest}`));
      const tools = [`jest@${jest}`, `@types/jest@${jest}`, 'ts-jest@29', 'typescript@5', 'esbuild@0.28'];
      await succeed(
        project,
        'npm',
        'install',
        '--prefer-offline',
        '--no-audit',
        '--no-fund',
        sources[source],
        ...others,
        ...tools,
      );
    }, SLOW);

    test.each([
      ['ESM', 'm'],
      ['CommonJS', 'c'],
    ])('compiles and serves a 429 from %s, then lets the process end', async (_format, letter) => {
      const [app, imports] = [`app.${letter}ts`, `entries.${letter}ts`];
      add('app.ts', app);
      writeFileSync(
        join(project, imports),
        // Nest 12 is ESM only, which node16 does not let CommonJS import. The next test compiles that entry.
        entries
          .filter((name) => name !== 'muruna/nest')
          .map((name, at) => `export type * as e${at} from '${name}';\n`)
          .join(''),
      );
      const options = ['--strict', '--module', 'node16', '--target', 'es2022', '--types', 'node'];
      await succeed(project, process.execPath, TSC, ...options, app, imports);

      expect(await runApp(`app.${letter}js`)).toEqual(APP_OUTPUT);
    });

    test('serves a Nest application as ESM and as CommonJS, which drains on a signal before its hooks', async () => {
      const apps = ['nest-app.mts', 'nest-app.cts'];
      for (const app of apps) add('nest-app.ts', app);
      const options = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', 'node', '--skipLibCheck'];
      const decorators = ['--experimentalDecorators', '--emitDecoratorMetadata'];
      await succeed(project, process.execPath, TSC, ...options, ...decorators, ...apps);

      for (const app of ['nest-app.mjs', 'nest-app.cjs']) {
        expect(await run(process.execPath, [app], { cwd: project })).toEqual({
          code: 'SIGTERM',
          output: '503\n429\n429\nrequest\nhook after the delay\n',
        });
      }
    });

    test.each([
      // Express itself needs `require` in an ES module.
      [
        'esm',
        'app.mjs',
        "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
      ],
      ['cjs', 'app.cjs', ''],
    ])('works in an esbuild bundle in the format %s, away from node_modules', async (format, file, banner) => {
      const folder = scratchFolder();
      add('app.ts');
      const options = ['--bundle', '--platform=node', `--format=${format}`, `--banner:js=${banner}`];
      await succeed(project, bin('esbuild'), 'app.ts', ...options, `--outfile=${join(folder, file)}`);
      expect(await runApp(file, folder)).toEqual(APP_OUTPUT);
    });

    test('works under Jest with no configuration', async () => {
      add('jest-suite.cjs', 'plain.test.js');
      await succeed(project, bin('jest'), 'plain.test.js');
    });

    test('works under ts-jest', async () => {
      add('ts-jest-suite.ts', 'typed.test.ts');
      await succeed(project, bin('jest'), '--preset=ts-jest', 'typed.test.ts');
    });

    test('gives import and require the same classes and functions, and errors that say where they came from', async () => {
      add('one-copy.mjs');
      await succeed(project, process.execPath, 'one-copy.mjs');
    });

    test('has a file behind every entry point, for import and for require', async () => {
      const script = `
        import { accessSync } from 'node:fs';
        import { createRequire } from 'node:module';
        for (const name of ${JSON.stringify(entries)}) {
          accessSync(new URL(import.meta.resolve(name)));
          createRequire(import.meta.url).resolve(name);
        }`;
      await succeed(project, process.execPath, '--input-type=module', '--eval', script);
    });

    test.each(Object.keys(manifest.bin ?? {}))('has a working %s command', async (command) => {
      expect(await succeed(project, bin(command), '--help')).toContain(command);
    });
  });
});
