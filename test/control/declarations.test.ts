import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sectionOf, TUNABLE_KINDS } from '../../packages/control/src/kinds/kinds.ts';
import { valueAt } from '../../packages/control/src/settings/paths.ts';
import { resolveSettings } from '../../packages/control/src/settings/schema.ts';
import { ROOT } from '../support/processes.ts';
import { descriptionsIn, settingsIn } from './descriptions.ts';

const readJson = (file) => JSON.parse(readFileSync(join(ROOT, file), 'utf8'));
const sections = readJson('policy.schema.json').properties;
const described = (kind) =>
  settingsIn(sections[sectionOf(kind)].additionalProperties).map(([path, { description }]) => [path, description]);

const OPTION_TYPES = {
  client: 'ClientOptions',
  policy: 'PolicyOptions',
  limit: 'RateLimitOptions',
  shed: 'ShedOptions',
};

test("the built package's declarations give editors each setting's description", () => {
  const entry = readJson('package.json').exports['.'].default.replace(/\.(m?)js$/, '.d.$1ts');
  const hovers = descriptionsIn(join(ROOT, entry), Object.values(OPTION_TYPES), 2);
  for (const [kind, type] of Object.entries(OPTION_TYPES)) {
    expect(described(kind).map(([path]) => [path, hovers.get(`${type}.${path}`)])).toEqual(described(kind));
  }
});

test.each(TUNABLE_KINDS)(
  'every setting of a %s has a description, and a default that it states is the real one',
  (kind) => {
    const defaults = resolveSettings(kind, [{ limit: 1, retry: true }]);
    for (const [path, description] of described(kind)) {
      expect(description, path).toMatch(/\.$/);
      const stated = /Default ([\w.-]+)[.,]( |$)/.exec(description)?.[1];
      if (stated !== undefined) expect(String(valueAt(defaults, path.split('.'))), path).toBe(stated);
    }
  },
);
