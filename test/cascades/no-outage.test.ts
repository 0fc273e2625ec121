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
