import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PodMonitor, PrometheusRule } from '@kubernetes-models/prometheus-operator/monitoring.coreos.com/v1';
import { ConfigMap } from 'kubernetes-models/v1';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { typeErrors } from '../../test/drills/type-errors.ts';
import { run, scratchFolder } from '../../test/support/processes.ts';

const MODELS = { PodMonitor, PrometheusRule, ConfigMap };
const TYPES = `
import type { IPodMonitor, IPrometheusRule } from '@kubernetes-models/prometheus-operator/monitoring.coreos.com/v1';
import type { IConfigMap } from 'kubernetes-models/v1';`;

const out = scratchFolder();
const read = (...path) => readFileSync(join(out, ...path), 'utf8');
const muruna = (...args) => run(process.execPath, ['dist/cli/main.js', 'dashboards', '--out', out, ...args]);
const ofKind = (wanted) => resources.filter(({ kind }) => kind === wanted);
let resources;

beforeAll(async () => {
  await muruna('--kubernetes');
  // This run must remember the choice, and bring the resources up to date.
  await muruna('--availability', '99%');
  resources = readdirSync(join(out, 'kubernetes')).map((file) => parse(read('kubernetes', file), { version: '1.1' }));
});

test('every resource fits its published schema, and has no unknown key', async () => {
  expect(new Set(resources.map(({ kind }) => kind))).toEqual(new Set(Object.keys(MODELS)));
  for (const resource of resources) new MODELS[resource.kind](resource).validate();
  expect(
    await typeErrors(
      TYPES,
      resources.map((resource) => [resource, `I${resource.kind}`]),
    ),
  ).toBe('');
});

test('those checks notice a wrong value and an unknown key', async () => {
  const monitor = structuredClone(ofKind('PodMonitor')[0]);
  Object.assign(monitor.spec.podMetricsEndpoints[0], { interval: 'often', portName: 'ops' });
  expect(() => new PodMonitor(monitor).validate()).toThrow(/interval/);
  expect(await typeErrors(TYPES, [[monitor, 'IPodMonitor']])).toContain('portName');
});

test('they hold the same rules and dashboards as the plain files, each small enough for kubectl apply', () => {
  const dashboards = readdirSync(join(out, 'grafana/dashboards')).map((file) => ({
    [file]: read('grafana/dashboards', file),
  }));

  expect(ofKind('PrometheusRule')[0].spec).toEqual(parse(read('prometheus/rules.yml')));
  expect(ofKind('ConfigMap').map(({ data }) => data)).toEqual(dashboards);
  for (const { metadata } of ofKind('ConfigMap')) expect(metadata.labels.grafana_dashboard).toBe('1');
  for (const resource of resources) expect(JSON.stringify(resource).length).toBeLessThan(256 * 1024);
});
