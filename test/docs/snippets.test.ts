import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, run } from '../support/processes.ts';
import { blocksOf, MANUAL, read } from './pages.ts';

test('every TypeScript snippet in the manual compiles against the built package', async () => {
  const folder = join(ROOT, 'test/docs/.snippets');
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of MANUAL) {
    for (const [index, code] of blocksOf(read(path), 'ts').entries()) {
      writeFileSync(join(folder, `${path.replaceAll('/', '-')}-${index + 1}.ts`), `${code}\nexport {};\n`);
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
