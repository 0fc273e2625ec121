import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOGUE } from '@muruna/telemetry';
import { expect, test } from 'vitest';
import { blocksIn, readRunbook } from '../../test/drills/runbook.ts';
import { ROOT } from '../../test/support/processes.ts';
import { DEFAULT_FILES } from './files.ts';
import { BURN_RATES } from './rules/burn.ts';
import { ALERTS } from './rules/groups.ts';

const FOLDER = join(ROOT, 'dashboards/runbooks');
const FILES = readdirSync(FOLDER);
const NAMES = [...new Set(ALERTS.map(({ name }) => name))];
const read = (file) => readFileSync(join(FOLDER, file), 'utf8');

const TARGET_LABELS = { cluster: null, namespace: null, job: null, instance: null };
const LABELS_BY_METRIC = new Map([
  ['up', TARGET_LABELS],
  ...BURN_RATES.map(({ record }) => [record, TARGET_LABELS]),
  ...Object.values(CATALOGUE).flatMap(({ name, type, labels }) =>
    (type === 'histogram' ? ['_bucket', '_count', '_sum'] : ['']).map((suffix) => [
      `${name}${suffix}`,
      { ...TARGET_LABELS, ...labels, ...(suffix === '_bucket' && { le: null }) },
    ]),
  ),
]);

/** The metrics, labels and fixed values in a query that the catalogue does not have. */
function strangers(query) {
  const grouping = /\b(?:by|on) \(([^)]*)\)/g;
  const grouped = [...query.matchAll(grouping)].flatMap(([, list]) => list.split(', '));
  const selectors = query.replace(grouping, '').matchAll(/(?<![\w.])(up\b|[a-z]+[_:][\w:]+\b(?!\())(?:\{([^}]*)\})?/g);
  return [...selectors].flatMap(([, metric, matchers = '']) => {
    const labels = LABELS_BY_METRIC.get(metric);
    if (labels === undefined) return [metric];
    const matched = [...matchers.matchAll(/(\w+)[=!~]+"([^"]*)"/g)];
    return [
      ...[...grouped, ...matched.map(([, label]) => label)].filter((label) => !(label in labels)),
      ...matched.flatMap(([, label, values]) =>
        values.split('|').filter((value) => labels[label]?.includes(value) === false),
      ),
    ];
  });
}

test('every alert has a runbook, and every runbook but the two general pages has an alert', () => {
  const expected = [...NAMES, 'first-five-minutes', 'postmortem-template'].map((name) => `${name}.md`);
  expect(FILES.toSorted()).toEqual(expected.toSorted());
});

test.each(NAMES)('%s has the six sections, a command to paste and a query that verifies', (name) => {
  const runbook = readRunbook(FOLDER, name);
  expect(Object.keys(runbook)).toEqual(['Meaning', 'Impact', 'Diagnosis', 'Mitigation', 'Verify', 'Undo']);
  expect(runbook.Mitigation.commands).not.toEqual([]);
  expect(runbook.Verify.queries).not.toEqual([]);
});

test.each(FILES)('the queries of %s use only what is in the catalogue', (file) => {
  expect(blocksIn(read(file), 'promql').flatMap(strangers)).toEqual([]);
});

test.each(FILES)('the queries of %s keep clusters and namespaces apart', (file) => {
  const groupings = blocksIn(read(file), 'promql').flatMap((query) => query.match(/\b(?:by|on) \([^)]*\)/g) ?? []);
  expect(groupings.filter((grouping) => !grouping.includes('(cluster, namespace, job'))).toEqual([]);
});

test('that check notices a renamed metric, label or value', () => {
  const query = 'sum by (upstream) (rate(muruna_calls_total{result="failed"}[2m])) / muruna_call_total';
  expect(strangers(query)).toEqual(['upstream', 'failed', 'muruna_call_total']);
});

test('every link in a runbook, a rule or a dashboard leads to a runbook', () => {
  const links = [
    ...FILES.flatMap((file) => read(file).match(/(?<=\]\()[^)#]+/g) ?? []),
    ...Object.values(DEFAULT_FILES).flatMap((text) => text.match(/(?<=\/public\/runbooks\/)[\w.-]+/g) ?? []),
  ];
  expect([...new Set(links)].toSorted()).toEqual(FILES.toSorted());
});
