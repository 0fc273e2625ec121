import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT, run } from '../support/processes.ts';

/** Compiles each [value, type] as a literal, which refuses unknown keys too. `types` may import the dashboards' libraries. */
export async function typeErrors(types, values) {
  mkdirSync(join(ROOT, 'dashboards/dist'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, 'dashboards/dist/schema-check-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const literals = values.map(([value, type]) => `(${JSON.stringify(value, null, 1)}) satisfies ${type};`);
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: 'preserve', types: [] };
  writeFileSync(join(folder, 'values.ts'), [types, ...literals].join('\n'));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['values.ts'] }));
  const { code, output } = await run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder]);
  return code === 0 ? output : `tsc ended with ${code}:\n${output}`;
}
