import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './processes.ts';

const COMMIT_OF_0_2_0 = 'de88730';

/** The `Breakers` class of 0.2.0, from this repository's history. It imports no library, so it needs no build. */
export async function releasedBreakers() {
  const folder = mkdtempSync(join(tmpdir(), 'muruna-breakers-'));
  try {
    const input = execFileSync('git', ['archive', `${COMMIT_OF_0_2_0}:packages/core/src/policy`], { cwd: ROOT });
    execFileSync('tar', ['-x', '-C', folder], { input });
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    return (await import(pathToFileURL(join(folder, 'breakers.ts')).href)).Breakers;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
