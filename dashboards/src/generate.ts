import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { GENERATED } from './files.ts';

const folder = new URL('../generated/', import.meta.url);

rmSync(folder, { recursive: true, force: true });
for (const [path, text] of Object.entries(GENERATED)) {
  const file = new URL(path, folder);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, text);
}
