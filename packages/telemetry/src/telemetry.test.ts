import { createRuntime } from '@muruna/core';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { attachTelemetry } from './telemetry.ts';

function setUp() {
  const runtime = createRuntime();
  const logs = [];
  const logger = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  const telemetry = attachTelemetry(runtime, { service: 'test', logger });
  onTestFinished(() => telemetry.close());
  /** The lines of a scrape that match, less the prefix. */
  const lines = async (pattern) =>
    (await telemetry.registry.metrics())
      .split('\n')
      .filter((line) => !line.startsWith('#') && pattern.test(line))
      .map((line) => line.replace('muruna_', ''));
  return { emit: (name, event) => runtime.events.emit(name, event), guards: runtime.guards, logs, lines };
}

test("the store's health appears with its first report, and each loss is counted once", async () => {
  const { emit, lines, logs } = setUp();
  expect(await lines(/store/)).toEqual([]);
  emit('store', { isHealthy: true, reason: 'connected' });
  expect(await lines(/store/)).toEqual(['store_healthy 1', 'store_outages_total 0']);
  emit('store', { isHealthy: false, reason: 'timeout' });
  emit('store', { isHealthy: false, reason: 'refused' });
  expect(await lines(/store/)).toEqual(['store_healthy 0', 'store_outages_total 1']);
  expect(logs.map(({ level }) => level)).toEqual([30, 40, 40]);
});

test('active overrides follow their IDs, so a repeat or a stray undo miscounts nothing', async () => {
  const { emit, lines } = setUp();
  const active = [];
  for (const change of ['set a', 'set a', 'set b', 'undo c', 'undo a', 'expire b']) {
    const [action, id] = change.split(' ');
    emit('override', { action, id, path: 'limits.api.limit', value: 1, who: 'ops', reason: '' });
    active.push((await lines(/overrides_active/))[0].at(-1));
  }
  expect(active.join('')).toBe('112210');
  expect(await lines(/override_changes.*undo/)).toEqual(['override_changes_total{action="undo"} 2']);
});

test('a policy file is unhealthy from a rejected reading until a good one', async () => {
  const { emit, lines } = setUp();
  expect(await lines(/policy_file/)).toEqual([]);
  emit('policyFile', { file: 'policy.yaml', error: 'limit must be a number' });
  expect(await lines(/policy_file_healthy/)).toEqual(['policy_file_healthy 0']);
  emit('policyFile', { file: 'policy.yaml', error: undefined });
  expect(await lines(/policy_file/)).toEqual([
    'policy_file_healthy 1',
    'policy_file_reads_total{result="loaded"} 1',
    'policy_file_reads_total{result="rejected"} 1',
  ]);
});

test('denials, warnings, draining and features start at zero and follow their events', async () => {
  const { emit, guards, lines } = setUp();
  const feature = { kind: 'feature', name: 'tips', settings: { enabled: false } };
  const values = async () => (await lines(/bad_token|warnings|draining|feature/)).map((line) => line.at(-1)).join('');
  guards.add(feature);
  expect(await values()).toBe('0000');
  emit('security', { reason: 'bad_token', address: '127.0.0.1' });
  emit('warning', { message: 'odd' });
  emit('shutdown', { phase: 'draining', unfinished: 0 });
  feature.settings = { enabled: true };
  expect(await values()).toBe('1111');
});

test('a shedder shows its decisions by priority, the wait of those admitted, and its state', async () => {
  const { emit, guards, lines } = setUp();
  guards.add({ kind: 'shed', name: 'api', status: () => ({ running: 3, queued: 4, concurrencyLimit: 5 }) });
  expect(await lines(/shed_decisions.* 0$/)).toHaveLength(12);
  emit('shed', { name: 'api', verdict: 'admitted', priority: 'critical', waitedMs: 20 });
  emit('shed', { name: 'api', verdict: 'shed', priority: 'low', waitedMs: 100 });
  emit('request', { method: 'GET', status: 503, durationMs: 100, refusedBy: { kind: 'shed', name: 'api' } });
  expect(await lines(/shed(?!_wait_seconds_bucket)[_"].* (?!0$)[\d.]+$/)).toEqual(
    expect.arrayContaining([
      'requests_total{outcome="shed"} 1',
      'shed_decisions_total{shed="api",priority="critical",decision="admitted"} 1',
      'shed_decisions_total{shed="api",priority="low",decision="shed"} 1',
      'shed_wait_seconds_sum{shed="api"} 0.02',
      'shed_running{shed="api"} 3',
      'shed_concurrency_limit{shed="api"} 5',
      'queue_depth{kind="shed",name="api",queue="shed"} 4',
    ]),
  );
});

test("a leaky bucket's queue and an idempotency guard's outcomes are reported", async () => {
  const { emit, guards, lines } = setUp();
  const settings = { algorithm: 'leaky-bucket', windowMs: 1000 };
  guards.add({ kind: 'limit', name: 'export', settings, status: () => ({ keys: 1, waiting: 2 }) });
  guards.add({ kind: 'idempotency', name: 'pay' });
  emit('idempotency', { name: 'pay', outcome: 'replayed' });
  expect(await lines(/queue_depth|limit_quota|replayed|executed/)).toEqual([
    'idempotency_outcomes_total{name="pay",outcome="executed"} 0',
    'idempotency_outcomes_total{name="pay",outcome="replayed"} 1',
    'queue_depth{kind="limit",name="export",queue="leaky-bucket"} 2',
  ]);
});

test.each([
  ['throws', () => JSON.parse('{')],
  ['rejects', () => Promise.reject(new Error('down'))],
  ['gives no number', () => Number.NaN],
])("an application's queue whose depth %s loses only its own series, and warns once", async (_, depth) => {
  const { guards, lines, logs } = setUp();
  guards.add({ kind: 'queue', name: 'broken', depth });
  guards.add({ kind: 'queue', name: 'mail', depth: () => 7, capacity: 10 });
  await lines(/queue/);
  expect(await lines(/queue/)).toEqual([
    'queue_depth{kind="queue",name="mail",queue="app"} 7',
    'queue_capacity{kind="queue",name="mail",queue="app"} 10',
  ]);
  expect(logs).toMatchObject([{ msg: 'The depth of queue "broken" cannot be read.' }]);
});

test('past the cap new routes share one label and keep their status, while known routes keep theirs', async () => {
  const { emit, lines } = setUp();
  const request = (route, status) => emit('request', { method: 'GET', route, status, durationMs: 1 });
  for (let route = 0; route < 1100; route++) request(`/r${route}`, 200);
  request('/r0', 500);
  request('/new', 503);
  request(undefined, 404);
  expect(await lines(/^http_server.*_count.*("other"|"unmatched"|"500")/)).toEqual(
    [
      '"other",http_response_status_code="200"} 100',
      '"/r0",http_response_status_code="500"} 1',
      '"other",http_response_status_code="503"} 1',
      '"unmatched",http_response_status_code="404"} 1',
    ].map((end) => `http_server_request_duration_seconds_count{http_request_method="GET",http_route=${end}`),
  );
});

test('an upstream that invents statuses gets a bounded number of series, and injected faults are counted', async () => {
  const { emit, guards, lines } = setUp();
  const dependency = { kind: 'client', name: 'odd' };
  guards.add({ ...dependency, settings: {}, status: () => ({ breaker: { state: 'closed' }, endpoints: [] }) });
  for (let status = 400; status < 600; status++) {
    emit('attempt', { dependency, number: 1, outcome: 'failure', durationMs: 1, http: { method: 'GET', status } });
  }
  emit('fault', { dependency, kind: 'reset' });
  const counts = await lines(/^http_client.*_count/);
  expect(counts).toHaveLength(51);
  expect(counts.at(-1)).toMatch(/status_code="other",error_type="other"} 150$/);
  expect(await lines(/faults.* 1$/)).toEqual(['injected_faults_total{kind="client",dependency="odd",fault="reset"} 1']);
});
