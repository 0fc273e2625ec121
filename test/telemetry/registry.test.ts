import express from 'express';
import fc from 'fast-check';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { expect, test, vi } from 'vitest';
import { instance, metric, sampleIn, serve } from '../support/harness.ts';

const OPENMETRICS = { headers: { accept: 'application/openmetrics-text;version=1.0.0,text/plain;q=0.5' } };

async function scrape(resilience, init) {
  const reply = await fetch(`${await serve(express().use(resilience.ops()))}/metrics`, init);
  return { type: reply.headers.get('content-type'), text: await reply.text() };
}

function repeatedSeries(text) {
  const series = text.match(/^\w.*(?= )/gm);
  return series.filter((name, index) => series.indexOf(name) !== index);
}

test.each(['before', 'after'])('collectDefaultMetrics may be called %s, and nothing is doubled', async (when) => {
  const registry = new Registry();
  if (when === 'before') collectDefaultMetrics({ register: registry });
  const { resilience } = instance({ registry });
  if (when === 'after') collectDefaultMetrics({ register: registry });
  instance({ registry });

  const { text } = await scrape(resilience);
  expect(repeatedSeries(text)).toEqual([]);
  for (const name of ['process_resident_memory_bytes', 'nodejs_version_info', 'muruna_heap_limit_bytes']) {
    expect(sampleIn(text, name)).toBeGreaterThan(0);
  }
});

test('two instances in one registry add up, count the process once, and outlive each other', async () => {
  const registry = new Registry();
  const [first, second] = [instance({ registry }).resilience, instance({ registry }).resilience];
  await first.policy({ name: 'db' }).run(() => 1);
  await second.policy({ name: 'db' }).run(() => 1);
  first.policy({ name: 'cache' });

  expect(repeatedSeries(await registry.metrics())).toEqual([]);
  expect(await metric(first, 'muruna_calls_total', { dependency: 'db' })).toBe(2);
  expect(await metric(first, 'muruna_breaker_state', { dependency: 'db' })).toBe(1);
  expect(await metric(first, 'muruna_heap_limit_bytes')).toBe(
    await metric(instance().resilience, 'muruna_heap_limit_bytes'),
  );

  await first.close();
  expect(await metric(second, 'muruna_breaker_state', { dependency: 'cache' })).toBeUndefined();
  expect(await metric(second, 'muruna_breaker_state', { dependency: 'db' })).toBe(1);
  expect(await metric(second, 'process_cpu_seconds_total')).toBeGreaterThan(0);
});

test('a name that the application has taken is an error that names it, and leaves the registry as it was', () => {
  const registry = new Registry();
  new Counter({ name: 'http_server_request_duration_seconds', help: 'Mine.', registers: [registry] });
  expect(() => instance({ registry })).toThrow(/already has a metric called http_server_request_duration_seconds/);
  expect(registry.getMetricsAsArray()).toHaveLength(1);
});

test("OpenMetrics is sent only when asked for, and renames none of the application's counters", async () => {
  const { resilience } = instance();
  const { registry } = resilience;
  registry.setDefaultLabels({ zone: 'a' });
  for (const name of ['orders', 'refunds_total']) new Counter({ name, help: 'Mine.', registers: [registry] }).inc();

  const open = await scrape(resilience, OPENMETRICS);
  const plain = await scrape(resilience);
  expect([open.type, plain.type]).toEqual([Registry.OPENMETRICS_CONTENT_TYPE, Registry.PROMETHEUS_CONTENT_TYPE]);
  expect(open.text).toMatch(/# EOF\n$/);
  expect(open.text.match(/^\w.*(?= )/gm)).toEqual(plain.text.match(/^\w.*(?= )/gm));
  expect(plain.text).toContain('\norders{zone="a"} 1\n');
  expect(plain.text).toContain('\nrefunds_total{zone="a"} 1\n');
});

test("an application's OpenMetrics registry keeps its format and our names", async () => {
  const registry = new Registry(Registry.OPENMETRICS_CONTENT_TYPE);
  const { resilience } = instance({ registry });
  await scrape(resilience);
  instance({ registry });
  expect(sampleIn((await scrape(resilience)).text, 'muruna_requests_total')).toBe(0);
});

test("every metric is one of prom-client's own, and a second instance empties no histogram", async () => {
  const registry = new Registry();
  await instance({ registry })
    .resilience.policy({ name: 'db' })
    .run(() => 1);
  const { resilience } = instance({ registry });
  resilience.policy({ name: 'db' });
  const classes = new Set(registry.getMetricsAsArray().map((one) => one.constructor));
  expect(classes).toEqual(new Set([Counter, Gauge, Histogram]));
  expect(await metric(resilience, 'muruna_attempt_duration_seconds_count')).toBe(1);
});

test('a gauge whose collect() throws, rejects or hangs costs its own series and one line, until it heals', async () => {
  const { resilience, logs } = instance();
  const faults = {
    throws: () => JSON.parse('{'),
    rejects: () => Promise.reject(new Error('down')),
    hangs: () => new Promise(() => undefined),
  };
  for (const name of [...Object.keys(faults), 'works']) {
    new Gauge({ name, help: 'Mine.', registers: [resilience.registry], collect: () => faults[name]?.() }).set(7);
  }
  for (const { text } of await Promise.all([scrape(resilience), scrape(resilience, OPENMETRICS)])) {
    expect(text.match(/^(throws|rejects|hangs|works) .*/gm)).toEqual(['works 7']);
    expect(sampleIn(text, 'muruna_requests_total')).toBe(0);
  }
  expect(logs).toMatchObject([
    { msg: expect.stringMatching(/throws .* threw/), err: { type: 'SyntaxError' } },
    { msg: expect.stringMatching(/rejects .* threw/), err: { message: 'down' } },
    { msg: expect.stringMatching(/hangs .* took too long/) },
  ]);

  faults.hangs = undefined;
  expect((await scrape(resilience)).text).toContain('\nhangs 7\n');
  expect(logs).toHaveLength(3);
});

test('a blocked event loop shows in its delay and its active time', async () => {
  const { resilience } = instance();
  await vi.waitFor(
    async () => expect(await metric(resilience, 'nodejs_eventloop_lag_max_seconds')).toBeGreaterThan(0),
    20_000,
  );
  const active = () => metric(resilience, 'muruna_event_loop_seconds_total', { state: 'active' });
  const before = await active();
  // Each reading starts the measurement afresh, so a tick must pass on either side of the block.
  const tick = () => new Promise((resolve) => setTimeout(resolve, 25));
  await tick();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  await tick();
  expect(await metric(resilience, 'nodejs_eventloop_lag_max_seconds')).toBeGreaterThan(0.19);
  expect((await active()) - before).toBeGreaterThan(0.19);

  await resilience.close();
  expect(await metric(resilience, 'nodejs_eventloop_lag_max_seconds')).toBeUndefined();
});

test('OpenMetrics is sent only to a scraper that names it with a quality above zero', async () => {
  const url = await serve(express().use(instance().resilience.ops()));
  const range = fc.record({
    type: fc.constantFrom('application/openmetrics-text', 'Application/OpenMetrics-Text', 'text/plain', '*/*'),
    version: fc.constantFrom('', ';version=1.0.0', '; version=0.0.1; escaping=allow-utf-8'),
    space: fc.constantFrom('', ' '),
    quality: fc.constantFrom(undefined, '0', '0.', '0.000', '0.001', '0.5', '1'),
  });
  const written = ({ type, version, space, quality }) =>
    `${type}${version}${quality ? `;${space}q=${quality}` : ''}${space}`;

  await fc.assert(
    fc.asyncProperty(fc.array(range, { maxLength: 3 }), async (ranges) => {
      const reply = await fetch(`${url}/metrics`, { headers: { accept: ranges.map(written).join(',') } });
      await reply.arrayBuffer();
      const isWanted = ranges.some(({ type, quality = 1 }) => /openmetrics/i.test(type) && Number(quality) > 0);
      expect(reply.headers.get('content-type').includes('openmetrics')).toBe(isWanted);
    }),
  );
});
