// Builds every package into one dist/. It needs only npm, because an install from a git URL runs it.
//
// Node.js and Jest load CommonJS, for `import` and `require` alike, so a process has one copy of every class. Bundlers
// take dist/esm for both, by the `module` condition. Each source file stays a file, so stack traces name it.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, posix, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';
import { importsOf } from './imports.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
const STAGE = 'dist/.stage';

/** A declaration's import, as it must read in dist/: the packages are not published, so they become folders. */
function linked(module, imported) {
  if (imported.startsWith('.') && imported.endsWith('.ts')) return `${imported.slice(0, -'.ts'.length)}.js`;
  if (!imported.startsWith('@muruna/')) return imported;
  return `./${posix.relative(posix.dirname(module), imported.replace('@muruna/', ''))}/index.js`;
}

/** Type-checks the source. Returns each module's source file, by its path in dist/ without the extension. */
function writeDeclarations() {
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', STAGE], { stdio: 'inherit' });
  const sources = {};
  for (const staged of readdirSync(STAGE, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
    const path = staged.replaceAll(sep, '/').slice(0, -'.d.ts'.length);
    const module = path.replace('/src/', '/');
    let text = readFileSync(join(STAGE, staged), 'utf8');
    for (const { value, start, end } of importsOf(staged, text).reverse()) {
      text = `${text.slice(0, start)}'${linked(module, value)}'${text.slice(end)}`;
    }
    mkdirSync(dirname(`dist/${module}`), { recursive: true });
    writeFileSync(`dist/${module}.d.ts`, text);
    sources[module] = `packages/${path}.ts`;
  }
  rmSync(STAGE, { recursive: true });
  return sources;
}

/** A package that ships more than TypeScript adds it in a build.mjs of its own, which may export a Rolldown plugin. */
async function runPackageBuilds() {
  const builds = readdirSync('packages').filter((name) => existsSync(`packages/${name}/build.mjs`));
  return Promise.all(builds.map(async (name) => (await import(`../packages/${name}/build.mjs`)).plugin));
}

async function writeCode(input, plugins) {
  const bundle = await rolldown({
    input,
    plugins,
    platform: 'node',
    tsconfig: 'tsconfig.build.json',
    external: (id) => !(id.startsWith('.') || id.startsWith('@muruna/') || isAbsolute(id)),
    onLog: (level, log, report) => report(level === 'warn' ? 'error' : level, log),
    checks: { pluginTimings: false },
  });
  const output = { preserveModules: true, keepNames: true, minify: false };
  // Jest has no `import()` unless Node.js is given a flag.
  await bundle.write({ ...output, dir: 'dist', format: 'cjs', strict: true, dynamicImportInCjs: false });
  await bundle.write({ ...output, dir: 'dist/esm', format: 'esm', entryFileNames: '[name].mjs' });
  await bundle.close();
  writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
}

rmSync('dist', { recursive: true, force: true });
await writeCode(writeDeclarations(), await runPackageBuilds());
for (const command of Object.values(manifest.bin)) chmodSync(command, 0o755);
