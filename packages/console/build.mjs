// Type-checks and compiles the page, and packs it with its styles and uPlot into the module page-files.js.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';

const PAGE = 'packages/console/page';
const STAGE = 'dist/console/.page';

const folderOf = (library) => dirname(createRequire(import.meta.url).resolve(`${library}/package.json`));
const read = (...path) => readFileSync(join(...path), 'utf8');

execFileSync(process.execPath, [join(folderOf('typescript'), 'bin/tsc'), '-p', PAGE, '--outDir', STAGE], {
  stdio: 'inherit',
});

const uplot = folderOf('uplot');
const modules = readdirSync(STAGE, { recursive: true })
  .filter((name) => name.endsWith('.js'))
  .map((name) => [`/${name.replaceAll(sep, '/')}`, read(STAGE, name)]);
const styles = readdirSync(`${PAGE}/styles`).map((name) => read(PAGE, 'styles', name));
const assets = [
  ...modules,
  ['/uplot.js', `/*!\n${read(uplot, 'LICENSE')}\n*/\n${read(uplot, 'dist/uPlot.iife.min.js')}`],
  ['/console.css', [read(uplot, 'dist/uPlot.min.css'), ...styles].join('\n')],
  ['/icon.svg', read(PAGE, 'icon.svg')],
];

// Named up front, the modules load together instead of one level of imports at a time.
const preloads = modules.map(([path]) => `<link rel="modulepreload" href="{assets}${path}">`);
const html = read(PAGE, 'index.html').replace('<!-- preloads -->', preloads.join('\n    '));

rmSync(STAGE, { recursive: true });

const MODULE = resolve('packages/console/page-files.js');
const code = `export const html = ${JSON.stringify(html)};\nexport const assets = new Map(${JSON.stringify(assets)});\n`;

export const plugin = {
  name: 'console-page',
  resolveId: (id) => (id === './page-files.js' ? MODULE : null),
  load: (id) => (id === MODULE ? code : null),
};
