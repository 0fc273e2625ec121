import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withTable } from '../docs/pages.ts';
import { ROOT } from '../support/processes.ts';
import { policyJsonSchema, settingsIn } from './descriptions.ts';

const PAGE = join(ROOT, 'docs/reference/settings.md');

/** Bounds above this only guard against overflow, and would be noise. */
const LARGEST_SHOWN = 2 ** 31;

function values(schema) {
  if (schema.anyOf) return schema.anyOf.map(values).join(', or ');
  if (schema.enum) return schema.enum.map((word) => `\`${word}\``).join(', ');
  if (schema.type === 'boolean') return 'const' in schema ? `\`${schema.const}\`` : '`true`, `false`';
  if (schema.type === 'object') return schema.properties ? 'a group' : 'a map of names to values';
  const { minimum, exclusiveMinimum, maximum } = schema;
  if (exclusiveMinimum !== undefined) return `above ${exclusiveMinimum}, up to ${maximum}`;
  return maximum > LARGEST_SHOWN ? `${minimum} or more` : `${minimum} to ${maximum.toLocaleString('en')}`;
}

function rows(group) {
  return settingsIn(group).map(([path, schema]) => [`\`${path}\``, values(schema), schema.description]);
}

test('the settings page lists every setting as the schema describes it (vitest -u rewrites its tables)', async () => {
  const { properties } = policyJsonSchema();
  const sections = Object.keys(properties).filter((name) => properties[name].additionalProperties);
  const rowsOf = (section) => rows(properties[section].additionalProperties);
  const shared = rowsOf('policies').map(([name]) => name);
  let page = readFileSync(PAGE, 'utf8');

  for (const section of sections) {
    const own = rowsOf(section).filter(([name]) => section !== 'clients' || !shared.includes(name));
    page = withTable(page, section, ['Setting', 'Values', 'Meaning'], own);
  }

  await expect(page).toMatchFileSnapshot(PAGE);
});
