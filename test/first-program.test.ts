import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, sampleIn, serve } from './support/harness.ts';

test('an API limits its callers, survives its dependency, and reports both', async () => {
  const { resilience, logs } = instance({ clock: undefined });
  const upstream = (await fakeUpstream()).script({ json: { price: 7 } }).always('reset');
  const shipping = resilience.client({ name: 'shipping', baseUrl: upstream.url, retry: { baseMs: 0 } });
  const app = express();
  app.use(resilience.middleware());
  app.use('/api', resilience.rateLimit({ name: 'api', limit: 2, windowMs: 60_000 }));
  app.get('/api/quote', async (_req, res) => {
    const quote = await shipping.get('/estimate', { fallback: () => ({ price: 10 }) });
    res.json({ shipping: quote.data, isEstimate: quote.degraded });
  });
  app.use(resilience.errorHandler());
  const url = await serve(app);
  const ops = await serve(express().use(resilience.ops()));

  const healthy = await fetch(`${url}/api/quote`, { headers: { 'x-correlation-id': 'order-1' } });
  expect(await healthy.json()).toEqual({ shipping: { price: 7 }, isEstimate: false });
  expect(healthy.headers.get('ratelimit-policy')).toBe('"api";q=2;w=60');
  expect(upstream.requests[0].headers['x-correlation-id']).toBe('order-1');

  expect(await (await fetch(`${url}/api/quote`)).json()).toEqual({ shipping: { price: 10 }, isEstimate: true });
  expect(upstream.count).toBe(4);

  const refused = await fetch(`${url}/api/quote`);
  expect(refused.headers.get('content-type')).toBe('application/problem+json');
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect(await refused.json()).toMatchObject({ status: 429, 'violated-policies': ['api'] });

  const scrape = await (await fetch(`${ops}/metrics`)).text();
  expect(sampleIn(scrape, 'http_server_request_duration_seconds_count', { http_route: '/api/quote' })).toBe(2);
  expect(sampleIn(scrape, 'muruna_fallbacks_total', { dependency: 'shipping' })).toBe(1);
  expect(logs[0]).toMatchObject({ correlationId: 'order-1', route: '/api/quote', res: { statusCode: 200 } });
  expect(logs.map(({ msg }) => msg)).toEqual([
    'request completed',
    'call to shipping failed after 3 attempts',
    'request completed',
    'request refused',
  ]);
});
