import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, run } from '../support/processes.ts';

const pages = ['.', 'docs']
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name)))
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(join(ROOT, path), 'utf8') }));

test('every TypeScript snippet in the manual compiles against the built package', async () => {
  const folder = join(ROOT, 'test/docs/.snippets');
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const { path, text } of pages) {
    for (const { 1: code, index } of text.matchAll(/^```ts\n(.*?)^```/gms)) {
      const line = text.slice(0, index).split('\n').length;
      writeFileSync(join(folder, `${path.replace('/', '-')}-${line}.ts`), `${code}\nexport {};\n`);
    }
  }
  const compilerOptions = { noEmit: true, noUnusedLocals: false, noUnusedParameters: false, noImplicitReturns: false };
  const config = {
    extends: '../../../tsconfig.base.json',
    compilerOptions: { ...compilerOptions, experimentalDecorators: true, erasableSyntaxOnly: false },
    include: ['*.ts', '../ambient.d.ts'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

  expect(await run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder])).toEqual({
    code: 0,
    output: '',
  });
});

test('every link between pages leads to a file, and to a heading in it', () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, target, anchor]) => {
        const file = target === '' ? join(ROOT, path) : join(ROOT, dirname(path), target);
        return !existsSync(file) || (anchor !== undefined && !anchorsIn(file).includes(anchor));
      })
      .map(([link]) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});

function anchorsIn(file) {
  return [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}
