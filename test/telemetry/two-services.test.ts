import { expect, test } from 'vitest';
import { startService } from '../support/processes.ts';
import { fixture, logLines, otlpReceiver, PRELOAD } from './support.ts';

const SERVER = 2;
const CLIENT = 3;

async function startShop(checkoutOptions = PRELOAD) {
  const otlp = await otlpReceiver();
  const shipping = await startService(fixture('shop.cjs'), { ...otlp.env, OTEL_SERVICE_NAME: 'shipping' }, PRELOAD);
  const SHIPPING_URL = shipping.url.replace('//', '//user:MARKER-password@');
  const env = { ...otlp.env, OTEL_SERVICE_NAME: 'checkout', SHIPPING_URL };
  const checkout = await startService(fixture('shop.cjs'), env, checkoutOptions);
  const stop = async () => {
    // A reply can arrive before its own request is recorded, but not before the next one is served.
    const scrapes = await Promise.all(
      [checkout, shipping].map(async ({ url }) => (await fetch(`${url}/metrics`)).text()),
    );
    await Promise.all([checkout.stop('SIGTERM'), shipping.stop('SIGTERM')]);
    return scrapes;
  };
  return { otlp, checkout, shipping, stop };
}

test('one request with a retry arrives as one trace, with the same IDs in both logs', async () => {
  const { otlp, checkout, shipping, stop } = await startShop();
  const reply = await fetch(`${checkout.url}/orders/7`, { method: 'PUT' });
  expect(reply.status).toBe(200);
  await stop();

  const childrenOf = (parent) => otlp.spans.filter((span) => span.parentSpanId === parent?.spanId);
  const [root] = childrenOf(undefined);
  const attempts = childrenOf(root);
  const served = attempts.flatMap(childrenOf);
  expect(otlp.spans.map(({ traceId }) => traceId)).toEqual(Array(5).fill(root.traceId));
  expect(root).toMatchObject({ service: 'checkout', name: 'PUT /orders/:id', events: [{ name: 'muruna.retry' }] });
  expect(attempts).toMatchObject([
    { kind: CLIENT, attributes: { 'http.response.status_code': 503, 'error.type': '503' } },
    { kind: CLIENT, attributes: { 'http.response.status_code': 200, 'http.request.resend_count': 1 } },
  ]);
  expect(served).toMatchObject(Array(2).fill({ kind: SERVER, service: 'shipping', name: 'PUT /parcels/:id' }));

  const correlationId = reply.headers.get('x-correlation-id');
  const lineFor = ({ traceId, spanId }) => ({ correlationId, trace_id: traceId, span_id: spanId });
  expect(logLines(checkout)).toMatchObject([lineFor(root)]);
  expect(logLines(shipping)).toMatchObject(served.map(lineFor));
});

test("the preload passes a caller's baggage to no upstream", async () => {
  const { checkout } = await startShop();

  const reply = await fetch(`${checkout.url}/orders/7`, { method: 'PUT', headers: { baggage: 'plan=gold' } });

  const { headers } = await reply.json();
  expect(headers).toContain('traceparent');
  expect(headers).not.toContain('baggage');
});

test('secrets in headers, URLs, bodies and the command line reach no log, span or metric', async () => {
  const { otlp, checkout, shipping } = await startShop([...PRELOAD, '--conditions=MARKER-argument']);
  const headers = {
    authorization: 'Bearer MARKER-token',
    cookie: 'session=MARKER-cookie',
    'x-api-key': 'MARKER-key',
    'user-agent': 'MARKER-agent',
    referer: 'http://shop.test/?MARKER-referer',
    baggage: 'user=MARKER-baggage',
    'content-type': 'application/json',
  };
  const statuses = [];
  for (const [path, body] of [
    ['/orders/MARKER-id?token=MARKER-query', '{"card":"MARKER-body"}'],
    ['/orders/MARKER-id?token=MARKER-query', '{"card":"MARKER-body","fail":true}'],
    ['/orders/1', '{"card":MARKER-body}'],
    ['/orders/1', 'MARKER-body'],
    ['/orders/MARKER-%E0%A4%A', '{}'],
    ['/MARKER-unmatched?MARKER', '{}'],
  ]) {
    statuses.push((await fetch(checkout.url + path, { method: 'PUT', headers, body })).status);
  }
  await shipping.stop('SIGTERM');
  statuses.push(
    (await fetch(`${checkout.url}/orders/MARKER-id?MARKER`, { method: 'PUT', headers, body: '{}' })).status,
  );
  const scrape = await (await fetch(`${checkout.url}/metrics`)).text();
  await checkout.stop('SIGTERM');

  expect(statuses).toEqual([200, 502, 400, 400, 400, 404, 502]);
  expect(logLines(checkout).filter(({ res }) => res)).toHaveLength(7);
  expect(otlp.spans.filter(({ kind }) => kind === SERVER)).toHaveLength(10);
  expect(scrape).toContain('/orders/:id');
  expect(
    [checkout.output, shipping.output, scrape, ...otlp.bodies].join('\n').match(/.{0,80}MARKER.{0,20}/gi),
  ).toBeNull();
});

test('every metric in a scrape also goes out by OTLP, under the same name and labels', async () => {
  const { otlp, checkout, stop } = await startShop();
  await fetch(`${checkout.url}/orders/7`, { method: 'PUT' });
  const [scrape] = await stop();

  const scraped = [...scrape.matchAll(/^# TYPE (\S+) .*\n(?=\w)/gm)].map(([, name]) => name);
  expect(scraped.length).toBeGreaterThan(30);
  expect(otlp.metrics.map(({ name }) => name)).toEqual(expect.arrayContaining(scraped));
  expect(otlp.metrics.find(({ name }) => name === 'muruna_retries_total')).toMatchObject({
    labels: { kind: 'client', dependency: 'shipping' },
    asDouble: 1,
  });
  const latency = otlp.metrics.find(({ labels }) => labels.http_route === '/orders/:id');
  expect(latency).toMatchObject({ name: 'http_server_request_duration_seconds', count: 1 });
  expect(latency.explicitBounds).toEqual([0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10]);
});

test('an application with its own SDK and auto-instrumentation gets no doubled span, header, ID or latency', async () => {
  const { otlp, checkout, stop } = await startShop(['--require', './test/telemetry/fixtures/own-sdk.cjs']);
  const reply = await fetch(`${checkout.url}/orders/7`, { method: 'PUT' });
  const { headers } = await reply.json();
  await stop();

  const [{ trace_id: traceId }] = logLines(checkout);
  const own = otlp.spans.filter((span) => span.traceId === traceId && span.service === 'checkout');
  expect(own.some(({ attributes }) => attributes['express.type'])).toBe(true);
  expect(own.filter(({ kind }) => kind === SERVER)).toMatchObject([
    { name: 'PUT /orders/:id', attributes: { 'muruna.correlation_id': reply.headers.get('x-correlation-id') } },
  ]);
  expect(own.filter(({ kind }) => kind === CLIENT)).toMatchObject(
    Array(2).fill({ attributes: { 'muruna.dependency': 'shipping' } }),
  );
  expect(own.flatMap(({ events }) => events).map(({ name }) => name)).toEqual(['muruna.retry']);
  expect(otlp.spans.filter((span) => span.traceId === traceId && span.service === 'shipping')).toHaveLength(2);
  expect(headers.filter((name) => name.toLowerCase() === 'traceparent')).toHaveLength(1);
  expect(checkout.output.match(/"trace_id"/g)).toHaveLength(1);
  const latencies = otlp.metrics.filter(({ labels }) => Object.values(labels).includes('/orders/:id'));
  expect(latencies.map(({ name }) => name)).toEqual(['http.server.request.duration']);
});
