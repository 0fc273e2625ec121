// Type-checks and bundles the page, and packs it with its styles and uPlot into the module page-files.js.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { build } from 'rolldown';

const PAGE = 'packages/console/page';

const folderOf = (library) => dirname(createRequire(import.meta.url).resolve(`${library}/package.json`));
const read = (...path) => readFileSync(join(...path), 'utf8');

execFileSync(process.execPath, [join(folderOf('typescript'), 'bin/tsc'), '-p', PAGE], {
  stdio: 'inherit',
});

const uplot = folderOf('uplot');
const { output } = await build({
  input: `${PAGE}/main.ts`,
  resolve: { alias: { '@muruna/control/verdict': resolve('packages/control/src/verdict/index.ts') } },
  tsconfig: false,
  write: false,
});
const styles = readdirSync(`${PAGE}/styles`).map((name) => read(PAGE, 'styles', name));
const assets = [
  ['/main.js', output[0].code],
  ['/uplot.js', `/*!\n${read(uplot, 'LICENSE')}\n*/\n${read(uplot, 'dist/uPlot.iife.min.js')}`],
  ['/console.css', [read(uplot, 'dist/uPlot.min.css'), ...styles].join('\n')],
  ['/icon.svg', read(PAGE, 'icon.svg')],
];

const html = read(PAGE, 'index.html');

const MODULE = resolve('packages/console/page-files.js');
const code = `export const html = ${JSON.stringify(html)};\nexport const assets = new Map(${JSON.stringify(assets)});\n`;

export const plugin = {
  name: 'console-page',
  resolveId: (id) => (id === './page-files.js' ? MODULE : null),
  load: (id) => (id === MODULE ? code : null),
};
