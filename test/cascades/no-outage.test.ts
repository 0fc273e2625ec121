import express from 'express';
import { expect, test } from 'vitest';
import { collect, errorOf, service, shippingClient } from '../support/dependencies.ts';
import { instance, serve } from '../support/harness.ts';

const TOUCHY = { retry: false, breaker: { consecutiveFailures: 1 } };

/** How a client judges one call to `baseUrl`, and what serves in the answer's place. */
async function judged(baseUrl) {
  const { resilience } = instance();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  const changes = collect(resilience, 'breaker', ({ to }) => to);
  const { data } = await resilience.client({ name: 'next', baseUrl, ...TOUCHY }).get('/', { fallback: 'estimate' });
  return { outcomes, changes, data };
}

const SPARED = { outcomes: ['neutral'], changes: [], data: 'estimate' };
const TRIPPED = { outcomes: ['failure'], changes: ['open'], data: 'estimate' };

test("a shed's refusal does not open its caller's breaker", async () => {
  const shed = instance().resilience.shed({ name: 'api', minPriority: 'critical' });
  expect(await judged(await serve(express().use(shed)))).toEqual(SPARED);
});

test.each([
  ['a replayed 500', { status: 500, headers: { 'idempotent-replayed': 'true' } }, SPARED],
  ['a 503 that is marked as no outage', { status: 503, headers: { 'x-outage': 'false' } }, SPARED],
  ['a bare 503', 503, TRIPPED],
])('%s is judged alike one hop and two hops up', async (_, step, expected) => {
  const { resilience, shipping, upstream } = await shippingClient({ retry: false });
  upstream.always(step);
  const middle = await service(resilience, async (_req, res) => res.json(await shipping.get('/')));

  expect(await judged(upstream.url)).toEqual(expected);
  expect(await judged(middle)).toEqual(expected);
});

test.each([404, 429])('a 502 that stands for a %i further down opens no breaker', async (status) => {
  const { resilience, shipping, upstream } = await shippingClient();
  upstream.always(status);
  expect(await judged(await service(resilience, async (_req, res) => res.json(await shipping.get('/'))))).toEqual(
    SPARED,
  );
});

test("a pace's refusal opens neither the breaker of a policy around it nor a caller's", async () => {
  const { resilience, shipping } = await shippingClient({ pace: { limit: 1, windowMs: 60_000 } });
  const outer = resilience.policy({ name: 'outer', ...TOUCHY });
  const changes = collect(resilience, 'breaker');
  await shipping.get('/');

  expect(await errorOf(outer.run(() => shipping.get('/')))).toMatchObject({ code: 'QUOTA_EXHAUSTED' });
  expect(changes).toEqual([]);
  expect(await judged(await service(resilience, () => shipping.get('/')))).toEqual(SPARED);
});

test('a keyed call whose first attempt is still running is neither an answer nor a success', async () => {
  const { resilience, shipping, upstream } = await shippingClient();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  upstream.script('reset').always({ status: 409, retryAfter: 0 });

  const reply = await shipping.post('/', { idempotencyKey: 'order-17', fallback: (error) => error.mayHaveApplied });
  expect(reply).toMatchObject({ degraded: true, data: true });
  expect(outcomes).toEqual(['failure', 'neutral', 'neutral']);
});

test('a write that a shed refused has not applied, but one that met any other 503 may have', async () => {
  const { resilience, shipping, upstream } = await shippingClient();
  const shed = resilience.shed({ name: 'api', minPriority: 'critical' });
  const shedding = resilience.client({ name: 'shedding', baseUrl: await serve(express().use(shed)) });
  upstream.always({ status: 503, headers: { 'x-outage': 'false' } });

  expect((await errorOf(shedding.post('/'))).mayHaveApplied).toBe(false);
  expect((await errorOf(shipping.post('/'))).mayHaveApplied).toBe(true);
});

test("a store that is full or down does not open the caller's breaker", async () => {
  const { resilience } = instance();
  const once = resilience.idempotency({ name: 'pay', scope: () => 'ada', maxKeys: 1 });
  const baseUrl = await serve(express().use(once, (_req, res) => res.end()));
  const client = resilience.client({ name: 'payment', baseUrl, ...TOUCHY });
  await client.post('/', { idempotencyKey: true });

  expect((await errorOf(client.post('/', { idempotencyKey: true }))).data.code).toBe('STORE_UNAVAILABLE');
  expect((await client.get('/')).status).toBe(200);
});
