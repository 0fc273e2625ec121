import { expect, test } from 'vitest';
import { collect, errorOf, service, shippingClient } from '../support/dependencies.ts';

test.each(['x-should-retry', 'stripe-should-retry'])('a client obeys %s both ways', async (header) => {
  const { shipping, upstream, resilience } = await shippingClient();
  const denials = collect(resilience, 'retryDenied', ({ reason }) => reason);
  const reply = (status, advice) => ({ status, headers: { [header]: advice } });
  upstream.script(reply(503, 'false'), reply(400, 'false'), reply(500, 'true'));
  expect(await errorOf(shipping.get('/'))).toMatchObject({ attempts: 1 });
  expect(await errorOf(shipping.get('/'))).toMatchObject({ attempts: 1 });
  expect(await shipping.get('/')).toMatchObject({ attempts: 2 });
  expect(denials).toEqual(['upstream']);
});

test('no header makes a POST without a key safe to repeat', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.script({ status: 503, headers: { 'x-should-retry': 'true' } });
  expect(await errorOf(shipping.post('/'))).toMatchObject({ attempts: 1 });
});

test.each([
  ['it has used its retries', {}, 503, 'false'],
  ['its breaker is open', { retry: false, breakerMode: 'open' }, 200, 'false'],
  ['its upstream said so', { retry: false }, { status: 503, headers: { 'x-should-retry': 'false' } }, 'false'],
  ['its upstream gave a final answer', {}, 404, 'false'],
  ['it leaves retrying to its callers', { retry: false }, 503, null],
])("a service's X-Should-Retry when %s", async (_when, options, step, advice) => {
  const { resilience, shipping, upstream } = await shippingClient(options);
  upstream.always(step);
  const url = await service(resilience, () => shipping.get('/'));
  expect((await fetch(url)).headers.get('x-should-retry')).toBe(advice);
});

test.each([
  ['no fallback', undefined],
  ['a fallback that fails', () => Promise.reject(new Error('no cache either'))],
])("a handler's own 5xx says not to retry after exhausted retries and %s", async (_name, fallback) => {
  const { resilience, shipping, upstream } = await shippingClient();
  upstream.always(503);
  const url = await service(resilience, (_req, res) =>
    shipping.get('/', { fallback }).catch(() => res.sendStatus(503)),
  );
  expect((await fetch(url)).headers.get('x-should-retry')).toBe('false');
});
