import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Choices, fillBlanks } from './blanks.ts';
import { kubernetesFiles } from './kubernetes.ts';

// packages/cli/build.mjs puts both beside this file.
const TEMPLATES = fileURLToPath(new URL('templates', import.meta.url));
const LATENCY_BOUNDS = new URL('latency-bounds.json', import.meta.url);

export function latencyBounds(): number[] {
  return JSON.parse(readFileSync(LATENCY_BOUNDS, 'utf8'));
}

/** The text of every file, by its path in the output folder. */
export function renderFiles(choices: Choices): Map<string, string> {
  const files = readdirSync(TEMPLATES, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  const filled = new Map(
    files.map((file) => [
      relative(TEMPLATES, file).replaceAll(sep, '/'),
      fillBlanks(readFileSync(file, 'utf8'), choices),
    ]),
  );
  return choices.kubernetes ? new Map([...filled, ...kubernetesFiles(filled, choices)]) : filled;
}
