import { EventEmitter, once } from 'node:events';
import { context, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { requestSignal } from 'muruna';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, nextEvent } from '../support/harness.ts';
import { serveRoutes, startSdk } from './support.ts';

const TRACE_ID = '0af7651916cd43dd8448eb211c80319c';
const PARENT_ID = 'b7ad6b7169203331';
const ERROR = { code: SpanStatusCode.ERROR };
const UNSET = { code: SpanStatusCode.UNSET };

const idOf = (span) => span.spanContext().spanId;
const parentOf = (span) => span.parentSpanContext?.spanId;
const eventsOf = (span) => span.events.map(({ name, attributes }) => [name, ...Object.values(attributes)]);

async function checkout(clientOptions = {}, callOptions = {}) {
  const { resilience, logs, clock } = instance();
  const upstream = await fakeUpstream();
  const shipping = resilience.client({
    name: 'shipping',
    baseUrl: upstream.url,
    retry: { baseMs: 0 },
    ...clientOptions,
  });
  const send = await serveRoutes(resilience, (app) =>
    app.get('/orders/:id', async (_req, res) => res.json((await shipping.get('/estimate', callOptions)).data)),
  );
  return { resilience, logs, clock, upstream, shipping, send };
}

test('without an SDK nothing is traced, and one that starts later is used', async () => {
  const { send, upstream, logs } = await checkout();
  await send('/orders/1');
  expect(upstream.requests[0].headers.traceparent).toBeUndefined();
  expect(logs[0]).not.toHaveProperty('trace_id');

  const spans = startSdk();
  await send('/orders/2');
  expect(spans.map(({ name }) => name)).toEqual(['GET', 'GET /orders/:id']);
  expect(logs[1].trace_id).toBe(spans[1].spanContext().traceId);
});

test('an attempt names its replica, and the request shows one being left out', async () => {
  const spans = startSdk();
  const [bad, good] = [await fakeUpstream(), await fakeUpstream()];
  const { send } = await checkout({ baseUrl: [bad.url, good.url], balance: 'failover' });
  bad.always(503);
  for (let order = 0; order < 15; order++) await send('/orders/1');
  expect(spans.slice(0, 2).map(({ attributes }) => attributes['muruna.replica'])).toEqual([bad.url, good.url]);
  expect(spans.flatMap(eventsOf).filter(([name]) => name === 'muruna.breaker')).toEqual([
    ['muruna.breaker', 'shipping', 'open', expect.stringContaining('attempts failed'), bad.url],
  ]);
});

test("a caller's trace goes on to the upstream, in spans that follow the HTTP conventions", async () => {
  const spans = startSdk();
  const { send, upstream } = await checkout();
  const headers = { traceparent: `00-${TRACE_ID}-${PARENT_ID}-01`, tracestate: 'a=1', 'x-correlation-id': 'order-1' };
  await send('/orders/1', { headers });

  const [client, server] = spans;
  expect([server.kind, parentOf(server), client.kind, parentOf(client)]).toEqual([
    SpanKind.SERVER,
    PARENT_ID,
    SpanKind.CLIENT,
    idOf(server),
  ]);
  expect(upstream.requests[0].headers).toMatchObject({
    traceparent: `00-${TRACE_ID}-${idOf(client)}-01`,
    tracestate: 'a=1',
  });
  expect(server.attributes).toEqual({
    'http.request.method': 'GET',
    'http.route': '/orders/:id',
    'http.response.status_code': 200,
    'url.scheme': 'http',
    'muruna.correlation_id': 'order-1',
    'muruna.outcome': 'success',
  });
  expect(client.attributes).toEqual({
    'http.request.method': 'GET',
    'http.response.status_code': 200,
    'server.address': '127.0.0.1',
    'server.port': Number(new URL(upstream.url).port),
    'url.full': upstream.url,
    'muruna.dependency': 'shipping',
    'muruna.outcome': 'success',
  });
});

test('an unsampled trace is passed on and logged, but neither recorded nor an exemplar', async () => {
  const spans = startSdk();
  const { send, upstream, logs, resilience } = await checkout();
  await send('/orders/1', { headers: { traceparent: `00-${TRACE_ID}-${PARENT_ID}-00` } });
  expect(spans).toEqual([]);
  expect(upstream.requests[0].headers.traceparent).toMatch(new RegExp(`^00-${TRACE_ID}-\\w{16}-00$`));
  expect(logs[0].trace_id).toBe(TRACE_ID);
  expect(JSON.stringify(await resilience.registry.getMetricsAsJSON())).not.toContain(TRACE_ID);
});

test('a malformed traceparent starts a new trace, and a 404 for an unknown method is no error', async () => {
  const spans = startSdk();
  const { send } = await checkout();
  await send('/nowhere', { method: 'PURGE', headers: { traceparent: 'nonsense' } });
  expect(spans).toMatchObject([{ name: 'HTTP', status: UNSET, attributes: { 'http.request.method': '_OTHER' } }]);
  expect(parentOf(spans[0])).toBeUndefined();
});

test("an upstream's 4xx is an error for the client, and the 502 that follows records the real error", async () => {
  const spans = startSdk();
  const { send, upstream } = await checkout();
  upstream.always(404);
  await send('/orders/1');
  expect(spans).toMatchObject([
    { status: ERROR, attributes: { 'error.type': '404' } },
    {
      status: ERROR,
      attributes: { 'error.type': '502' },
      events: [{ name: 'exception', attributes: { 'exception.message': 'shipping answered 404' } }],
    },
  ]);
});

test('retry waits, the breaker opening, rejections and fallbacks show on the request', async () => {
  const spans = startSdk();
  const { send, upstream } = await checkout({ breaker: { consecutiveFailures: 2 } }, { fallback: { price: 10 } });
  upstream.script('reset', 503);
  await send('/orders/1');
  await send('/orders/2');

  expect(spans.slice(0, 2).map(({ attributes }) => attributes['error.type'])).toEqual(['UPSTREAM_UNREACHABLE', '503']);
  expect(spans.slice(2).map(eventsOf)).toEqual([
    [
      ['muruna.retry', 'shipping', 1, 0, 'UPSTREAM_UNREACHABLE'],
      ['muruna.breaker', 'shipping', 'open', expect.any(String)],
      ['muruna.fallback', 'shipping', 'fallback'],
    ],
    [
      ['muruna.rejected', 'shipping', 'CIRCUIT_OPEN'],
      ['muruna.fallback', 'shipping', 'fallback'],
    ],
  ]);
});

test('a refusal names its guard', async () => {
  const spans = startSdk();
  const { resilience } = instance();
  const send = await serveRoutes(resilience, (app) =>
    app.use(resilience.rateLimit({ name: 'api', limit: 1, windowMs: 1000 })),
  );
  await send('/');
  await send('/');
  expect(spans.map(eventsOf)).toEqual([[], [['muruna.refused', 'limit', 'api']]]);
});

test('a timeout ends its span, and what follows stays in the trace although a shared timer fired it', async () => {
  const spans = startSdk();
  const { send, upstream, clock, logs } = await checkout({ retry: false, breaker: { consecutiveFailures: 1 } });
  upstream.always('stall');
  const reply = send('/orders/1');
  await upstream.received(1);
  await clock.advance(2000);
  await reply;
  expect(spans[0]).toMatchObject({ status: ERROR, attributes: { 'error.type': 'TIMEOUT' } });
  expect(logs.map((line) => line.trace_id)).toEqual(Array(3).fill(spans[1].spanContext().traceId));
});

test('a caller that hangs up ends both spans, and neither is an error', async () => {
  const spans = startSdk();
  const { send, upstream } = await checkout(
    {},
    {
      get signal() {
        return requestSignal();
      },
    },
  );
  upstream.always('stall');
  const caller = new AbortController();
  const reply = send('/orders/1', { signal: caller.signal });
  await upstream.received(1);
  caller.abort();
  await reply;
  expect(spans).toMatchObject([
    { status: UNSET, attributes: { 'muruna.cancelled': true } },
    { status: UNSET, attributes: { 'muruna.aborted': true, 'http.response.status_code': 499 } },
  ]);
});

test("a hedge is its rival's sibling, and the loser is cancelled, not failed", async () => {
  const spans = startSdk();
  const { send, upstream, clock } = await checkout({ hedge: { afterMs: 50 } });
  upstream.script('stall');
  const reply = send('/orders/1');
  await upstream.received(1);
  await clock.advance(50);
  await reply;
  const [hedge, loser, server] = spans;
  expect([hedge, loser].map(parentOf)).toEqual([idOf(server), idOf(server)]);
  expect(hedge.attributes['muruna.hedge']).toBe(true);
  expect(loser).toMatchObject({ status: UNSET, attributes: { 'muruna.cancelled': true } });
});

test("a policy's span sits between the application's own, and a business error does not fail it", async () => {
  const spans = startSdk();
  const tracer = trace.getTracer('app');
  const db = instance().resilience.policy({ name: 'db', isFailure: (error) => error.message !== 'duplicate' });
  await tracer.startActiveSpan('job', async (job) => {
    await db.run(() => tracer.startSpan('query').end());
    for (const message of ['duplicate', 'down']) await db.run(() => Promise.reject(new Error(message))).catch(String);
    job.end();
  });
  const [query, good, duplicate, down, job] = spans;
  expect([query, good].map(parentOf)).toEqual([idOf(good), idOf(job)]);
  expect([good.name, duplicate.status, down.status]).toEqual(['db', UNSET, ERROR]);
});

test("a call made from a body's event, or in another request's context, joins its own trace", async () => {
  const spans = startSdk();
  const { resilience } = instance();
  const db = resilience.policy({ name: 'db' });
  const handlers = new EventEmitter();
  let earlier = context.active();
  const send = await serveRoutes(resilience, (app) => {
    app.get('/first', (_req, res) => {
      earlier = context.active();
      res.end();
    });
    app.get('/second', (_req, res) => context.with(earlier, () => db.run(() => res.end())));
    app.post('/upload', (req, res) => {
      req.resume().on('end', () => db.run(() => 1).then(() => res.end()));
      handlers.emit('listening');
    });
  });
  await send('/first');
  await send('/second');
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(Buffer.from('a'));
      void once(handlers, 'listening').then(() => controller.close());
    },
  });
  await send('/upload', { method: 'POST', body, duplex: 'half' });

  const servers = spans.filter(({ kind }) => kind === SpanKind.SERVER).slice(1);
  expect(spans.filter(({ name }) => name === 'db').map(parentOf)).toEqual(servers.map(idOf));
});

test('a request that passes through two instances has one span, and a line from each', async () => {
  const spans = startSdk();
  const [outer, inner] = [instance(), instance()];
  const send = await serveRoutes(outer.resilience, (app) =>
    app.use(inner.resilience.middleware()).get('/', (_req, res) => res.end()),
  );
  await Promise.all([send('/'), nextEvent(inner.resilience, 'request')]);
  expect(spans).toHaveLength(1);
  expect([...outer.logs, ...inner.logs]).toMatchObject(Array(2).fill({ span_id: idOf(spans[0]), route: '/' }));
});

test('a sampler that throws costs the spans, not the request', async () => {
  const shouldSample = () => {
    throw new Error('broken sampler');
  };
  startSdk({ sampler: { shouldSample } });
  const { send } = await checkout();
  expect((await send('/orders/1')).status).toBe(200);
});
