import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { instance } from '../support/harness.ts';

const OURS = { muruna_version: manifest.version, node_version: process.versions.node };

test.each([
  ['1.4.2', { ...OURS, app_version: '1.4.2' }],
  ['', OURS],
  [undefined, OURS],
])('build information, with the version %j', async (version, labels) => {
  const { values } = await instance({ version }).resilience.registry.getSingleMetric('muruna_build_info').get();
  expect(values.map((sample) => [sample.labels, sample.value])).toEqual([[labels, 1]]);
});

test.each([7, 'x'.repeat(101)])('a version that is not short text is refused', (version) => {
  expect(() => instance({ version })).toThrow(/version.*text of at most 100/);
});
