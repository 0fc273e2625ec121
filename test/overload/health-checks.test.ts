import express from 'express';
import { expect, test } from 'vitest';
import { ok, send, statuses } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

/** A service whose shed rejects every ordinary request. */
async function shedding() {
  const { resilience, clock } = instance();
  const url = await serve(express().use(resilience.shed({ name: 'front', minPriority: 'critical' }), ok));
  return { url, clock };
}

test('a health check is answered while the only slot is taken', async () => {
  const { resilience } = instance();
  const app = express().use(resilience.shed({ name: 'front', maxConcurrency: 1 }), resilience.ops());
  const held = new Promise((resolve) => app.get('/held', (_req, res) => resolve(res)));
  const url = await serve(app);
  const first = send(`${url}/held`);
  const res = await held;
  expect((await send(`${url}/readyz`)).status).toBe(200);
  res.end();
  await first;
});

test.each([
  ['/health?full=1', {}, 200],
  ['/api/health/live', { method: 'HEAD' }, 200],
  ['/search/health', {}, 503],
  ['/health', { method: 'POST' }, 503],
  ['/health', { headers: { 'x-forwarded-for': '203.0.113.9' } }, 503],
])('%s with %j gets %i', async (path, options, status) => {
  const { url } = await shedding();
  expect((await send(url + path, options)).status).toBe(status);
});

test('a flood of health checks is shed like any other', async () => {
  const { url, clock } = await shedding();
  expect(await statuses(11, `${url}/healthz`)).toEqual([...Array(10).fill(200), 503]);
  await clock.advance(1000);
  expect(await statuses(1, `${url}/healthz`)).toEqual([200]);
});
