import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../support/processes.ts';

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The files under a folder, as paths from the repository's root. */
export function filesIn(folder, ending, recursive = true) {
  return readdirSync(join(ROOT, folder), { recursive })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
}

export const MANUAL = [...filesIn('.', '.md', false), ...filesIn('docs', '.md')];

export function blocksOf(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
}

/** The first snippet under a recipe's heading. */
export function recipe(heading) {
  return blocksOf(read('docs/guide/recipes.md').split(`\n## ${heading}\n`)[1], 'ts')[0];
}

/** Replaces the table under a `generated` marker, padded as the formatter pads it. */
export function withTable(page, marker, head, body) {
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`;
  const table = [head, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('');
  const place = new RegExp(`(<!-- generated: ${marker} -->\n\n)(?:\\|.*\n)*`);
  expect(page).toMatch(place);
  return page.replace(place, (_, comment) => comment + table);
}
