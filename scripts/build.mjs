// Builds every package into one dist/. It needs only npm, because an install from a git URL runs it.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
const STAGE = 'dist/.stage';

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function specifier(from, to) {
  const path = posix.relative(posix.dirname(from), to);
  return path.startsWith('.') ? path : `./${path}`;
}

/** The packages are not published, so imports between them become relative paths. */
function link(file, text) {
  return text
    .replace(/(?<=(?:from |import\()['"])@muruna\/(\w+)(?:\/([\w-]+))?(?=['"])/g, (_, name, entry = '') =>
      specifier(file, posix.join(name, entry, 'index.js')),
    )
    .replace(/(?<=(?:from |import\()['"]\.[^'"]+)\.ts(?=['"])/g, '.js');
}

function placeCompiledFiles() {
  for (const staged of readdirSync(STAGE, { recursive: true }).filter((name) => /\.(js|ts)$/.test(name))) {
    const file = staged.replaceAll(sep, '/').replace('/src/', '/');
    const text = link(file, readFileSync(join(STAGE, staged), 'utf8'));
    write(`dist/${file}`, text);
    // TypeScript lets CommonJS import only declarations that are themselves CommonJS.
    if (file.endsWith('.d.ts')) write(`dist/require/${file}`, text);
  }
  rmSync(STAGE, { recursive: true });
}

/** `require` loads the same modules as `import`, so a process has one copy of every class. */
function writeRequireEntries() {
  write('dist/require/package.json', '{ "type": "commonjs" }\n');
  for (const entry of Object.values(manifest.exports).filter((target) => target.require)) {
    const types = entry.default.replace('./dist/', './');
    write(entry.require, `module.exports = require('${specifier(entry.require, entry.default)}');\n`);
    write(entry.require.replace(/\.js$/, '.d.ts'), `export * from '${types}';\n`);
  }
}

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json', '--outDir', STAGE], { stdio: 'inherit' });
placeCompiledFiles();
writeRequireEntries();
for (const command of Object.values(manifest.bin ?? {})) chmodSync(command, 0o755);

// A package that ships more than TypeScript adds it with a build.mjs of its own.
for (const name of readdirSync('packages').filter((name) => existsSync(`packages/${name}/build.mjs`))) {
  await import(`../packages/${name}/build.mjs`);
}
