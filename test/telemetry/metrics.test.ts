import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, metric } from '../support/harness.ts';
import { serveRoutes } from './support.ts';

const SERVED = 'http_server_request_duration_seconds';
const never = () => new Promise(() => undefined);

/** Reads several metrics of one instance, each given as its name less `muruna_`, and its labels. */
function values(resilience, ...wanted) {
  return Promise.all(wanted.map(([name, labels]) => metric(resilience, `muruna_${name}`, labels)));
}

test('latency is labelled by route template, with one label for unmatched paths and unknown methods', async () => {
  const { resilience, clock } = instance();
  const orders = express.Router().get('/orders/:id', (_req, res) => clock.advance(250).then(() => res.end()));
  const send = await serveRoutes(resilience, (app) => app.use('/shops/:shop', orders));
  await send('/shops/a/orders/1');
  await send('/shops/b/orders/2');
  await send('/nowhere', { method: 'PURGE' });
  await send('/elsewhere', { method: 'SEARCH' });

  const route = { http_route: '/shops/:shop/orders/:id', http_response_status_code: '200' };
  expect(await metric(resilience, `${SERVED}_sum`, route)).toBe(0.5);
  expect(await metric(resilience, `${SERVED}_bucket`, { ...route, le: '0.1' })).toBe(0);
  expect(await metric(resilience, `${SERVED}_bucket`, { ...route, le: '0.25' })).toBe(2);
  expect(await metric(resilience, `${SERVED}_count`, { http_route: 'unmatched', http_request_method: '_OTHER' })).toBe(
    2,
  );
});

test('each request has one outcome, and refusals stay out of the served latency', async () => {
  const { resilience } = instance();
  const caller = new AbortController();
  let active = 0;
  const send = await serveRoutes(resilience, (app) => {
    app.use(resilience.rateLimit({ name: 'api', limit: 4, windowMs: 1000 }));
    app.get('/hang', async () => {
      active = await metric(resilience, 'http_server_active_requests');
      caller.abort();
    });
    app.get('/:status', (req, res) => res.sendStatus(Number(req.params.status)));
  });
  await send('/hang', { signal: caller.signal });
  for (const path of ['/200', '/400', '/500', '/200']) await send(path);

  const outcomes = ['success', 'client_error', 'error', 'aborted', 'limited', 'shed'];
  expect(await values(resilience, ...outcomes.map((outcome) => ['requests_total', { outcome }]))).toEqual([
    1, 1, 1, 1, 1, 0,
  ]);
  expect(await metric(resilience, `${SERVED}_count`, { http_response_status_code: '499' })).toBe(1);
  expect([active, await metric(resilience, 'http_server_active_requests')]).toEqual([1, 0]);
  expect(
    await values(
      resilience,
      ['served_duration_seconds_count'],
      ['limit_decisions_total', { decision: 'allowed' }],
      ['limit_decisions_total', { decision: 'refused' }],
      ['limit_keys'],
      ['limit_quota'],
      ['limit_window_seconds'],
    ),
  ).toEqual([4, 4, 1, 1, 4, 1]);
});

test('attempts, retries, 429s, timeouts and fallbacks are counted for their client', async () => {
  const { resilience, clock } = instance();
  const upstream = (await fakeUpstream()).script(503, 200, 429, 'stall');
  const shipping = resilience.client({ name: 'shipping', baseUrl: upstream.url, retry: { baseMs: 0 } });
  await shipping.get('/');
  await shipping.get('/', { fallback: 1 });
  const stalled = shipping.post('/', { fallback: 1 });
  await upstream.received(4);
  await clock.advance(2000);
  await stalled;

  expect(
    await values(
      resilience,
      ['attempts_total', { outcome: 'failure' }],
      ['attempts_total', { outcome: 'neutral' }],
      ['calls_total', { result: 'failure' }],
      ['retries_total', { dependency: 'shipping' }],
      ['throttled_attempts_total'],
      ['timeouts_total', { scope: 'attempt' }],
      ['fallbacks_total', { source: 'fallback' }],
    ),
  ).toEqual([2, 1, 2, 1, 1, 1, 2]);
  const attempts = (labels) => metric(resilience, 'http_client_request_duration_seconds_count', labels);
  expect(await attempts({ http_response_status_code: '503', error_type: '503' })).toBe(1);
  expect(await attempts({ http_request_method: 'POST', error_type: 'TIMEOUT' })).toBe(1);
});

test("a breaker's state, changes and rejections follow it from closed to half-open", async () => {
  const { resilience, clock } = instance();
  const db = resilience.policy({ name: 'db', breaker: { consecutiveFailures: 1, openMs: 5000 } });
  const read = () =>
    values(
      resilience,
      ...['closed', 'open', 'half-open'].map((state) => ['breaker_state', { state }]),
      ['dependency_healthy'],
      ['breaker_transitions_total', { to: 'open' }],
      ['rejections_total', { reason: 'breaker' }],
    );
  expect(await read()).toEqual([1, 0, 0, 1, 0, 0]);
  for (let call = 0; call < 2; call++) await db.run(() => Promise.reject(new Error('down'))).catch(String);
  expect(await read()).toEqual([0, 1, 0, 0, 1, 1]);
  await clock.advance(5000);
  expect(await read()).toEqual([0, 0, 1, 0, 1, 1]);
});

test('a dependency without a breaker is unhealthy from its fifth failure until its next success', async () => {
  const { resilience } = instance();
  const db = resilience.policy({ name: 'db', breaker: false });
  const health = [];
  for (const fails of [true, true, true, true, true, false]) {
    await db.run(() => (fails ? Promise.reject(new Error('down')) : 1)).catch(String);
    health.push(await metric(resilience, 'muruna_dependency_healthy'));
  }
  expect(health).toEqual([1, 1, 1, 1, 0, 1]);
});

test('a full bulkhead shows in calls in flight, its queue and its rejections', async () => {
  const { resilience, clock } = instance();
  const db = resilience.policy({ name: 'db', bulkhead: { concurrency: 2, queue: 3 } });
  const calls = Array.from({ length: 6 }, () => db.run(never).catch(String));
  await calls[5];
  const queue = { kind: 'policy', name: 'db', queue: 'bulkhead' };
  expect(
    await values(
      resilience,
      ['calls_in_flight'],
      ['bulkhead_concurrency_limit'],
      ['queue_depth', queue],
      ['queue_capacity', queue],
      ['rejections_total', { reason: 'bulkhead' }],
    ),
  ).toEqual([2, 2, 3, 3, 1]);
  await clock.advance(2000);
  expect(await metric(resilience, 'muruna_attempt_duration_seconds_sum', { dependency: 'db' })).toBe(4);
});

test('a pace shows its rate, what waits for it and what it turns away', async () => {
  const { resilience, clock } = instance();
  const api = resilience.policy({ name: 'api', pace: { limit: 1, windowMs: 2000 } });
  const slow = resilience.policy({ name: 'slow', pace: { limit: 1, windowMs: 60_000 } });
  for (const policy of [api, api, slow, slow]) policy.run(() => 1).catch(String);
  await clock.advance(1);
  expect(
    await values(
      resilience,
      ['pace_limit_per_second', { dependency: 'api' }],
      ['queue_depth', { name: 'api', queue: 'pace' }],
      ['rejections_total', { dependency: 'slow', reason: 'pace' }],
    ),
  ).toEqual([0.5, 1, 1]);
});

test('a hedge is counted as a hedge, not as a retry', async () => {
  const { resilience, clock } = instance();
  const call = resilience
    .policy({ name: 'db', hedge: { afterMs: 10 } })
    .run(({ attempt }) => (attempt === 1 ? never() : 1));
  await clock.advance(10);
  await call;
  expect(await values(resilience, ['hedges_total', { result: 'won' }], ['retries_total'])).toEqual([1, 0]);
});

test('retries that keep failing drain the budget, and the denied ones are counted', async () => {
  const { resilience } = instance();
  const db = resilience.policy({ name: 'db', retry: { baseMs: 0 }, breaker: false });
  expect(await metric(resilience, 'muruna_retry_budget_ratio')).toBe(1);
  for (let call = 0; call < 200; call++) await db.run(() => Promise.reject(new Error('down'))).catch(String);
  expect(await metric(resilience, 'muruna_retry_budget_ratio')).toBeLessThan(0.1);
  expect(await metric(resilience, 'muruna_retries_denied_total', { reason: 'budget' })).toBeGreaterThan(0);
});

test('a breaker that is held open says so', async () => {
  const { resilience } = instance();
  resilience.policy({ name: 'db', breakerMode: 'open' });
  expect(await values(resilience, ['breaker_forced'], ['breaker_state', { state: 'open' }])).toEqual([1, 1]);
});
