import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { CATALOGUE, SECTIONS } from './catalogue.ts';

const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const PAGE = `${ROOT}docs/reference/metrics.md`;

function formatted(input) {
  const command = ['node_modules/@biomejs/biome/bin/biome', 'format', '--stdin-file-path=docs/reference/metrics.md'];
  return execFileSync(process.execPath, command, { cwd: ROOT, input, encoding: 'utf8' });
}

function row({ name, type, labels, help }) {
  const listed = Object.entries(labels).map(
    ([label, values]) => `\`${label}\`${values ? ` (${values.join(', ')})` : ''}`,
  );
  return `| \`${name}\` | ${type} | ${listed.join(', ')} | ${help} |`;
}

function table([heading, definitions]) {
  const head = [`### ${heading}`, '', '| Metric | Type | Labels | Meaning |', '|---|---|---|---|'];
  return [...head, ...Object.values(definitions).map(row)].join('\n');
}

test('the reference page lists the catalogue (run this file with --update to rewrite it)', async () => {
  const [prose] = readFileSync(PAGE, 'utf8').split('\n### Requests\n');
  await expect(formatted(`${prose}\n${Object.entries(SECTIONS).map(table).join('\n\n')}\n`)).toMatchFileSnapshot(PAGE);
});

test('no section hides a metric of another, and only counters end in _total', () => {
  const definitions = Object.values(SECTIONS).flatMap(Object.values);
  expect(new Set(Object.values(CATALOGUE).map(({ name }) => name)).size).toBe(definitions.length);
  expect(definitions.filter(({ name, type }) => name.endsWith('_total') !== (type === 'counter'))).toEqual([]);
});
