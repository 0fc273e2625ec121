import express from 'express';
import { correlationId, detached, timeLeftMs } from 'muruna';
import { expect, test } from 'vitest';
import { begin, latch, ok, send, statuses } from '../support/callers.ts';
import { nextStream, service, shippingClient } from '../support/dependencies.ts';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

const within = (ms) => ({ 'x-request-timeout-ms': String(ms) });

test('a cached GET serves its second caller after the first has left', async () => {
  const { resilience, shipping, upstream } = await shippingClient();
  const rates = nextStream(upstream, { 'content-type': 'application/json' });
  let cached;
  const url = await service(resilience, async (_req, res) => {
    cached ??= shipping.get('/rates');
    res.json((await cached).data);
  });
  const hangUp = begin(url);
  const stream = await rates;
  const second = send(url);
  hangUp();
  await nextEvent(resilience, 'request');
  stream.end('7');
  expect(await second).toMatchObject({ status: 200, body: 7 });
});

test.each([
  ['an unknown caller', 'POST', {}],
  ['a trusted caller', 'POST', { trustDeadline: true }],
  ['a trusted caller', 'GET', { trustDeadline: true }],
  ['the service', 'POST', { deadlineMs: 40 }],
])('a 40 ms deadline from %s does not cut a %s between its writes', async (_, method, options) => {
  const { resilience, shipping, upstream, clock } = await shippingClient();
  const ledger = resilience.policy({ name: 'ledger' });
  upstream.always((_request, res) => void clock.advance(80).then(() => res.end()));
  const refund = async (_req, res) => {
    await shipping.post('/refund');
    await shipping.get('/receipt');
    res.json(await ledger.run(() => 'recorded'));
  };
  const reply = await send(await service(resilience, refund, options), { method, headers: within(40) });
  expect([reply.body, upstream.count]).toEqual(['recorded', 2]);
});

test("a policy's work counts as a write unless it is marked a read", async () => {
  const { resilience } = instance();
  const db = resilience.policy({ name: 'db' });
  const handler = async (_req, res) =>
    res.json([await db.run(timeLeftMs, { access: 'read' }), String(await db.run(timeLeftMs))]);
  expect((await send(await service(resilience, handler, { deadlineMs: 40 }))).body).toEqual([40, 'Infinity']);
});

test("a stranger's deadline header does not pick the fallback", async () => {
  const { resilience, shipping, upstream } = await shippingClient();
  upstream.always({ json: 25 });
  const url = await service(resilience, async (_req, res) =>
    res.json((await shipping.get('/', { fallback: 10 })).data),
  );
  expect((await send(url, { headers: within(0) })).body).toBe(25);
});

test('that header does not turn refusals by a limit into shedding', async () => {
  const { resilience } = instance();
  const guards = [resilience.shed({ name: 'all' }), resilience.rateLimit({ name: 'api', limit: 1 })];
  const url = await serve(express().use(resilience.middleware(), guards, ok));
  expect(await statuses(3, url, { headers: within(0) })).toEqual([200, 429, 429]);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'shed' })).toBe(0);
});

test("a gateway that passes a stranger's headers on does not pass its deadline on", async () => {
  const { shipping, upstream } = await shippingClient();
  await shipping.get('/', { headers: { ...within(1), 'x-envoy-expected-rq-timeout-ms': '1' } });
  expect(upstream.requests[0].headers['x-request-timeout-ms']).toBe('2000');
  expect(upstream.requests[0].headers).not.toHaveProperty('x-envoy-expected-rq-timeout-ms');
});

test('detached() work has no deadline and no correlation ID, and the request keeps its own', async () => {
  const { resilience, shipping, upstream, clock } = await shippingClient();
  upstream.always((_request, res) => void clock.advance(80).then(() => res.end()));
  const seen = latch();
  const handler = async (_req, res) => {
    const inside = await detached(async () => [(await shipping.get('/')).status, correlationId(), timeLeftMs()]);
    seen.open([inside, correlationId(), timeLeftMs()]);
    res.end();
  };
  await send(await service(resilience, handler, { deadlineMs: 40 }), { headers: { 'x-correlation-id': 'own' } });
  expect(await seen).toEqual([[200, undefined, Infinity], 'own', 0]);
});
