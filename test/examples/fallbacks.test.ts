import { expect, test } from 'vitest';
import { service, shippingClient } from '../support/dependencies.ts';

test('a fixed value stands in for a failed upstream', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always(503);
  expect(await shipping.get('/', { fallback: { price: 10 } })).toEqual({
    status: 200,
    headers: {},
    data: { price: 10 },
    attempts: 3,
    degraded: true,
  });
});

test('the last good reply stands in, ahead of a fixed value, until it is too old', async () => {
  const { shipping, upstream, clock } = await shippingClient({ staleIfErrorMs: 60_000 });
  upstream.script({ json: { price: 7 } }).always(503);
  const quote = () => shipping.get('/', { fallback: { price: 10 } });
  expect(await quote()).toMatchObject({ data: { price: 7 }, degraded: false });
  await clock.advance(60_000);
  expect(await quote()).toMatchObject({ data: { price: 7 }, degraded: true });
  await clock.advance(1);
  expect(await quote()).toMatchObject({ data: { price: 10 }, degraded: true });
});

test('a feature is dropped while the purchase goes on', async () => {
  const { resilience, shipping: suggestions, upstream } = await shippingClient();
  upstream.always('reset');
  const url = await service(resilience, async (_req, res) => {
    const { data } = await suggestions.get('/also-bought', { fallback: [] });
    res.status(201).json({ order: 1, suggestions: data });
  });
  const reply = await fetch(url, { method: 'POST' });
  expect([reply.status, await reply.json()]).toEqual([201, { order: 1, suggestions: [] }]);
  expect(reply.headers.has('x-should-retry')).toBe(false);
});
